import { type Json, type JsonObject, jsonEqual, own } from '../base/json';
import { code, codeValue } from '../base/prose';
import { valuesOf } from '../crd/schema';
import { fieldExample, STRING } from './example';
import { crdDocs, type Rule, type Ruling } from './rule';

const UNCLAIMED: ReadonlySet<string> = new Set(['other', 'uniqueItems', 'additionalProperties']);

const shown = (value: Json | undefined): string => (value === undefined ? 'unset' : codeValue(value));

const differences = (old: JsonObject, next: JsonObject): Ruling[] =>
  [...new Set([...Object.keys(old), ...Object.keys(next)])]
    .filter((key) => !jsonEqual(own(old, key) ?? undefined, own(next, key) ?? undefined))
    .map((key) => ({
      detail: key,
      change: `has a changed ${code(key)}, from ${shown(own(old, key))} to ${shown(own(next, key))}`,
      consequence: 'No rule judges this.',
    }));

export const unclassifiedChange: Rule = {
  id: 'unclassified-change',
  title: 'Unclassified change',
  severity: 'caution',
  explanation: 'Something differs that no other rule knows. It is reported so that no difference goes unseen.',
  remedy: 'Read the YAML diff, and judge it yourself.',
  reference: crdDocs('create-a-customresourcedefinition'),
  examples: [fieldExample('caution', 'A vendor extension', ['token', STRING], {}, { 'x-sensitive': true })],
  field(change) {
    if (change.kind !== 'edited' || !change.node.edits.some((edit) => UNCLAIMED.has(edit))) return undefined;
    const [old = {}, next = {}] = [change.old, change.next].map((schema): JsonObject => {
      const closed =
        schema.additionalProperties === false && !valuesOf(change.old) && !change.old.preserveUnknownFields;
      return { ...schema.other, uniqueItems: schema.uniqueItems ?? null, additionalProperties: closed ? false : null };
    });
    return differences(old, next);
  },
  version: ({ oldVersion, nextVersion }) => differences(oldVersion.other, nextVersion.other),
  definition: ({ old, next }) =>
    differences(old.other, next.other).filter(({ detail }) => detail !== 'enforcedCompositionRef'),
};
