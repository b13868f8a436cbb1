import { posix } from 'node:path';
import { code } from '../base/prose';
import { isTemplatePath } from '../crd/read';
import { type Before, type Copy, eligibleCopies } from './eligible';
import type { Moment } from './moment';
import { isAside, isBase, isRepackaged, unstableChannel } from './places';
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

/** What counts against a copy, the weightiest first, each with the words for a copy that loses by it. */
const DRAWBACKS: [(copy: Candidate) => boolean | number, ((copy: Candidate) => string)?][] = [
  [(copy) => copy.legacy, () => 'Written as apiextensions v1beta1'],
  [(copy) => unstableChannel(copy.place) !== undefined, () => 'Not the stable channel'],
  [(copy) => copy.stale !== undefined, (copy) => `Stale, as it is from release ${code(copy.stale ?? '')}`],
  [
    (copy) => copy.besideStale !== undefined,
    (copy) => `Stale, as its folder is from release ${code(copy.besideStale ?? '')}`,
  ],
  [(copy) => isAside(copy.place) || isJson(copy), () => 'A side copy'],
  [(copy) => !isRenderedBundle(copy), (copy) => (isTemplate(copy) ? 'A template' : 'Not the rendered bundle')],
  [isTemplate, () => 'A template'],
  [(copy) => copy.linked, () => 'A link'],
  [(copy) => !copy.chosenBefore],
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

function whyItLost(loser: Candidate, winner: Candidate): string {
  const words = DRAWBACKS.find(([drawback]) => drawback(loser) !== drawback(winner))?.[1]?.(loser) ?? 'An equal copy';
  return `${words}: ${code(winner.file)} counts instead.`;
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
  const setOf = ({ file, bundle }: Copy): string => (bundle ? file : posix.dirname(file));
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
  // One script renders a folder of copies, and often only one of them holds the image that dates them all.
  for (const candidates of byName.values())
    for (const dated of candidates.filter(({ stale, bundle }) => stale && bundle))
      for (const copy of candidates)
        if (copy.releases.length === 0 && copy.file.startsWith(`${posix.dirname(dated.file)}/`))
          copy.besideStale = dated.stale;
  return byName;
}

export interface Choice {
  /** One for each name. */
  chosen: Copy[];
  /** Every copy that could have been chosen. */
  eligible: Copy[];
  /** Why each file from which nothing was chosen was passed over. */
  passedOver: Map<string, string>;
  /** The files whose copies lost only for how they are packaged. */
  spares: Set<string>;
}

/** Takes, of each definition, the copy that people install. `before` maps names to the files chosen a release earlier. */
export function chooseCopies(all: Copy[], moment: Moment, before: Before, lenient = false): Choice {
  const { copies, reasons } = eligibleCopies(all, moment, before, lenient);
  const passedOver = new Map([...reasons].map(([copy, reason]) => [copy.file, reason]));
  const winners: Candidate[] = [];
  const outdated = new Set<string>();
  const spares = new Set<string>();
  for (const candidates of candidatesByName(copies, moment, before).values()) {
    const [winner, ...losers] = candidates.sort(compareCandidates);
    if (!winner) continue;
    winners.push(winner);
    for (const loser of losers) {
      passedOver.set(loser.file, whyItLost(loser, winner));
      if (isSpare(loser, winner)) spares.add(loser.file);
      // A chart's `appVersion` is too often a placeholder to take anything for removed by it alone.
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
  return { chosen, eligible: copies, passedOver, spares };
}
