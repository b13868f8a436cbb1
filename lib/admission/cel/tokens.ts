import type { Literal } from './ast';

export type Token = Literal | { kind: 'word' | 'symbol'; text: string };

const RAW_TEXT = `"""[^]*?"""|'''[^]*?'''|"[^"\\n\\r]*"|'[^'\\n\\r]*'`;
const ESCAPED_TEXT = String.raw`"""(?:[^\\]|\\.)*?"""|'''(?:[^\\]|\\.)*?'''|"(?:[^\\"\n\r]|\\.)*"|'(?:[^\\'\n\r]|\\.)*'`;

const TOKEN = new RegExp(
  [
    String.raw`[ \t\n\r\f]+|//[^\n]*`,
    `(?<bytes>[bB])?(?:[rR](?<raw>${RAW_TEXT})|(?<escaped>${ESCAPED_TEXT}))`,
    String.raw`(?<double>\d*\.\d+(?:[eE][+-]?\d+)?|\d+[eE][+-]?\d+)`,
    String.raw`(?<int>0x[\da-fA-F]+|\d+)(?<unsigned>[uU])?`,
    String.raw`(?<word>\w+)`,
    String.raw`(?<symbol>&&|\|\||[=!<>]=|[-+*/%!<>?:.,()[\]{}])`,
  ].join('|'),
  'y',
);

const CONSTANTS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);

const ESCAPE = /\\(?:([0-3][0-7]{2})|[xX]([\da-fA-F]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8})|(.))/g;
const CONTROLS: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

function resolveEscapes(text: string, start: number): string {
  return text.replace(ESCAPE, (whole, octal?: string, byte?: string, short?: string, long?: string, single = '') => {
    const hex = byte ?? short ?? long;
    if (octal) return String.fromCodePoint(Number.parseInt(octal, 8));
    if (hex) return String.fromCodePoint(Number.parseInt(hex, 16));
    const character = '\\?"\'`'.includes(single) ? single : CONTROLS[single];
    if (!character) throw new CelSyntaxError(`token recognition error at: '${whole}'`, start);
    return character;
  });
}

function readText(
  { bytes, raw, escaped = '' }: Record<string, string | undefined>,
  start: number,
): string | Uint8Array {
  const quoted = raw ?? escaped;
  const quotes = /^("""|''')/.test(quoted) ? 3 : 1;
  const written = quoted.slice(quotes, -quotes);
  // In a bytes literal an escape stands for one byte, so the text is first spread to one character a byte.
  const units = bytes ? Array.from(new TextEncoder().encode(written), (b) => String.fromCharCode(b)).join('') : written;
  const text = raw ? units : resolveEscapes(units, start);
  return bytes ? Uint8Array.from(text, (unit) => unit.charCodeAt(0)) : text;
}

function readToken(groups: Record<string, string | undefined>, start: number): Token | undefined {
  const { raw, escaped, double, int, unsigned, word, symbol } = groups;
  if (symbol) return { kind: 'symbol', text: symbol };
  if (word) {
    const value = CONSTANTS.get(word);
    return value === undefined ? { kind: 'word', text: word } : { kind: 'literal', value };
  }
  if (int) return { kind: 'literal', value: BigInt(int), ...(unsigned && { unsigned: true }) };
  if (double) return { kind: 'literal', value: Number(double) };
  return raw || escaped ? { kind: 'literal', value: readText(groups, start) } : undefined;
}

/** Text that is not CEL. */
export class CelSyntaxError extends SyntaxError {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/** The tokens of a text, and where each starts. */
export function tokenise(text: string): { tokens: Token[]; starts: number[] } {
  const tokens: Token[] = [];
  const starts: number[] = [];
  TOKEN.lastIndex = 0;
  while (TOKEN.lastIndex < text.length) {
    const start = TOKEN.lastIndex;
    const groups = TOKEN.exec(text)?.groups;
    if (!groups) throw new CelSyntaxError(`token recognition error at: '${text[start]}'`, start);
    const token = readToken(groups, start);
    if (!token) continue;
    tokens.push(token);
    starts.push(start);
  }
  return { tokens, starts };
}
