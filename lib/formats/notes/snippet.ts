import type { Json } from '../../base/json';
import { type FieldPath, parsePath } from '../../crd/path';
import { toYaml } from '../../crd/yaml';
import type { Finding } from '../../rules/finding';

const ELIDED = '…';
/** A longer snippet hides the edit that it is meant to show. */
const MOST_LINES = 14;

const nest = (path: FieldPath, value: Json): Json =>
  path.reduceRight<Json>((inner, step) => {
    if (typeof step === 'string') return { [step]: inner };
    return step.each === 'item' ? [inner] : { '<key>': inner };
  }, value);

const yamlLines = (path: string, value: Json): string[] =>
  toYaml(nest(parsePath(path), value))
    .trimEnd()
    .split('\n');

/** The lines that both sides start with are context, and the rest is the edit. */
function lineDiff(before: readonly string[], after: readonly string[]): string {
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) shared++;
  return [
    ...before.slice(0, shared).map((line) => ` ${line}`),
    ...before.slice(shared).map((line) => `-${line}`),
    ...after.slice(shared).map((line) => `+${line}`),
  ].join('\n');
}

/** How a manifest reads before and after the edit that a finding asks for, as a diff. */
export function snippetOf({ path, movedTo, example }: Finding): string | undefined {
  if (path === null) return undefined;
  if (movedTo) return lineDiff(yamlLines(path, ELIDED), yamlLines(movedTo, ELIDED));
  if (example?.after === undefined) return undefined;
  const after = yamlLines(path, example.after);
  const parents = yamlLines(path, ELIDED).slice(0, -1);
  const diff = lineDiff(example.before === undefined ? parents : yamlLines(path, example.before), after);
  return diff.split('\n').length <= MOST_LINES ? diff : undefined;
}
