import { lineFinder } from '../../../crd/yaml';

/** A template that Go would refuse to parse. */
export class TemplateSyntaxError extends Error {
  constructor(readonly line: number) {
    super(`Line ${line} is not a valid template.`);
  }
}

/** What stands between `{{` and `}}`. */
export interface Action {
  line: number;
  source: string;
  tokens: string[];
  /** Its offset in the template. */
  start: number;
}

/** A field that touches a closing bracket belongs to it, so the two are one token. */
const TOKEN =
  /\s*(?:(?<close>(?<=\s)-\}\}|\}\})|\/\*[\s\S]*?\*\/|(?<token>"(?:[^"\\\n]|\\.)*"|`[^`]*`|'(?:[^'\\\n]|\\.)+'|:=|[=|,(]|\)[\p{L}\d_.]*|[-+$]?[\p{L}\d_.]+|\$))/uy;

/** Splits a template into its text and its actions, with the white space that `{{-` and `-}}` trim taken off. */
export function* tokenise(source: string): Generator<string | Action> {
  const lineAt = lineFinder(source);
  let at = 0;
  let trimsStart = false;
  const textUpTo = (end: number): string => (trimsStart ? source.slice(at, end).trimStart() : source.slice(at, end));
  for (let start = source.indexOf('{{'); start !== -1; start = source.indexOf('{{', at)) {
    const trimsEnd = /^-\s/.test(source.slice(start + 2, start + 4));
    yield trimsEnd ? textUpTo(start).trimEnd() : textUpTo(start);
    const line = lineAt(start);
    const tokens: string[] = [];
    const inside = start + (trimsEnd ? 3 : 2);
    let close: string | undefined;
    for (at = inside; !close; at = TOKEN.lastIndex) {
      TOKEN.lastIndex = at;
      const groups = TOKEN.exec(source)?.groups;
      if (!groups) throw new TemplateSyntaxError(line);
      if (groups.token) tokens.push(groups.token);
      close = groups.close;
    }
    trimsStart = close.startsWith('-');
    if (tokens.length > 0) yield { line, start, tokens, source: source.slice(inside, at - close.length).trim() };
  }
  yield textUpTo(source.length);
}
