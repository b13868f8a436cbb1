import { isScalar, visit, type YAMLMap } from 'yaml';
import { code } from '../base/prose';
import type { ParseError } from '../crd/yaml';
import type { ParsedNodes } from '../crd/yaml-nodes';

interface Repeat {
  key: string;
  line: number;
  earlier: number;
}

function repeatsIn(map: YAMLMap, lineAt: (offset: number) => number): Repeat[] {
  const seen = new Map<string, number>();
  return map.items.flatMap(({ key: node }) => {
    if (!isScalar(node) || node.source === '<<') return [];
    const [key, line] = [String(node.value), lineAt(node.range?.[0] ?? 0)];
    const earlier = seen.get(key);
    seen.set(key, line);
    return earlier === undefined ? [] : { key, line, earlier };
  });
}

/**
 * Of a key that is given twice, kubectl sends only the last value. That is a warning, unless a whole manifest is lost
 * to it: then that one was never checked, which is a problem.
 */
export function repeatedKeys(
  { documents: [document], lines }: ParsedNodes,
  firstLine: number,
): { problems: ParseError[]; warnings: ParseError[] } {
  const problems: ParseError[] = [];
  const warnings: ParseError[] = [];
  visit(document ?? null, {
    Map(_, map) {
      const repeats = repeatsIn(map, (offset) => firstLine - 1 + lines.linePos(offset).line);
      const pasted = map === document?.contents && repeats.some(({ key }) => key === 'kind');
      for (const { key, line, earlier } of repeats) {
        const duplicate = `Duplicate key ${code(key)}: line ${earlier} has it too`;
        if (!pasted) warnings.push({ line, message: `${duplicate}, and only the last value counts. Keep one.` });
        else if (key === repeats[0]?.key)
          problems.push({
            line,
            message: `${duplicate}. Two manifests run together here, so the first is lost and was not checked. Put ${code('---')} above this line.`,
          });
      }
    },
  });
  return { problems, warnings };
}
