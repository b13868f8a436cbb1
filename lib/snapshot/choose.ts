import { dirname } from 'pathe';
import { isTemplatePath } from '../crd/read';
import type { SnapshotContext } from './context';
import { type Before, type Copy, eligibleCopies } from './eligible';
import type { Moment } from './moment';
import { isAside, isBase, isRepackaged, unstableChannel } from './places';
import type { Drawback, PassedOver } from './reasons';
import { parseVersion } from './version';

interface Candidate extends Copy {
  /** The older release that it names. */
  stale?: string;
  /** The older release that a bundle in or above its folder names. */
  besideStale?: string;
  chosenBefore: boolean;
  /** How many definitions its bundle, or else its folder, holds. */
  setSize: number;
}

const isTemplate = (copy: Copy): boolean => Boolean(copy.templated) || isTemplatePath(copy.place);
const isJson = ({ file }: Copy): boolean => /\.json$/i.test(file);

export const isRenderedBundle = (copy: Copy): boolean => copy.bundle && !isTemplate(copy) && !isBase(copy.file);

const isNewChoice = (copy: Candidate): boolean => !copy.chosenBefore;

/** What counts against a copy, the weightiest first, each with the reason to give for a copy that loses by it. */
const DRAWBACKS: [(copy: Candidate) => boolean | number, ((copy: Candidate) => Drawback)?][] = [
  [(copy) => copy.legacy, () => ({ kind: 'legacy' })],
  [(copy) => -(copy.turn ?? 0), () => ({ kind: 'replaced' })],
  [(copy) => unstableChannel(copy.place) !== undefined, () => ({ kind: 'unstable' })],
  [(copy) => copy.stale !== undefined, ({ stale = '' }) => ({ kind: 'stale', release: stale })],
  [
    (copy) => copy.besideStale !== undefined,
    ({ besideStale = '' }) => ({ kind: 'beside-stale', release: besideStale }),
  ],
  [(copy) => isAside(copy.place) || isJson(copy), () => ({ kind: 'side-copy' })],
  [(copy) => !isRenderedBundle(copy), (copy) => ({ kind: isTemplate(copy) ? 'template' : 'not-rendered' })],
  [isTemplate, () => ({ kind: 'template' })],
  [(copy) => copy.linked, () => ({ kind: 'link' })],
  [isNewChoice],
  [isJson],
  [(copy) => isRepackaged(copy.place)],
  [(copy) => -copy.setSize],
  [(copy) => copy.releases.length === 0],
  [(copy) => !/(?:install|bundle|all-in-one|crds?)\.\w+$/.test(copy.file)],
  [(copy) => copy.file.split('/').length],
  [(copy) => copy.file.length],
];

function compareCandidates(a: Candidate, b: Candidate): number {
  for (const [drawback] of DRAWBACKS) {
    const difference = Number(drawback(a)) - Number(drawback(b));
    if (difference) return difference;
  }
  return Number(a.file > b.file) - Number(a.file < b.file);
}

const WEIGHTIER = DRAWBACKS.slice(
  0,
  DRAWBACKS.findIndex(([weigh]) => weigh === isNewChoice),
);

/** Whether nothing tells two copies apart that weighs more than the previous release's choice. */
const isTie = (a: Candidate, b: Candidate): boolean => WEIGHTIER.every(([weigh]) => weigh(a) === weigh(b));

function whyItLost(loser: Candidate, winner: Candidate): PassedOver {
  const drawback = DRAWBACKS.find(([weigh]) => weigh(loser) !== weigh(winner))?.[1]?.(loser);
  return { ...(drawback ?? { kind: 'equal' }), winner: winner.file };
}

const isSpare = (loser: Candidate, winner: Candidate): boolean =>
  loser.legacy === winner.legacy &&
  !isAside(loser.place) &&
  Boolean(unstableChannel(loser.place)) === Boolean(unstableChannel(winner.place));

/** The older release that a copy names, unless it names a current one too. */
function olderReleaseOf({ releases, appVersion }: Copy, { isOlder }: Moment): string | undefined {
  const named = [...releases, ...(appVersion ? [appVersion] : [])].filter(parseVersion);
  return named.every((name) => isOlder(parseVersion(name)?.numbers ?? [])) ? named[0] : undefined;
}

function candidatesByName(copies: Copy[], moment: Moment, before: Before): Map<string, Candidate[]> {
  const setOf = ({ file, bundle }: Copy): string => (bundle ? file : dirname(file));
  const sizes = new Map<string, number>();
  for (const set of copies.map(setOf)) sizes.set(set, (sizes.get(set) ?? 0) + 1);
  const byName = new Map<string, Candidate[]>();
  for (const copy of copies) {
    const candidate = {
      ...copy,
      stale: olderReleaseOf(copy, moment),
      chosenBefore: before.get(copy.name) === copy.file,
      setSize: sizes.get(setOf(copy)) ?? 0,
    };
    byName.set(copy.name, [...(byName.get(copy.name) ?? []), candidate]);
  }
  // A folder of copies is rendered in one go, so undated copies are as stale as the dated bundle beside them.
  for (const candidates of byName.values())
    for (const dated of candidates.filter(({ stale, bundle }) => stale && bundle))
      for (const copy of candidates)
        if (copy.releases.length === 0 && copy.file.startsWith(`${dirname(dated.file)}/`))
          copy.besideStale = dated.stale;
  return byName;
}

export interface Choice {
  /** One for each name. */
  chosen: Copy[];
  /** Every copy that could have been chosen. */
  eligible: Copy[];
  /** Why each file from which nothing was chosen was passed over. */
  passedOver: Map<string, PassedOver>;
  /** The files whose copies lost only for how they are packaged. */
  spares: Set<string>;
  /** The copies that would have won, had the previous release chosen them. */
  rivals: Copy[];
}

/** Takes, of each definition, the copy that people install. */
export function chooseCopies(all: Copy[], context: SnapshotContext): Choice {
  const before = new Map(context.precedent.definitions.map(({ name, file }) => [name, file]));
  const { copies, reasons } = eligibleCopies(all, context, before);
  const passedOver = new Map<string, PassedOver>([...reasons].map(([copy, reason]) => [copy.file, reason]));
  const winners: Candidate[] = [];
  const outdated = new Set<string>();
  const spares = new Set<string>();
  const rivals: Copy[] = [];
  for (const candidates of candidatesByName(copies, context.moment, before).values()) {
    const [winner, ...losers] = candidates.sort(compareCandidates);
    if (!winner) continue;
    winners.push(winner);
    for (const loser of losers) {
      passedOver.set(loser.file, whyItLost(loser, winner));
      if (loser.file !== winner.file && isTie(loser, winner)) rivals.push(loser);
      if (isSpare(loser, winner)) spares.add(loser.file);
      // Only labels and images make a file outdated: a chart's `appVersion` is too often a placeholder.
      if (
        loser.stale &&
        loser.releases.length &&
        !winner.stale &&
        unstableChannel(loser.place) === unstableChannel(winner.place)
      )
        outdated.add(loser.file);
    }
  }
  // What is left only in an outdated bundle has been removed.
  const chosen = winners.filter((copy) => !(copy.stale && outdated.has(copy.file)));
  for (const { file } of chosen) passedOver.delete(file);
  return { chosen, eligible: copies, passedOver, spares, rivals };
}
