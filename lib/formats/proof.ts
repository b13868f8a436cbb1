import { isObject, type Json, type JsonObject, own } from '../base/json';
import type { ValuePath } from '../crd/path';
import { toYaml } from '../crd/yaml';
import type { Proof } from '../rules/finding';

export interface ProofText {
  /** The manifest, followed for a refused update by the edited one. */
  yaml: string;
  /** The line of `yaml`, from 1, that holds the offending value. */
  markedLine: number;
  /** For a POSIX shell. It makes the API server show the effect. */
  command: string;
}

const lineCount = (yaml: string): number => yaml.split('\n').length - 1;

/** `value` up to the place `path`, and no further, so that its YAML ends on that place's line. */
function cutAt(value: Json | undefined, [step, ...rest]: ValuePath): Json {
  if (Array.isArray(value) && typeof step === 'number' && step < value.length)
    return [...value.slice(0, step), cutAt(value[step], rest)];
  if (!isObject(value) || typeof step !== 'string' || !Object.hasOwn(value, step)) return null;
  const before = Object.entries(value).slice(0, Object.keys(value).indexOf(step));
  return Object.fromEntries([...before, [step, cutAt(own(value, step), rest)]]);
}

/** The delimiter is quoted, so the shell expands nothing, and no line of the manifest can end the text early. */
function kubectlApply(manifest: JsonObject, flags: string): string {
  const yaml = toYaml(manifest);
  let delimiter = 'EOF';
  while (yaml.includes(delimiter)) delimiter += '_';
  return `kubectl apply ${flags} - <<'${delimiter}'\n${yaml}${delimiter}`;
}

export function proofYaml({ manifest, update, at, effect }: Proof): ProofText {
  const offender = update ?? manifest;
  const lead = update ? `${toYaml(manifest)}---\n` : '';
  // Strict validation, kubectl's default, would refuse the unknown field that other clients lose in silence.
  const dryRun = kubectlApply(offender, `--dry-run=server${effect === 'pruned' ? ' --validate=warn -o yaml' : ''} -f`);
  return {
    yaml: lead + toYaml(offender),
    markedLine: lineCount(lead + toYaml(cutAt(offender, at))),
    command: update
      ? `# An update needs a stored object, so this creates one.\n${kubectlApply(manifest, '-f')}\n${dryRun}`
      : dryRun,
  };
}

export const PROOF_EFFECTS: Record<Proof['effect'], string> = {
  pruned: 'The old release keeps all of this manifest, and the new one drops a value from it',
  rejected: 'The old release accepts this manifest, and the new one rejects it',
  'update-refused': 'The old release allows this update, and the new one refuses it',
};

/** The proof's YAML with a comment on the offending line. */
export function markedProof(proof: Proof): string {
  const { yaml, markedLine } = proofYaml(proof);
  const mark = ` # <- ${proof.effect.replace('update-', '')}`;
  return yaml
    .split('\n')
    .map((line, index) => (index + 1 === markedLine ? line + mark : line))
    .join('\n');
}
