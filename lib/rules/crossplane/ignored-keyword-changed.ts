import { type JsonObject, jsonEqual, own } from '../../base/json';
import { code } from '../../base/prose';
import { object, STRING, widgetVersion } from '../example';
import type { Rule } from '../rule';
import { XRD_DOCS, xrdExample } from './example';

const withSpec = (keywords: JsonObject): JsonObject => ({
  versions: [widgetVersion('v1', { referenceable: true }, object({ region: STRING }, keywords))],
});

export const ignoredKeywordChanged: Rule = {
  id: 'ignored-keyword-changed',
  title: 'Keyword that Crossplane ignores changed',
  severity: 'safe',
  explanation:
    'Crossplane builds the root, `spec` and `status` of a CRD itself. From an XRD it copies their descriptions and CEL rules and, for `spec` and `status`, their fields, `required` and `oneOf`. Other keywords there, such as `anyOf` or `default`, never reach the cluster.',
  remedy: 'Nothing for users. An author who wants the check enforced can write it as a CEL rule on `spec`.',
  reference: XRD_DOCS,
  examples: [
    xrdExample('safe', 'An anyOf on spec', withSpec({}), withSpec({ anyOf: [{ required: ['region'] }] })),
    xrdExample('safe', 'A default for spec', withSpec({}), withSpec({ default: { region: 'north' } })),
  ],
  version({ oldVersion: { ignoredKeywords: old }, nextVersion: { ignoredKeywords: next } }) {
    if (!old || !next) return undefined;
    return [...new Set([...Object.keys(old), ...Object.keys(next)])]
      .filter((path) => !jsonEqual(own(old, path), own(next, path)))
      .map((path) => ({
        detail: path,
        change: `has a changed ${code(path)} in its schema`,
        consequence: 'Crossplane does not carry it into the CRD, so it has no effect.',
      }));
  },
};
