import { appendStep, formatPath, parsePath } from '../../crd/path';
import { countChanges } from '../../report/changes';
import { type Finding, isLoud, type Successor, type Summary } from '../../rules/finding';
import { impactOf } from '../../rules/harm';

/** A schema's findings, looked up by the path of a row. */
export interface Marks {
  at: Map<string, Finding[]>;
  /** Counts the changes at a path and under it. */
  within: Map<string, Summary>;
  /** Where a field's values most likely go. */
  departures: Map<string, Successor>;
  /** The moves that end at a path. */
  arrivals: Map<string, Successor[]>;
  /** The paths that lead to a finding or to either end of a move. */
  marked: Set<string>;
  /** Those of `marked` that start open. Undefined where there are so few that all do. */
  notable?: Set<string>;
  /** The paths that lead to nothing but new wording, where there are so many that they would hide the rest. */
  reworded: Set<string>;
}

/** The root's path in a URL, where an empty value would be lost. */
export const ROOT = '.';

/** Up to this many findings, the tree opens the way to all of them. */
const FEW_FINDINGS = 25;

/** The row that a path from a URL names. List indexes are allowed in it. */
export const rowOf = (path: string | undefined): string | undefined => path && formatPath(parsePath(path));

export const totalOf = (summary: Summary): number => Object.values(summary).reduce((sum, count) => sum + count);

/** The formatted paths from the root ('') down to `path` itself. */
export function lineageOf(path: string): string[] {
  const lineage = [''];
  for (const step of parsePath(path)) lineage.push(appendStep(lineage.at(-1) ?? '', step));
  return lineage;
}

/** Whether it is a break or a caution that somebody is likely to meet. */
export const isPressing = (finding: Finding): boolean =>
  isLoud(finding) && (!finding.harm || Boolean(finding.samples) || impactOf(finding.harm) !== 'low');

const movesOf = ({ successors = [] }: Finding): Successor[] =>
  successors.filter(({ from, to, crd }) => crd || from !== to);

function pathsTo(findings: readonly Finding[]): Set<string> {
  const ends = (finding: Finding): string[] =>
    movesOf(finding).flatMap(({ from, to, crd }) => (crd ? from : [from, to]));
  return new Set(findings.flatMap((finding) => [finding.path ?? '', ...ends(finding)]).flatMap(lineageOf));
}

/** In a crowded tree, the way to the worst findings on fields. */
function notablePaths(findings: readonly Finding[]): Set<string> | undefined {
  if (findings.length <= FEW_FINDINGS) return undefined;
  const onFields = findings.filter(({ path }) => path);
  const isSafe = ({ severity }: Finding): boolean => severity === 'safe';
  const worst = [isPressing, isLoud, isSafe].map((test) => onFields.filter(test)).find(({ length }) => length);
  return pathsTo(worst ?? onFields);
}

function rewordedPaths(findings: readonly Finding[]): Set<string> {
  const others = findings.filter(({ severity }) => severity !== 'docs');
  if (!others.some(({ path }) => path) || findings.length - others.length <= FEW_FINDINGS) return new Set();
  const kept = pathsTo(others);
  return new Set([...pathsTo(findings)].filter((path) => !kept.has(path)));
}

function append<T>(map: Map<string, T[]>, path: string, item: T): void {
  if (!map.get(path)?.push(item)) map.set(path, [item]);
}

/** A finding that concerns no field, or one that `exists` does not know, goes to the root. */
export function markFindings(findings: readonly Finding[], exists: (path: string) => boolean = () => true): Marks {
  const [at, under] = [new Map<string, Finding[]>(), new Map<string, Finding[]>()];
  const departures: Marks['departures'] = new Map();
  const arrivals: Marks['arrivals'] = new Map();
  for (const finding of findings) {
    const place = finding.path && exists(finding.path) ? finding.path : '';
    append(at, place, finding);
    for (const path of lineageOf(place)) append(under, path, finding);
    for (const move of movesOf(finding)) {
      if (departures.has(move.from)) continue;
      departures.set(move.from, move);
      if (!move.crd) append(arrivals, move.to, move);
    }
  }
  const within = new Map(Array.from(under, ([path, found]) => [path, countChanges(found)]));
  return {
    at,
    within,
    departures,
    arrivals,
    marked: pathsTo(findings),
    notable: notablePaths(findings),
    reworded: rewordedPaths(findings),
  };
}
