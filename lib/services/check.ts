import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { Kubernetes } from '../admission/kubernetes';
import { UserError } from '../base/error';
import { installedDefinition, type Problem, type Snapshot } from '../crd/snapshot';
import { type CheckBasis, openCheck } from '../history/check';
import type { Progress } from '../history/job';
import type { Globs } from '../history/types';
import type { CheckOutcome, CheckReport, FixOutcome } from '../migrate/types';
import type { Config } from '../report/config/types';
import { type InputFile, readInputs, writeChanged } from './check-files';
import { requireDefinitions } from './side';
import { openSide, openSides } from './sides';

export interface CheckRequest {
  /** Files, folders, or `-` for standard input. */
  paths: string[];
  /** A git ref of a repository, or a file, folder, archive or address of definitions. */
  target: { repo: string; to: string } | { crds: string };
  /** What is installed today: a ref of the same repository, or another file or folder. */
  from?: string;
  globs?: Globs;
  kubernetes?: Kubernetes;
  config: Config;
  fix?: boolean;
  write?: boolean;
  /** With `fix`: the API version to migrate to, as `v1` or `example.com/v1`. */
  apiVersion?: string;
  onProgress?: (progress: Progress) => void;
}

/** What the manifests are held against, and what to call it. */
export interface CheckInputs extends Pick<CheckReport, 'from' | 'to'> {
  basis: CheckBasis;
}

async function inputsOfPaths(crds: string, { from, globs, config }: CheckRequest): Promise<CheckInputs> {
  if (from === undefined) {
    const { label, snapshot } = await openSide(crds, { globs });
    return { from: null, to: label, basis: { to: snapshot } };
  }
  const { old, next, compare } = await openSides(from, crds, { globs });
  const report = await compare({ proofs: false, renames: config.renames });
  return {
    from: old.label,
    to: next.label,
    basis: { to: requireDefinitions(next).snapshot, from: old.snapshot, report },
  };
}

/** A folder also holds templates and settings. One that cannot be read matters only if it names one of the groups. */
function relevantProblems(problems: Problem[], inputs: readonly InputFile[], { definitions }: Snapshot): Problem[] {
  if (problems.length === 0) return problems;
  const groups = [...new Set(definitions.map((definition) => installedDefinition(definition).group))];
  const unrelated = inputs.filter(({ found, text }) => found && !groups.some((group) => text.includes(group)));
  const files = new Set(unrelated.map(({ file }) => file));
  return problems.filter(({ file }) => !files.has(file));
}

async function deliver(
  inputs: readonly InputFile[],
  { files, applied, manual, check }: FixOutcome,
  write: boolean,
): Promise<CheckOutcome & Pick<CheckReport, 'fix'>> {
  const changed = inputs.flatMap((input, index): [InputFile, string][] => {
    const text = files[index]?.text ?? input.text;
    return text === input.text ? [] : [[input, text]];
  });
  const patches = changed.map(([{ file, text: original }, text]) =>
    createTwoFilesPatch(file, file, original, text, undefined, undefined, {
      context: 3,
      headerOptions: FILE_HEADERS_ONLY,
    }),
  );
  if (write) await writeChanged(changed);
  const written = write ? changed.map(([{ file }]) => file) : [];
  return { ...check, fix: { applied, manual, diff: patches.join(''), written } };
}

/** Checks manifests against a release or a set of definitions, and migrates them if asked to. */
export async function check(request: CheckRequest): Promise<CheckReport> {
  const { paths, target, config, fix, apiVersion, write = false } = request;
  const inputs = await readInputs(paths);
  const { from, to, basis } =
    'crds' in target
      ? await inputsOfPaths(target.crds, request)
      : await (await import('./check-releases')).inputsOfRefs(target, request);
  const opened = await openCheck(inputs, { ...basis, renames: config.renames, kubernetes: request.kubernetes });
  // An empty pipe is what a failed `helm template` leaves. An empty List is a real answer.
  if (!opened.hasContent && !inputs.some(({ text }) => /\bitems\b/.test(text)))
    throw new UserError(
      `No manifests were found in ${paths.map((path) => (path === '-' ? 'standard input' : path)).join(', ')}. A manifest is a YAML or JSON document with an apiVersion and a kind.`,
      'not-found',
    );

  const outcome = fix ? await deliver(inputs, opened.fix(apiVersion), write) : opened.outcome();
  return {
    schemaVersion: 1,
    from,
    to,
    ...outcome,
    // A kind whose definition cannot be read would otherwise pass as somebody else's.
    problems: [...('crds' in target ? basis.to.problems : []), ...relevantProblems(outcome.problems, inputs, basis.to)],
    warnings: relevantProblems(outcome.warnings, inputs, basis.to),
    highestRelease: fix ? undefined : await opened.highestRelease(),
  };
}
