import { isObject, type Json } from '../base/json';
import type { Schema } from '../crd/schema';
import type { AlignedNode } from '../diff/align';
import { ANYTHING } from '../diff/fields';
import { confirm } from './confirm';
import { optionalSearch } from './effort';
import { ruleFollows } from './logic/implied';
import { faultCount, type Generator } from './search/generator';
import { noHints, withRules } from './search/hints';
import { findWitnesses } from './search/witnesses';
import { bearsOn, pairAt } from './site';
import type { EditedField, Proof } from './types';

/** Whether the rules of `level` name a field at or under it, and may fail for a value that the old CRD accepted. */
function mayTrip(level: AlignedNode, name: string, { node, old }: EditedField): boolean {
  const { validations = [], ...rest } = level.next ?? {};
  // Under an old default, an object that left the field out cannot be told from one that set it.
  const omitted = level === node.parent && node.old?.default === undefined ? name : undefined;
  const names = (schema: Schema): boolean =>
    bearsOn(schema, node.path[level.path.length]) &&
    (level === node.parent || withRules(noHints(), schema).names.has(name));
  return (
    names(rest) ||
    validations.some(
      (rule) =>
        names({ properties: rest.properties, validations: [rule] }) && !ruleFollows(level, rule, old.prunes, omitted),
    )
  );
}

/** A manifest that leaves out the field at `site` and is now refused for what defaulting does, or no longer does. */
export const proveOmission = optionalSearch((site: EditedField): Proof | undefined => {
  const { parent, step, old, next } = site.node;
  if (!parent || typeof step !== 'string') return undefined;
  const holder = parent.next ?? ANYTHING;
  const constrained = holder.required?.includes(step) || holder.maxProperties || holder.minProperties;
  for (let level: AlignedNode | undefined = parent; level; level = level.parent) {
    const keyed = level === parent.parent && level.next?.listMapKeys?.includes(step);
    if (!keyed && !(level === parent && constrained) && !mayTrip(level, step, site)) continue;
    const here = { ...site, node: level };
    const pair = pairAt(here);
    const withOldDefault = replaceSchemaAt(pair.next, site.node.path.slice(level.path.length), {
      ...next,
      default: old?.default,
    });
    const harmed = (value: Json): boolean =>
      faultCount(pair.next, value) > 0 && faultCount(withOldDefault, value) === 0;
    const names = site.node.path.filter((name) => typeof name === 'string');
    const focus: Schema = {
      validations: pair.next.validations,
      allOf: [{ required: names }, ...(pair.next.oneOf ?? [])],
      maxProperties: holder.maxProperties,
    };
    // Two items that differed only in that one left the key to its old default.
    const aimed = (generator: Generator): Json[] => {
      const item = keyed && old?.default !== undefined && generator.valid({ old: parent.old ?? ANYTHING }, noHints());
      return isObject(item) && next?.default !== undefined ? [[item, { ...item, [step]: next.default }]] : [];
    };
    const aim = { omit: level === parent ? [step] : [], randomTries: 150, aimed };
    const proof = confirm(here, findWitnesses(pair, focus, harmed, aim), () => true);
    if (proof) return proof;
  }
  return undefined;
});

function replaceSchemaAt(schema: Schema, [step, ...rest]: AlignedNode['path'], replacement: Schema): Schema {
  if (step === undefined) return replacement;
  const replaced = (child: Schema | boolean | undefined): Schema =>
    replaceSchemaAt(typeof child === 'object' ? child : {}, rest, replacement);
  if (typeof step === 'string')
    return { ...schema, properties: new Map(schema.properties).set(step, replaced(schema.properties?.get(step))) };
  return step.each === 'item'
    ? { ...schema, items: replaced(schema.items) }
    : { ...schema, additionalProperties: replaced(schema.additionalProperties) };
}
