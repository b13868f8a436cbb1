/** Stands for the output of an action in the middle of a value. */
export const TEMPLATED = '__templated__';

/** A place where an action would have written something that only Helm knows. */
export interface Hole {
  line: number;
  /** For an action on a line of its own, the indentation of what it writes. */
  indent?: number;
}

export interface Stripped {
  /** Plain YAML, with every line where it was. */
  text: string;
  holes: Hole[];
  /** The first and last line of each part that is written only under a condition. */
  branches: [number, number][];
}

interface Block {
  line: number;
  condition: string;
  dropped: boolean;
}

/** The text of each action and what lies between them. Braces inside an action's strings do not end it. */
function* tokens(text: string): Generator<{ text: string; action?: string }> {
  const insideAction = /\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"|`[^`]*`|\}\}/g;
  let at = 0;
  for (let open = text.indexOf('{{'); open !== -1; open = text.indexOf('{{', at)) {
    insideAction.lastIndex = open;
    let token = insideAction.exec(text);
    while (token && token[0] !== '}}') token = insideAction.exec(text);
    if (!token) break;
    yield { text: text.slice(at, open) };
    at = insideAction.lastIndex;
    yield {
      text: text.slice(open, at),
      action: text
        .slice(open + 2, at - 2)
        .replace(/^-\s|\s-$/g, '')
        .trim(),
    };
  }
  yield { text: text.slice(at) };
}

/** A branch for clusters that lack a feature is not the one that people install today. */
const isForOldClusters = (condition: string): boolean =>
  /^\(?\s*(?:not\s+\(?\s*\$?\.Capabilities|semverCompare\s+"<)/.test(condition);

/** Follows a control action, and answers false for an action that writes something. */
function control(blocks: Block[], action: string, line: number, branches: Stripped['branches']): boolean {
  const [, keyword, condition = ''] = /^(if|with|range|define|block|else|end)\b\s*(.*)/s.exec(action) ?? [];
  const open = blocks.at(-1);
  if (keyword === 'end' && open) branches.push([open.line, line]);
  if (keyword === 'end') blocks.pop();
  else if (keyword === 'else') {
    if (open) Object.assign(open, { dropped: !isForOldClusters(open.condition), condition: '' });
  } else if (keyword) blocks.push({ line, condition, dropped: keyword === 'define' || isForOldClusters(condition) });
  return keyword !== undefined || /^(?:\/\*|\$\w*\s*:?=|$)/.test(action);
}

const EMPTY_VALUE = /(?::|^\s*-)\s+$/;

/**
 * Takes the Helm actions out of a template without a chart to render it with: of each condition the first branch is
 * kept, a string literal is written out, and any other output becomes a hole.
 */
export function stripActions(source: string): Stripped {
  const lines: string[] = [''];
  const holes: Hole[] = [];
  const blocks: Block[] = [];
  const branches: Stripped['branches'] = [];
  const write = (text: string): void => {
    const dropped = blocks.some((block) => block.dropped);
    text.split('\n').forEach((piece, i) => {
      if (i > 0) lines.push('');
      if (!dropped) lines[lines.length - 1] += piece;
    });
  };
  for (const { text, action } of tokens(source)) {
    const literal = action && /^(?:"([^"\\]*)"|`([^`]*)`)$/.exec(action);
    if (action === undefined || literal) {
      write(literal ? (literal[1] ?? literal[2] ?? '') : text);
      continue;
    }
    if (!control(blocks, action, lines.length, branches) && !blocks.some((block) => block.dropped)) {
      const before = lines.at(-1) ?? '';
      const indent = /\bn?indent\s+(\d+)/.exec(action)?.[1];
      const alone = before.trim() === '';
      holes.push({ line: lines.length, indent: alone ? Number(indent ?? before.length) : undefined });
      if (!alone && !(indent && EMPTY_VALUE.test(before))) write(TEMPLATED);
    }
    write(text.replace(/[^\n]/g, ''));
  }
  return { text: lines.join('\n'), holes, branches };
}
