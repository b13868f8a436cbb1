import { fromBase64 } from '@exodus/bytes/base64.js';
import { compileRegex } from '../../../admission/pattern';
import { asList, isObject, type Json, toJson } from '../../../base/json';
import { parseDocuments, toYaml } from '../../../crd/yaml';
import {
  bounded,
  copyOf,
  hasUnknown,
  isUnknown,
  needingKnown,
  numberOf,
  print,
  type TemplateFunction,
  textOf,
  UNKNOWN,
  type Value,
} from './values';

const onTexts =
  (call: (...texts: string[]) => Value): TemplateFunction =>
  (...args) =>
    call(...args.map(textOf));

const present = (args: Value[]): Value[] => args.filter((arg) => arg !== undefined && arg !== null);

function replace(old: string, next: string, text: string): string {
  const parts = text.split(old);
  bounded(parts.length * next.length);
  return parts.join(next);
}

function indent(width: Value, text: Value): string {
  const padding = ' '.repeat(bounded(numberOf(width)));
  return padding + replace('\n', `\n${padding}`, textOf(text));
}

function printf(format: Value, ...args: Value[]): string {
  return textOf(format).replace(/%([-+#\d.]*)([a-zA-Z%])/g, (_, flags: string, verb: string) => {
    if (verb === '%') return '%';
    const text = print(args.shift());
    if (flags || !'sdvtq'.includes(verb)) return UNKNOWN;
    return verb === 'q' ? JSON.stringify(text) : text;
  });
}

const onRegex =
  (
    call: (regex: NonNullable<ReturnType<typeof compileRegex>>, text: string, last: string) => Value,
  ): TemplateFunction =>
  (pattern, text, last) => {
    const regex = compileRegex(textOf(pattern));
    return regex ? call(regex, textOf(text), textOf(last)) : UNKNOWN;
  };

/** An unknown line of its own may have been any number of keys. */
export const withUnknownKeys = (yaml: string): string =>
  hasUnknown(yaml) ? yaml.replace(new RegExp(`^( *)(?:${UNKNOWN})+ *$`, 'gm'), `$1${UNKNOWN}: ${UNKNOWN}`) : yaml;

const parsed = (text: Value): Json | undefined => parseDocuments(withUnknownKeys(textOf(text))).documents[0]?.value;

function fromYaml(text: Value): Value {
  const value = parsed(text);
  return isObject(value) ? value : hasUnknown(text) ? UNKNOWN : {};
}

const fromYamlArray = (text: Value): Value => (isUnknown(text) ? UNKNOWN : asList(parsed(text)));
const yamlOf = (value: Value): string => toYaml(copyOf(value)).replace(/\n$/, '');
const jsonOf = (value: Value): string => (isUnknown(value) ? UNKNOWN : toJson(copyOf(value)));
const baseOf = (path: string): string => path.replace(/\/+$/, '').replace(/^.*\//, '');

/** These keep an unknown part of a text in its place, so that the rest of a rendered document can still be read. */
const PRESERVING: Record<string, TemplateFunction> = {
  print: (...args) => args.map(print).join(''),
  println: (...args) => `${args.map(print).join(' ')}\n`,
  printf,
  toString: print,
  cat: (...args) => present(args).map(print).join(' '),
  quote: (...args) =>
    present(args)
      .map((arg) => JSON.stringify(print(arg)))
      .join(' '),
  squote: (...args) =>
    present(args)
      .map((arg) => `'${print(arg)}'`)
      .join(' '),
  indent,
  nindent: (width, text) => `\n${indent(width, text)}`,
  lower: onTexts((text) => text.toLowerCase()),
  trim: onTexts((text) => text.trim()),
  trimPrefix: onTexts((prefix, text) => (text.startsWith(prefix) ? text.slice(prefix.length) : text)),
  trimSuffix: onTexts((suffix, text) => (suffix && text.endsWith(suffix) ? text.slice(0, -suffix.length) : text)),
  replace: onTexts(replace),
  splitList: onTexts((separator, text) => (isUnknown(text) ? UNKNOWN : text.split(separator))),
  join: (separator, list) => (Array.isArray(list) ? present(list).map(print).join(textOf(separator)) : textOf(list)),
  regexReplaceAll: onRegex((regex, text, next) => regex.matcher(text).replaceAll(next.replace(/\$\{(\d)\}/g, '$$$1'))),
  regexReplaceAllLiteral: onRegex((regex, text, next) => regex.matcher(text).replaceAll(() => next)),
  regexSplit: onRegex((regex, text, limit) => regex.split(text, Number(limit))),
  toYaml: yamlOf,
  toYamlPretty: yamlOf,
  toJson: jsonOf,
  toRawJson: jsonOf,
  toPrettyJson: (value) => toJson(copyOf(value), 2),
  fromYaml,
  fromJson: fromYaml,
  fromYamlArray,
  fromJsonArray: fromYamlArray,
};

const EXACT = needingKnown({
  upper: onTexts((text) => text.toUpperCase()),
  title: onTexts((text) => text.replace(/\b[a-z]/g, (letter) => letter.toUpperCase())),
  nospace: onTexts((text) => text.replace(/\s/g, '')),
  trunc: onTexts((length, text) => (Number(length) < 0 ? text.slice(Number(length)) : text.slice(0, Number(length)))),
  substr: onTexts((start, end, text) => text.slice(Number(start), Number(end) < 0 ? undefined : Number(end))),
  trimAll: onTexts((cut, text) => {
    const letters = [...text];
    const stays = (letter: string): boolean => !cut.includes(letter);
    return letters.slice(Math.max(0, letters.findIndex(stays)), letters.findLastIndex(stays) + 1).join('');
  }),
  repeat: onTexts((count, text) => text.repeat(bounded(Number(count) * text.length) && Number(count))),
  split: onTexts((separator, text) => Object.fromEntries(text.split(separator).map((part, i) => [`_${i}`, part]))),
  contains: onTexts((part, text) => text.includes(part)),
  hasPrefix: onTexts((prefix, text) => text.startsWith(prefix)),
  hasSuffix: onTexts((suffix, text) => text.endsWith(suffix)),
  regexMatch: onRegex((regex, text) => regex.test(text)),
  regexFind: onRegex((regex, text) => {
    const matcher = regex.matcher(text);
    return matcher.find() ? matcher.group() : '';
  }),
  b64dec: onTexts((text) => new TextDecoder().decode(fromBase64(text.replace(/\s/g, '')))),
  base: onTexts(baseOf),
  dir: onTexts((path) => path.slice(0, Math.max(0, path.lastIndexOf('/'))) || '.'),
  ext: onTexts((path) => /\.[^.]*$/.exec(baseOf(path))?.[0] ?? ''),
});

export const TEXT_FUNCTIONS = { ...PRESERVING, ...EXACT };
