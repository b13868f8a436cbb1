import { statSync } from 'node:fs';
import pLimit from 'p-limit';
import type { Kubernetes } from '../admission/kubernetes';
import { isUserError, UserError } from '../base/error';
import { groupBy } from '../base/group';
import { toJson } from '../base/json';
import { LIMITS } from '../base/limits';
import { withoutCredentials } from '../base/remote';
import { type Compared, judgeMove, type Occasion, settle, verdictOf } from '../gitops/judge';
import { movedPins, type PinMove, pinsIn } from '../gitops/moves';
import { Tree } from '../gitops/tree';
import type { Review, ReviewedUpgrade, UnresolvedPin } from '../gitops/types';
import type { Config } from '../report/config/types';
import { type Files, textOf } from '../snapshot/files';
import { mayHoldPins } from '../snapshot/places';
import { readChange } from '../sources/git/change';
import { repositoryRoot } from '../sources/git/repository';
import { openServices, type Services } from './context';
import { compareMove } from './review-releases';

export interface ReviewRequest {
  /** A folder of the GitOps repository. */
  folder: string;
  base: string;
  /** Without it, the working tree. */
  head?: string;
  config: Config;
  kubernetes?: Kubernetes;
  proofs?: boolean;
  onPin?: (name: string) => void;
  services?: Services;
}

const PINS_AT_ONCE = 4;
const FILES_AT_ONCE = 64;

async function treeOf(files: Files): Promise<Tree> {
  const paths = files.paths.filter(mayHoldPins);
  if (paths.length > LIMITS.files)
    throw new UserError(`The repository has more YAML and JSON files than the limit of ${LIMITS.files}.`);
  const limit = pLimit(FILES_AT_ONCE);
  const texts = await Promise.all(paths.map((path) => limit(textOf, files, path)));
  return new Tree(new Map(paths.flatMap((path, i) => (texts[i] === undefined ? [] : [[path, texts[i]]]))));
}

/** A changed file that the managers wanted and could not parse may hold a pin that moved. */
function unreadablePins({ base, head }: Occasion): UnresolvedPin[] {
  const changed = [...head.problems, ...base.problems].filter(
    ({ file }) => head.texts.has(file) && base.texts.get(file) !== head.texts.get(file),
  );
  return [...groupBy(changed, ({ file }) => file)].map(([file, [{ line = 1, message }]]) => ({
    file,
    line,
    name: file,
    reason: `The file may hold a pin, and could not be read${head.problems.some((one) => one.file === file) ? '' : ' before the change'}. ${message}`,
  }));
}

/** Values change all the time. Where the chart cannot be had, only a change near CRDs is worth failing a review for. */
const touchesCrds = ({ old, next }: PinMove): boolean => {
  const [before, after] = [old, next].map(({ values }) =>
    toJson(values?.given).match(/"\w*crd\w*":(?:\{.*?\}|[^,}]*)/gi),
  );
  return toJson(before) !== toJson(after);
};

/** Finds each pin that a change to a GitOps repository moves, and judges the upgrade. */
export async function review(request: ReviewRequest): Promise<Review> {
  const { folder, config, kubernetes, proofs = false } = request;
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(
      `There is no folder ${withoutCredentials(folder)}. Give a checkout of the GitOps repository.`,
      'not-found',
    );
  const services = request.services ?? (await openServices());
  const { root } = await repositoryRoot(folder);
  const address = { kind: 'folder', source: root, location: root } as const;
  const change = await readChange(address, services, [request.base, request.head], treeOf);
  const occasion = { base: change.before, head: change.after, config, kubernetes };
  const moves = movedPins(pinsIn(change.before), pinsIn(change.after));
  const unresolved = unreadablePins(occasion);

  async function attempt(move: PinMove): Promise<[ReviewedUpgrade, Compared][]> {
    const { file, line, name } = move.next;
    request.onPin?.(name);
    try {
      const compared = await compareMove(services, move, { proofs, kubernetes, renames: config.renames });
      return move.onlyValues && compared.report.findings.length === 0
        ? []
        : [[await judgeMove(move, compared, occasion), compared]];
    } catch (error) {
      if (!isUserError(error)) throw error;
      if (!move.onlyValues || touchesCrds(move))
        unresolved.push({ file, line, name, reason: withoutCredentials(error.message) });
      return [];
    }
  }

  const limit = pLimit(PINS_AT_ONCE);
  const upgrades = await settle((await Promise.all(moves.map((move) => limit(attempt, move)))).flat(), occasion);
  unresolved.sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
  const verdict = verdictOf(upgrades, unresolved);
  return { schemaVersion: 1, base: request.base, head: change.head, verdict, upgrades, unresolved };
}
