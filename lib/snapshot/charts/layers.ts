import { UserError } from '../../base/error';
import { isObject, type JsonObject, own, setOwn } from '../../base/json';
import { parseDocuments } from '../../crd/yaml';

/** Lays values over one another, as Helm does with several `--values`: maps are merged, and all else is replaced. */
export function layered(layers: readonly JsonObject[]): JsonObject {
  const merged: JsonObject = {};
  for (const [key, value] of layers.flatMap((layer) => Object.entries(layer))) {
    const below = own(merged, key);
    setOwn(merged, key, isObject(below) && isObject(value) ? layered([below, value]) : value);
  }
  return merged;
}

export function parseValues(file: string, text: string): JsonObject {
  const { documents, errors } = parseDocuments(text);
  const list = documents.find(({ value }) => !isObject(value));
  const [fault] = list
    ? [{ line: list.line, message: "Values are a mapping, as in the chart's values.yaml." }]
    : errors;
  if (fault) throw new UserError(`${file}:${fault.line}: ${fault.message}`);
  return layered(documents.map(({ value }) => value).filter(isObject));
}
