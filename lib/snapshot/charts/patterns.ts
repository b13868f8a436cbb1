import { compilePattern } from '../../admission/pattern';
import type { ChartLine } from '../../crd/chart';

const WILDCARDS: Record<string, string> = { '**': '.*', '*': '[^/]*', '?': '[^/]', '{': '(?:', '}': ')' };

/** The globs of `.Files.Glob` and `.helmignore`. Unlike in ours, `**` crosses folders wherever it stands. */
export function helmGlob(glob: string): (path: string) => boolean {
  let depth = 0;
  const pattern = glob.replace(/\*\*|\[[^\]]+\]|\\.|[^\w/]/gu, (token) => {
    depth += Number(token === '{') - Number(token === '}');
    if (token === ',' && depth > 0) return '|';
    if (token.length > 2) return token.replace(/^\[!/, '[^');
    return WILDCARDS[token] ?? `\\x{${(token.replace(/^\\(?=.)/, '').codePointAt(0) ?? 0).toString(16)}}`;
  });
  return compilePattern(`^${pattern}$`) ?? (() => false);
}

/** Gives the line of a `.helmignore` that keeps a file out of its chart. Paths start at the chart's folder. */
export function helmIgnore(file: string, text: string): (path: string) => ChartLine | undefined {
  const rules = text.split('\n').flatMap((written, index) => {
    const action = written.trim();
    if (action === '' || action.startsWith('#')) return [];
    const glob = action.replace(/^!|\/$/g, '');
    const test = helmGlob(glob.replace(/^\//, ''));
    const matches = (steps: string[], isFolder: boolean): boolean =>
      (isFolder || !action.endsWith('/')) && test(glob.includes('/') ? steps.join('/') : (steps.at(-1) ?? ''));
    return [{ at: { file, line: index + 1, action }, matches, negated: action.startsWith('!') }];
  });
  return (path) => {
    const steps = path.split('/');
    // Unlike git, Helm takes `!pattern` to ignore everything that does not match.
    return rules.find(({ matches, negated }) =>
      steps.some((_, i) => matches(steps.slice(0, i + 1), i < steps.length - 1) !== negated),
    )?.at;
  };
}
