import type { JsonObject } from '../../base/json';
import { memoiseObject } from '../../base/memo';
import { code, listOf } from '../../base/prose';
import { formatPath } from '../../crd/path';
import { readSchema } from '../../crd/schema';
import { pruneValue, RESOURCE_FIELDS } from '../prune';
import type { Violation } from '../types';
import { validateValue } from '../validate';
import { type Fault, fault, forbidden, invalid, remove, under } from './fault';
import { isSet } from './structs';
import { EMBEDDED } from './structure';
import { ancestorsOf, type Located } from './survey';

function asFault({ path, keyword, message }: Violation): Fault {
  const detail = message.slice(message.search(/: (Invalid|Required|Unsupported|Forbidden|Too|Duplicate|json)/) + 2);
  const remedy =
    keyword === 'required'
      ? `Add ${code(formatPath(path))} to the default. The server checks it before it fills in the defaults of its fields.`
      : 'Change the default to a value that the schema allows, or remove it.';
  return fault('default', ['default', ...path], detail, remedy);
}

/** What is wrong with a node's default, by its own schema. */
const ownFaults = memoiseObject((node: JsonObject): Fault[] => {
  const [schema, value] = [readSchema(node), node.default ?? null];
  // The server holds a default to neither list keys nor `x-kubernetes-int-or-string`, only to the `anyOf` that spells that out.
  const counts = ({ keyword, path }: Violation): boolean =>
    keyword !== 'listType' && (keyword !== 'intOrString' || (path.length === 0 && isSet(node, 'anyOf')));
  const violations = (previous?: typeof value): Violation[] =>
    validateValue(schema, value, { previous }).violations.filter(counts);
  const onUpdate = violations(value);
  const faults = (onUpdate.length || !schema.validations ? onUpdate : violations()).map(asFault);
  const { pruned } = pruneValue(schema, value);
  if (pruned.length === 0) return faults;
  const remedy = `Remove ${listOf(pruned.map((path) => code(formatPath(path))))} from the default, or declare it.`;
  return [
    {
      ...fault('default', ['default'], invalid(value, 'must not have unknown fields'), remedy),
      demand: 'prunedDefaults',
    },
    ...faults,
  ];
});

/** The steps from the `apiVersion`, `kind` or `metadata` of the nearest resource down to a node, if it lies in one. */
function inResourceField(root: JsonObject, { at }: Located): { ofRoot: boolean; steps: string[] } | undefined {
  const resource = ancestorsOf(root, at).find(
    ({ node, next }) =>
      (node === root || node[EMBEDDED]) && next[0] === 'properties' && RESOURCE_FIELDS.has(String(next[1])),
  );
  return resource && { ofRoot: resource.node === root, steps: at.slice(resource.at.length + 1).map(String) };
}

const throughMap = (root: JsonObject, { at }: Located): boolean =>
  ancestorsOf(root, at).some(({ next }) => next[0] === 'additionalProperties');

/** The defaults and embedded resources that lie where none may. `banned` is the server's reason against any default. */
export function misplaced(root: JsonObject, marked: Located[], banned?: string): Fault[] {
  return marked.flatMap((site) => {
    const inside = inResourceField(root, site);
    const faults: Fault[] = [];
    if (inside && site.node[EMBEDDED])
      faults.push(
        fault('keyword', [EMBEDDED], forbidden('must not be used inside of resource meta'), remove(EMBEDDED)),
      );
    let reason = inside?.ofRoot ? `in top-level ${inside.steps[0]}` : banned;
    if (inside?.steps.includes('additionalProperties'))
      reason = 'inside additionalProperties applying to object metadata';
    if (reason && isSet(site.node, 'default')) {
      const remedy =
        reason === banned ? 'Move the CRD to `apiextensions.k8s.io/v1`, or remove `default`.' : remove('default');
      faults.push(fault('keyword', ['default'], forbidden(`must not be set ${reason}`), remedy));
    }
    return under(site.at, faults);
  });
}

/** The defaults that their own schemas refuse. The server does not look into the values of a map. */
export function defaultFaults(root: JsonObject, marked: Located[]): Fault[] {
  return marked.flatMap((site) => {
    const faults = isSet(site.node, 'default') ? ownFaults(site.node) : [];
    if (faults.length === 0 || throughMap(root, site)) return [];
    const keepsUnknown = site.node === root || inResourceField(root, site);
    return under(site.at, keepsUnknown ? faults.filter(({ demand }) => !demand) : faults);
  });
}
