import { type Action, TemplateSyntaxError, tokenise } from './tokens';

export type Operand =
  | { kind: 'literal'; value: string | number | boolean | null }
  | { kind: 'function'; name: string }
  /** The dot is the variable `.`. */
  | { kind: 'variable'; name: string; fields: string[] }
  | { kind: 'group'; pipeline: Pipeline; fields: string[] };

export interface Pipeline {
  variables: string[];
  /** `:=`, not `=`. */
  declares: boolean;
  commands: Operand[][];
}

export interface Block {
  kind: 'if' | 'with' | 'range';
  action: Action;
  pipeline: Pipeline;
  body: Node[];
  otherwise: Node[];
  /** The text of the template from this action to its `end`. */
  text: string;
}

export type Node =
  | string
  | Block
  | { kind: 'output'; action: Action; pipeline: Pipeline }
  | { kind: 'template'; action: Action; name: string; pipeline: Pipeline }
  | { kind: 'break' | 'continue'; action: Action };

export interface Template {
  body: Node[];
  defines: Map<string, Node[]>;
}

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };
const WORDS = new Map([
  ['true', true],
  ['false', false],
  ['nil', null],
]);

function unquote(token: string): string {
  if (token.startsWith('`')) return token.slice(1, -1);
  return token
    .slice(1, -1)
    .replace(/\\(x\w\w|u\w{4}|.)/g, (_, escaped: string) =>
      escaped.length > 1 ? String.fromCharCode(Number.parseInt(escaped.slice(1), 16)) : (ESCAPES[escaped] ?? escaped),
    );
}

const fieldsOf = (token: string): string[] => token.split('.').slice(1).filter(Boolean);

function operandOf(token: string): Operand {
  if (/^["`]/.test(token)) return { kind: 'literal', value: unquote(token) };
  if (token.startsWith("'")) return { kind: 'literal', value: unquote(token).codePointAt(0) ?? 0 };
  if (/^[-+]?\.?\d/.test(token)) return { kind: 'literal', value: Number(token) };
  if (/^[$.]/.test(token)) return { kind: 'variable', name: token.split('.')[0] || '.', fields: fieldsOf(token) };
  const value = WORDS.get(token);
  return value === undefined ? { kind: 'function', name: token } : { kind: 'literal', value };
}

/** Takes tokens from the front, up to the end or a closing bracket. */
function takePipeline(tokens: string[], line: number): Pipeline {
  const assignment = [1, 3].find((at) => /^:?=$/.test(tokens[at] ?? '') && (at === 1 || tokens[1] === ','));
  const head = tokens.splice(0, assignment === undefined ? 0 : assignment + 1);
  const commands: Operand[][] = [[]];
  while (tokens.length > 0 && !tokens[0]?.startsWith(')')) {
    const token = tokens.shift() ?? '';
    if (token === '|') commands.push([]);
    else if (token !== '(') commands.at(-1)?.push(operandOf(token));
    else {
      const pipeline = takePipeline(tokens, line);
      const close = tokens.shift();
      if (!close) throw new TemplateSyntaxError(line);
      commands.at(-1)?.push({ kind: 'group', pipeline, fields: fieldsOf(close) });
    }
  }
  return {
    variables: head.filter((token) => token.startsWith('$')),
    declares: head.at(-1) === ':=',
    commands: commands.filter((command) => command.length > 0),
  };
}

/** Parses Go's text/template. */
export function parseTemplate(source: string): Template {
  const pieces = tokenise(source);
  const defines = new Map<string, Node[]>();
  const pipelineOf = ({ tokens, line }: Action, from: number): Pipeline => takePipeline(tokens.slice(from), line);

  /** The nodes up to an `else`, an `end` or the end of the text, and the action that stopped them. */
  function takeNodes(): { nodes: Node[]; stop?: Action } {
    const nodes: Node[] = [];
    for (let piece = pieces.next().value; piece !== undefined; piece = pieces.next().value) {
      if (typeof piece !== 'string' && /^(?:else|end)$/.test(piece.tokens[0] ?? '')) return { nodes, stop: piece };
      nodes.push(typeof piece === 'string' ? piece : takeNode(piece));
    }
    return { nodes };
  }

  function takeUntilEnd(opener: Action): { nodes: Node[]; stop: Action } {
    const { nodes, stop } = takeNodes();
    if (stop?.tokens[0] !== 'end') throw new TemplateSyntaxError(opener.line);
    return { nodes, stop };
  }

  /** `else if` opens a block that shares the `end` of the one before it, and has its keyword at 1. */
  function takeBlock(action: Action, keywordAt: number): Block {
    const { nodes: body, stop } = takeNodes();
    if (!stop) throw new TemplateSyntaxError(action.line);
    const kind = action.tokens[keywordAt] as Block['kind'];
    const block = (otherwise: Node[], end: number): Block => {
      const text = source.slice(action.start, end);
      return { kind, action, pipeline: pipelineOf(action, keywordAt + 1), body, otherwise, text };
    };
    if (stop.tokens[0] === 'end') return block([], stop.start);
    if (stop.tokens.length > 1) return block([takeBlock(stop, 1)], stop.start);
    const rest = takeUntilEnd(action);
    return block(rest.nodes, rest.stop.start);
  }

  function takeNode(action: Action): Node {
    const [keyword, quotedName = ''] = action.tokens;
    if (keyword === 'if' || keyword === 'with' || keyword === 'range') return takeBlock(action, 0);
    if (keyword === 'break' || keyword === 'continue') return { kind: keyword, action };
    if (keyword === 'define' || keyword === 'block') defines.set(unquote(quotedName), takeUntilEnd(action).nodes);
    if (keyword === 'define') return '';
    if (keyword === 'template' || keyword === 'block')
      return { kind: 'template', action, name: unquote(quotedName), pipeline: pipelineOf(action, 2) };
    return { kind: 'output', action, pipeline: pipelineOf(action, 0) };
  }

  const { nodes: body, stop } = takeNodes();
  if (stop) throw new TemplateSyntaxError(stop.line);
  return { body, defines };
}
