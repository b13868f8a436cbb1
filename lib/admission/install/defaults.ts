import { type Json, type JsonObject, toJson } from '../../base/json';
import { memoiseObject } from '../../base/memo';
import { code, listOf } from '../../base/prose';
import { formatPath } from '../../crd/path';
import { readSchema } from '../../crd/schema';
import { NEWEST_MINOR } from '../kubernetes';
import { embeddedViolations } from '../metadata';
import { pruneValue, RESOURCE_FIELDS } from '../prune';
import { dnsLabel, dnsSubdomain } from '../syntax/names';
import type { Violation } from '../types';
import { validateValue } from '../validate';
import { type Fault, fault, forbidden, invalid, remove, serverField, splitMessage, under } from './fault';
import { RULES } from './rule-fields';
import { ruleSites } from './rule-sites';
import { isSet } from './structs';
import { EMBEDDED } from './structure';
import { ancestorsOf, type Located } from './survey';

const CHANGE = 'Change the default to a value that the schema allows, or remove it.';

function asFault(violation: Violation): Fault {
  const { path, keyword } = violation;
  const { field, detail } = splitMessage(violation);
  const remedy =
    keyword === 'required'
      ? `Add ${code(formatPath(path))} to the default. The server checks it before it fills in the defaults of its fields.`
      : CHANGE;
  const joint = !field || (keyword === 'validations' && field.startsWith('[')) ? '' : '.';
  return { ...fault('default', ['default', ...path], detail, remedy), field: `default${joint}${field}` };
}

const NAME_FORMATS = new Map([
  ['k8s-short-name', dnsLabel],
  ['k8s-long-name', dnsSubdomain],
]);

/** The server holds a default to these formats, though it does not hold objects to them. */
function nameFaults({ format, default: value }: JsonObject): Fault[] {
  if (typeof value !== 'string' || !NAME_FORMATS.get(String(format))?.(value).length) return [];
  const detail = invalid(value, ` in body must be of type ${format}: ${toJson(value)}`);
  return [{ ...fault('default', ['default'], detail, CHANGE), minors: [34, NEWEST_MINOR] }];
}

/** What is wrong with a node's default, by its own schema. */
const ownFaults = memoiseObject((node: JsonObject): Fault[] => {
  const [schema, value] = [readSchema(node), node.default ?? null];
  // Beside any format, known or not, the server takes a text for a default of whatever type but a number.
  const passesAsText =
    isSet(node, 'format') &&
    !toJson(node[RULES]).includes('self') &&
    !/^(integer|number)$/.test(String(node.type)) &&
    (typeof value === 'string' || Array.isArray(value));
  // The server holds a default to neither list keys nor `x-kubernetes-int-or-string`, only to the `anyOf` that spells that out.
  const counts = ({ keyword, path }: Violation): boolean =>
    !(keyword === 'type' && path.length === 0 && passesAsText) &&
    keyword !== 'listType' &&
    (keyword !== 'intOrString' || (path.length === 0 && isSet(node, 'anyOf')));
  const violations = (previous?: typeof value): Violation[] =>
    validateValue(schema, value, { previous }).violations.filter(counts);
  const onUpdate = violations(value);
  const faults = (onUpdate.length || ruleSites(node).length === 0 ? onUpdate : violations()).map(asFault);
  faults.push(...nameFaults(node));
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

/** A default for part of a resource's type or metadata must make a valid resource. `steps` lead there in the schema. */
function resourceFaults(value: Json, steps: string[]): Fault[] {
  const wrap = ([step, ...rest]: string[]): Json => {
    if (step === undefined) return value;
    return step === 'items' ? [wrap(rest)] : { [rest[0] ?? '']: wrap(rest.slice(1)) };
  };
  const resource = {
    apiVersion: 'validation/v1',
    kind: 'Validation',
    ...(wrap(['properties', ...steps]) as JsonObject),
  };
  return embeddedViolations({ schema: {}, value: resource })
    .slice(0, 1)
    .map(() => fault('default', ['default'], invalid(value, 'must result in valid metadata: …'), CHANGE));
}

const asResource = memoiseObject((root: JsonObject): JsonObject => ({ ...root, [EMBEDDED]: true }));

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
    const { node, at } = site;
    if (!isSet(node, 'default') || throughMap(root, site)) return [];
    const own = ownFaults(node === root ? asResource(root) : node);
    const inside = inResourceField(root, site);
    const faults = inside
      ? [...resourceFaults(node.default ?? null, inside.steps), ...own.filter(({ demand }) => !demand)]
      : own;
    const above = serverField(at);
    return under(at, faults).map((found) => ({
      ...found,
      field: `${above}${above && '.'}${found.field ?? 'default'}`,
    }));
  });
}
