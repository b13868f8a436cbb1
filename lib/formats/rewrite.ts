import type { JsonObject } from '../base/json';
import { code } from '../base/prose';
import { toYaml } from '../crd/yaml';
import type { Rewrite } from '../rules/finding';

/** The object in which a field is left out stays as a bare key, so that it lines up with the other side. */
function yamlLines(excerpt: JsonObject, other: JsonObject): string[] {
  const [own, others] = [excerpt, other].map((value) => toYaml(value).trimEnd().split('\n')) as [string[], string[]];
  const bare = own.at(-1)?.replace(/ ?\{\}$/, '') ?? '';
  if (/^\s*-?$/.test(bare)) return own.slice(0, -1);
  return own.with(-1, bare).every((line, index) => line === others[index]) ? own.with(-1, bare) : own;
}

const sharedStart = (a: readonly string[], b: readonly string[]): number => {
  const first = a.findIndex((line, index) => line !== b[index]);
  return first < 0 ? a.length : first;
};

/** A rewrite as a unified diff of YAML. Undefined where only the old form is known. */
export function rewriteDiff({ before, after, kinds }: Rewrite): string | undefined {
  if (!after) return undefined;
  const [old, next] = [yamlLines(before, after), yamlLines(after, before)];
  const marked = (mark: string, lines: readonly string[]): string[] => lines.map((line) => mark + line);
  if (kinds) {
    const [from, to] = kinds.map((kind) => ` # ${kind.replace(/\s+/g, ' ')}`);
    return [from, ...marked('-', old), to, ...marked('+', next)].join('\n');
  }
  const start = sharedStart(old, next);
  // A line deeper down can read the same under another parent, so only top-level ones close the diff as context.
  const tail = (lines: readonly string[]): string[] => lines.slice(start).toReversed();
  const end = sharedStart(
    tail(old),
    tail(next).map((line) => (/^\w+: /.test(line) ? line : '')),
  );
  return [
    ...marked(' ', old.slice(0, start)),
    ...marked('-', old.slice(start, old.length - end)),
    ...marked('+', next.slice(start, next.length - end)),
    ...marked(' ', old.slice(old.length - end)),
  ].join('\n');
}

/** Prose: where the values of a rewrite come from, or why it has no new form. */
export function rewriteCaption({ beforeSample, afterSample, illustrative, namesNoKeys }: Rewrite): string | undefined {
  if (namesNoKeys)
    return "The new schema names no keys for it, and no sample shows any: see the project's documentation for what to write.";
  if (afterSample && afterSample.file === beforeSample?.file) return `As in ${code(afterSample.file)}.`;
  const sentences = [
    beforeSample && `The old form is from ${code(beforeSample.file)}.`,
    afterSample && `The new ${illustrative ? 'value is only an example,' : 'form is'} from ${code(afterSample.file)}.`,
    !afterSample && illustrative && 'The new value is only an example.',
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}
