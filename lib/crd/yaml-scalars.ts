import type { Json } from '../base/json';

/** One kind of unquoted scalar, as kubectl's YAML 1.1 parser reads it. Dates, `=` and `1:30` are none: they stay strings. */
export interface ScalarKind {
  tag: string;
  test: RegExp;
  read(text: string): Json;
}

/** A number where a double holds the integer exactly. */
export const exactInteger = (value: bigint): number | bigint =>
  Number.isSafeInteger(Number(value)) ? Number(value) : value;

function readInteger(text: string): number | bigint {
  const digits = text.replace(/[-+_]/g, '').replace(/^0(?=\d)/, '0o');
  const value = text.startsWith('-') ? -BigInt(digits) : BigInt(digits);
  return value < -(2n ** 63n) || value >= 2n ** 64n ? Number(value) : exactInteger(value);
}

function readFloat(text: string): number | string {
  const value = Number(text.replaceAll('_', ''));
  return Number.isFinite(value) ? value : text;
}

/** In the order in which they are tried. */
export const SCALAR_KINDS: readonly ScalarKind[] = [
  { tag: 'tag:yaml.org,2002:null', test: /^(?:~|null|Null|NULL|)$/, read: () => null },
  {
    tag: 'tag:yaml.org,2002:bool',
    test: /^(?:[yYnN]|[yY]es|YES|[nN]o|NO|[oO]n|ON|[oO]ff|OFF|[tT]rue|TRUE|[fF]alse|FALSE)$/,
    read: (text) => /^(?:y|t|on)/i.test(text),
  },
  {
    tag: 'tag:yaml.org,2002:int',
    test: /^[-+]?(?:0[xX]_*[\da-fA-F][\da-fA-F_]{0,99}|0[oO]_*[0-7][0-7_]{0,99}|0[bB]_*[01][01_]{0,99}|0[0-7_]{0,99}|[1-9][\d_]{0,99})$/,
    read: readInteger,
  },
  {
    tag: 'tag:yaml.org,2002:float',
    test: /^[-+]?(?:\.\d[\d_]*|\d[\d_]*(?:\.[\d_]*)?)(?:[eE][-+]?\d+)?$/,
    read: readFloat,
  },
];
