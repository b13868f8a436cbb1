import { isWithin } from '../crd/path';
import type { Finding } from '../rules/finding';
import { nameFamilies } from './renames';
import { type Step, stepsThrough, UNDONE } from './steps';
import type { FindingBrief, History, Release } from './types';

const ARRIVALS = new Set(['field-added', 'version-added', 'crd-added']);
const REMOVALS = new Set(['field-removed', 'version-removed', 'crd-removed']);

const subjectOf = (rule: string): string | undefined => rule.split('-')[0];
const isHarmful = ({ severity }: FindingBrief): boolean => severity === 'breaking' || severity === 'caution';

/** The releases that an upgrade passes: the full ones, and the pre-releases of `high` if it is one itself. */
function releasesPassed(releases: Release[], low: number, high: number): Release[] {
  const last = releases[high];
  return releases
    .slice(low + 1, high + 1)
    .filter((release) => !release.prerelease || (last?.prerelease && release.previous === last.previous));
}

const placesOf = ({ path, movedTo }: FindingBrief): string[] =>
  path === null ? [''] : movedTo ? [path, movedTo] : [path];

/**
 * Of the steps that made this very change, those since it was last taken back. Harm dates from the first of them;
 * anything else is as it is since the last.
 */
function amongRepeats(finding: Finding, here: Step[], repeats: (step: Step) => boolean): Step | undefined {
  const end = here.findLastIndex(repeats);
  if (!isHarmful(finding) || end < 0) return here[end];
  const reverts = (step: Step): boolean =>
    step.rule === UNDONE ||
    ARRIVALS.has(step.rule) ||
    (!isHarmful(step) && step.severity !== 'docs' && subjectOf(step.rule) === subjectOf(finding.rule));
  const start = here.findLastIndex((step, index) => index < end && !repeats(step) && reverts(step));
  return here.find((step, index) => index > start && repeats(step));
}

/** The step that made this very change, among the steps at its place. */
function exactCause(finding: Finding, here: Step[]): Step | undefined {
  const asBad = (step: Step): boolean => step.severity === finding.severity;
  return (
    amongRepeats(finding, here, (step) => step.id === finding.id && asBad(step)) ??
    amongRepeats(finding, here, (step) => step.rule === finding.rule && asBad(step))
  );
}

/** The likeliest step, among those of its definition, behind a finding that no one release reported as such. */
function relatedCause(finding: Finding, steps: Step[], reversed: boolean): Step | undefined {
  const path = finding.path ?? '';
  const near = steps.filter(({ version }) => version === finding.version || version === null || !finding.version);
  const isHere = (step: Step): boolean => step.version === finding.version && placesOf(step).includes(path);
  const isAbove = (step: Step): boolean => placesOf(step).some((place) => isWithin(path, place));

  const wentWithParent =
    !reversed && REMOVALS.has(finding.rule) && near.findLast((step) => REMOVALS.has(step.rule) && isAbove(step));
  if (wentWithParent) return wentWithParent;

  // What came before the field last arrived says nothing about how it is now.
  const arrival = near.findLastIndex((step) => ARRIVALS.has(step.rule) && isAbove(step));
  const since = near.slice(Math.max(arrival, 0));
  const alike = since.filter((step) => (step.severity === 'docs') === (finding.severity === 'docs'));
  const asBad = reversed ? [] : alike.filter((step) => step.severity === finding.severity);
  return (
    asBad.find(isHere) ??
    alike.find((step) => isHere(step) && subjectOf(step.rule) === subjectOf(finding.rule)) ??
    alike.findLast(isHere) ??
    near[arrival] ??
    asBad.findLast(isAbove) ??
    alike.findLast((step) => step.path !== null && isAbove(step)) ??
    alike.find((step) => isWithin(step.path ?? '', path)) ??
    since.findLast(isAbove) ??
    alike.at(-1) ??
    steps.at(-1)
  );
}

function indexBy(steps: Step[], keysOf: (step: Step) => string[]): Map<string, Step[]> {
  const index = new Map<string, Step[]>();
  for (const step of steps) for (const key of keysOf(step)) if (!index.get(key)?.push(step)) index.set(key, [step]);
  return index;
}

/**
 * Gives each finding the release that brought it. `from` and `to` are tags of the history's releases. Going down,
 * it is the release whose change the downgrade takes back.
 */
export async function attributeSince(
  history: History,
  from: string,
  to: string,
  findings: Finding[],
): Promise<Finding[]> {
  const { releases } = history;
  const fromIndex = releases.findIndex(({ tag }) => tag === from);
  const toIndex = releases.findIndex(({ tag }) => tag === to);
  const start = releases[Math.min(fromIndex, toIndex)];
  const passed = releasesPassed(releases, Math.min(fromIndex, toIndex), Math.max(fromIndex, toIndex));
  const last = passed.at(-1);
  if (!start || !last) return findings;

  const steps = passed.length > 1 ? await stepsThrough(history, [start, ...passed]) : [];
  const familyOf = nameFamilies(steps);
  const keyOf = ({ crd, version }: FindingBrief, place: string): string => `${familyOf(crd)} ${version} ${place}`;
  const byFamily = indexBy(steps, (step) => [familyOf(step.crd)]);
  const byPlace = indexBy(steps, (step) => placesOf(step).map((place) => keyOf(step, place)));
  const reversed = fromIndex > toIndex;
  return findings.map((finding) => {
    const here = byPlace.get(keyOf(finding, finding.path ?? '')) ?? [];
    const cause =
      // A change of words reads the same in both directions.
      ((!reversed || finding.severity === 'docs') && exactCause(finding, here)) ||
      relatedCause(finding, byFamily.get(familyOf(finding.crd)) ?? [], reversed);
    return { ...finding, since: (cause ?? last).tag };
  });
}
