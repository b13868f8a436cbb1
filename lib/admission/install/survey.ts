import { asList, dig, isObject, type Json, type JsonObject, jsonEqual, own } from '../../base/json';
import { memoiseObject } from '../../base/memo';
import type { ValuePath } from '../../crd/path';
import { decodeFields, decodeValue } from './decode';
import { type Fault, fault, invalid, remove, under } from './fault';
import { addKeywordFaults } from './keywords';
import { addRuleFaults } from './rule-fields';
import { isSet, SCHEMA_NODE } from './structs';
import {
  addBranchFaults,
  addStructureFaults,
  branchesOf,
  EMBEDDED,
  INT_OR_STRING,
  PRESERVE,
  spellsIntOrString,
  untyped,
} from './structure';

/** A schema node, and the keys that lead to it. */
export interface Located {
  at: ValuePath;
  node: JsonObject;
}

/** What one pass over a schema finds, whatever the server's version and wherever the schema lies. */
export interface Survey {
  faults: Fault[];
  /** The nodes whose validity also depends on what lies above them: those with a default, and embedded resources. */
  marked: Located[];
  /** Whether it has an `x-kubernetes-` keyword for which even v1beta1 asks for a structural schema. */
  extended: boolean;
}

const CLEAN: Survey = { faults: [], marked: [], extended: false };
const EXTENDED: Survey = { ...CLEAN, extended: true };

const FIELD = 'for specified object fields';

/** `twin` is the node as it was before. The children that it had just the same are passed over. */
function surveyNode(node: JsonObject, inBranch: boolean, typedAnyOf = false, twin?: JsonObject): Survey {
  const faults: Fault[] = [];
  const marked: Located[] = isSet(node, 'default') || node[EMBEDDED] ? [{ at: [], node }] : [];
  let extended = Boolean(node[EMBEDDED] || node[PRESERVE] || node[INT_OR_STRING] || node['x-kubernetes-list-type']);
  const comparable = twin?.[EMBEDDED] === node[EMBEDDED] ? twin : undefined;

  function take(inner: Survey, ...steps: ValuePath): void {
    // The server reads these two keywords with a decoder of their own, which is never strict.
    const silent = steps[0] === 'items' || steps[0] === 'additionalProperties' || undefined;
    for (const found of under(steps, inner.faults)) faults.push(silent ? { ...found, silent } : found);
    if (inner.marked.length) marked.push(...under(steps, inner.marked));
    extended ||= inner.extended;
  }

  function descend(child: JsonObject, role: string, ...steps: ValuePath): void {
    const missing = !inBranch && !child.type && untyped(child, role);
    if (missing) faults.push(...under(steps, [missing]));
    const before = comparable && dig(comparable, ...(steps as string[]));
    const inner = inBranch ? surveyNode(child, true) : surveyChanges(child, before);
    if (inner !== CLEAN) take(inner, ...steps);
  }

  decodeFields(node, SCHEMA_NODE, [], faults);
  addKeywordFaults(node, faults);
  if (inBranch) addBranchFaults(node, faults);
  else addStructureFaults(node, faults);
  if (node['x-kubernetes-validations']) addRuleFaults(node, faults);
  if (node.$schema)
    faults.push({
      ...fault('unsupported', ['$schema'], invalid('', "OpenAPIV3Schema 'schema' is not supported"), remove('$schema')),
      lastResort: true,
    });

  const { properties, items, additionalProperties } = node;
  const twinFields = comparable?.properties;
  if (isObject(properties))
    for (const name of Object.keys(properties)) {
      const child: Json = properties[name] ?? {};
      // Most fields are as they were, and have nothing to tell.
      if (isObject(child) && child.type && isObject(twinFields) && child === own(twinFields, name)) continue;
      if (isObject(child)) descend(child, FIELD, 'properties', name);
      else decodeValue(child, SCHEMA_NODE.name, ['properties', name], faults);
    }
  if (isObject(items)) descend(items, 'for specified array items', 'items');
  if (isObject(additionalProperties)) descend(additionalProperties, FIELD, 'additionalProperties');
  if (node.allOf || node.anyOf || node.oneOf || node.not) {
    const spared = (!inBranch || typedAnyOf) && spellsIntOrString(node.anyOf);
    for (const [steps, branch] of branchesOf(node))
      if (spared && steps[0] === 'anyOf') decodeFields(branch, SCHEMA_NODE, steps, faults);
      else take(surveyNode(branch, true, !inBranch && branch === asList(node.allOf)[0]), ...steps);
  }
  if (faults.length || marked.length) return { faults, marked, extended };
  return extended ? EXTENDED : CLEAN;
}

const surveyShared = memoiseObject((node: JsonObject): Survey => surveyNode(node, false));

/** Releases share their unchanged branches, so each object's survey is kept. A leaf's is quicker made again. */
export const survey = (node: JsonObject): Survey => (node.properties ? surveyShared(node) : surveyNode(node, false));

function sameEntries(a: Json | undefined, b: Json | undefined, isSame: typeof sameKeywordButProse): boolean {
  if (a === b) return true;
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => isSame(a[key], own(b, key), key));
}

function sameKeywordButProse(a: Json | undefined, b: Json | undefined, keyword: string): boolean {
  if (a === b) return true;
  if (keyword === 'description') return typeof a === 'string' && typeof b === 'string';
  if (keyword === 'items' || keyword === 'additionalProperties') return sameButProse(a, b);
  return keyword === 'properties' && isObject(a) ? sameEntries(a, b, sameButProse) : jsonEqual(a, b);
}

/** Whether two schemas differ in nothing but the words of their fields' descriptions, which the server does not read. */
const sameButProse = (a: Json | undefined, b: Json | undefined): boolean => sameEntries(a, b, sameKeywordButProse);

/** As `survey`, without what a schema has in common with an earlier one. */
export function surveyChanges(node: JsonObject, before: Json | undefined): Survey {
  if (!isObject(before)) return survey(node);
  return sameButProse(node, before) ? CLEAN : surveyNode(node, false, false, before);
}

/** The nodes on the way from a schema's root to one inside it, each with the keyword that the way goes on by. */
export function ancestorsOf(root: JsonObject, at: ValuePath): (Located & { next: ValuePath })[] {
  const ancestors: (Located & { next: ValuePath })[] = [];
  let node = root;
  for (let depth = 0; depth < at.length; ) {
    const next = at.slice(depth, depth + (/^(properties|\w+Of)$/.test(String(at[depth])) ? 2 : 1));
    ancestors.push({ at: at.slice(0, depth), node, next });
    node = next.reduce((here, step) => here[step] as JsonObject, node);
    depth += next.length;
  }
  return ancestors;
}
