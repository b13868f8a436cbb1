import { isObject, type Json, type JsonObject } from '../../base/json';
import type { PathStep, ValuePath } from '../../crd/path';
import type { Schema } from '../../crd/schema';
import type { AlignedNode } from '../../diff/align';
import { ANYTHING } from '../../diff/fields';
import { faultCount, type Generator } from './generator';
import { noHints } from './hints';

const NO_HINTS = noHints();

const valueStepOf = (step: PathStep): string | 0 =>
  typeof step === 'string' ? step : step.each === 'item' ? 0 : 'example';

/** Where `embed` puts the value of a node. */
export const valuePathOf = ({ path }: AlignedNode): ValuePath => path.map(valueStepOf);

/** How hard `embed` tries: `plain` fills in required fields unchecked, `valid` meets the old schema's rules, `tidy` the new one's too. */
export type Care = 'plain' | 'valid' | 'tidy';

/** Builds the smallest manifest that holds `value` at `node`. */
export function embed(
  node: AlignedNode,
  value: Json,
  rootOf: (schema: Schema) => Schema,
  generator: Generator,
  care: Care,
): JsonObject | undefined {
  const { parent, step } = node;
  if (!parent || step === undefined) return isObject(value) ? value : undefined;
  const complete = (schema: Schema): Schema => (parent.parent ? schema : rootOf(schema));
  const pair = { old: complete(parent.old ?? ANYTHING), next: parent.next && complete(parent.next) };
  const named = node.id === 'metadata' && isObject(value) ? { name: 'example', ...value } : value;
  const pin = { key: valueStepOf(step), value: named };
  const holder =
    care === 'plain'
      ? generator.draft(pair, NO_HINTS, pin.key === 0 ? 'array' : 'object', false, pin)
      : generator.valid(pair, NO_HINTS, pin, care === 'tidy' ? faultCount(node.next, value) : Number.MAX_VALUE);
  return holder === undefined ? undefined : embed(parent, holder, rootOf, generator, care);
}

export function replaceAt(holder: Json | undefined, [key, ...rest]: ValuePath, value: Json): Json {
  if (key === undefined) return value;
  if (Array.isArray(holder)) return holder.with(Number(key), replaceAt(holder[Number(key)], rest, value));
  const object = isObject(holder) ? holder : {};
  return { ...object, [key]: replaceAt(object[key], rest, value) };
}
