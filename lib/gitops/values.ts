import { isUserError } from '../base/error';
import { isObject, type Json, type JsonObject } from '../base/json';
import { code } from '../base/prose';
import { stripActions } from '../crd/helm';
import { layered, parseValues } from '../snapshot/charts/layers';
import { UNKNOWN } from '../snapshot/charts/template/values';
import type { Values } from './pin';
import { hasPlaceholder } from './pinned';
import type { Tree } from './tree';

export const unreadValues = (source: string): Values => ({ given: {}, unread: [source] });

/** What a placeholder will hold is not known, which the renderer follows through a chart's conditions. */
function withUnknowns(value: Json): Json {
  if (typeof value === 'string') return hasPlaceholder(value) && !value.includes('{{') ? UNKNOWN : value;
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, withUnknowns(entry)]));
}

export const inlineValues = (value: Json | undefined): Values => ({
  given: isObject(value) ? (withUnknowns(value) as JsonObject) : {},
  unread: [],
});

/** `source` is prose that names where the text is from. */
export function valuesInText(source: string, text: string | undefined): Values {
  try {
    const values = text === undefined ? undefined : parseValues(source, text);
    return values && !values.sops ? inlineValues(values) : unreadValues(source);
  } catch (error) {
    if (!isUserError(error)) throw error;
    return unreadValues(source);
  }
}

export function valuesInFile({ texts }: Tree, file: string): Values {
  const text = texts.get(file);
  return valuesInText(code(file), text && file.endsWith('.gotmpl') ? stripActions(text).text : text);
}

const WORDS = new Map<string, Json>([
  ['true', true],
  ['false', false],
  ['null', null],
]);

/** One value as `--set` or, with `asText`, `--set-string` gives it. An item of a list is beyond what is followed. */
export function setValue(path: string, value: Json | undefined, asText = false): Values {
  if (value === undefined || path.includes('[')) return unreadValues(`the value ${code(path)}`);
  const text = String(value);
  const typed = WORDS.has(text)
    ? (WORDS.get(text) as Json)
    : /^(?:0|-?[1-9]\d{0,14})$/.test(text)
      ? Number(text)
      : value;
  const keys = path.split(/(?<!\\)\./).map((key) => key.replaceAll('\\.', '.'));
  return inlineValues(keys.reduceRight<Json>((inner, key) => ({ [key]: inner }), asText ? text : typed));
}

/** A later layer wins. */
export const stacked = (layers: Values[]): Values => ({
  given: layered(layers.map(({ given }) => given)),
  unread: layers.flatMap(({ unread }) => unread),
});
