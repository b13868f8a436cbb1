import type { Kubernetes } from '../admission/kubernetes';
import { code, counted, listOf } from '../base/prose';
import { installedDefinition, type Problem, type SampleFile, type Snapshot } from '../crd/snapshot';
import { openCheck } from '../history/check';
import { explanationOf, titleOf } from '../migrate/summary';
import type { CheckResult, Issue } from '../migrate/types';
import { resolveChanges } from '../report/changes';
import { applyConfig, failsGate } from '../report/config/gate';
import type { Config } from '../report/config/types';
import type { Report } from '../report/types';
import { changedDefinitions, notesFor, reportFor, unappliedBy } from './installed';
import type { PinMove } from './moves';
import { overlaid } from './overlays';
import { valueAt } from './patches';
import type { Tree } from './tree';
import type { Break, Review, ReviewedUpgrade, UnresolvedPin } from './types';

/** The two releases of a pin, compared. */
export interface Compared {
  source: string;
  old: Snapshot;
  next: Snapshot;
  report: Report;
  /** Prose. */
  notes: string[];
}

/** The change under review. */
export interface Occasion {
  base: Tree;
  head: Tree;
  config: Config;
  kubernetes?: Kubernetes;
}

function filesNaming({ texts }: Tree, snapshots: Snapshot[]): SampleFile[] {
  const definitions = snapshots.flatMap((snapshot) => snapshot.definitions.map(installedDefinition));
  const groups = [...new Set(definitions.map(({ group }) => `${group}/`))];
  const names = (text: string): boolean =>
    [...text.matchAll(/apiVersion"?: *["']?(\S+)/g)].some(([, value]) =>
      groups.some((group) => value?.startsWith(group)),
    );
  return [...texts].filter(([, text]) => names(text)).map(([file, text]) => ({ file, text }));
}

/** A patch is a part of an object, so only what it sets can be held against it. */
function isLeftToBase(head: Tree, { file }: CheckResult, { path }: Issue): boolean {
  if (!overlaid(head).patchFiles.has(file) || !path) return false;
  const steps = path.split(/[.[\]"]+/).filter(Boolean);
  return head.manifestsIn(file).every(({ object }) => valueAt(object, steps) === undefined);
}

const issueBreak = (result: CheckResult, issue: Issue, fate: string, more: string): Break => ({
  file: result.file,
  line: issue.line,
  message:
    `${code(titleOf(result))} ${fate}: ${code(`${issue.path && `${issue.path}: `}${issue.message}`)}. ${more}`.trim(),
});

const fateOf = ({ effect }: Issue): string => (effect === 'pruned' ? 'loses a field' : 'is rejected');

/** Manifests that this change makes use of the new definitions, while the cluster keeps the old ones. */
async function strandedBreaks(
  { results, unapplied, tool, report }: ReviewedUpgrade,
  old: Snapshot,
  { base, head, kubernetes }: Occasion,
): Promise<Break[]> {
  const stale = unapplied.find(({ reason }) => reason === 'crds-folder')?.crds ?? [];
  const kinds = report.definitions.filter(({ next }) => next && stale.includes(next.name)).map(({ kind }) => kind);
  const fine = results.filter(
    ({ file, kind, verdict }) =>
      verdict === 'ok' && kinds.includes(kind) && base.texts.get(file) !== head.texts.get(file),
  );
  const files = [...new Set(fine.map(({ file }) => file))].map((file) => ({ file, text: head.texts.get(file) ?? '' }));
  const asToday = (await openCheck(files, { to: old, kubernetes })).outcome().results;
  const why = `It needs the new CRD, which ${tool} will not apply.`;
  return fine.flatMap((result) => {
    const today = asToday.find(({ file, line }) => file === result.file && line === result.line);
    if (!today)
      return [{ file: result.file, line: result.line, message: `${code(titleOf(result))} is of a new kind. ${why}` }];
    return today.issues
      .filter(({ effect }) => effect !== 'unchecked')
      .map((issue) => issueBreak(today, issue, fateOf(issue), why));
  });
}

/** Holds a repository's own manifests, and the tool that installs a pin, against the pin's new release. */
export async function judgeMove(
  { next: pin }: PinMove,
  compared: Compared,
  occasion: Occasion,
): Promise<ReviewedUpgrade> {
  const { source, old, next } = compared;
  const { head, config, kubernetes } = occasion;
  const { file, line, name, installer } = pin;
  const report = applyConfig(reportFor(pin, compared.report), config);
  const check = await openCheck(filesNaming(head, [old, next]), { from: old, to: next, report, kubernetes });
  const { results, problems } = check.outcome();

  const ofUpgrade = resolveChanges(report).flatMap(({ findings }): Break[] => {
    const [finding, ...others] = findings.filter((one) => one.affects === 'cluster' && failsGate(one, config));
    const more = others.length > 0 ? ` The same goes for ${counted(others.length, 'more CRD')}.` : '';
    return finding
      ? [{ file, line, message: `${finding.message}${more} ${finding.remedy ?? ''}`.trim(), finding: finding.id }]
      : [];
  });
  const ofManifests = results.flatMap((result) =>
    result.issues
      .filter(
        (issue) => issue.effect !== 'unchecked' && issue.cause !== 'existing' && !isLeftToBase(head, result, issue),
      )
      .map((issue) => issueBreak(result, issue, fateOf(issue), explanationOf(issue))),
  );
  const unread = next.definitions.length + old.definitions.length > 0 ? (pin.values?.unread ?? []) : [];
  const notes = [
    ...compared.notes,
    ...notesFor(installer, compared.report, next),
    ...(unread.length > 0 ? [`The values in ${listOf(unread, 3)} could not be read, and were left out.`] : []),
  ];
  const unapplied = unappliedBy(installer, report, next);
  const breaks = [...ofUpgrade, ...ofManifests];
  return { file, line, name, source, tool: installer.tool, report, results, breaks, unapplied, problems, notes };
}

/** Definitions that one pin leaves alone are often applied by another, such as a chart of only CRDs. */
export async function settle(judged: [ReviewedUpgrade, Compared][], occasion: Occasion): Promise<ReviewedUpgrade[]> {
  const applied = new Set(
    judged.flatMap(([{ report, unapplied }]) =>
      changedDefinitions(report)
        .map(({ name }) => name)
        .filter((name) => !unapplied.some(({ crds }) => crds.includes(name))),
    ),
  );
  const sourcesApplying = judged.filter(([{ unapplied }]) => unapplied.length === 0).map(([{ source }]) => source);
  return Promise.all(
    judged.map(async ([upgrade, { old }]) => {
      // The same chart again is another cluster's, whose CRDs do this one no good.
      const isLeft = (name: string): boolean => !applied.has(name) || sourcesApplying.includes(upgrade.source);
      const unapplied = upgrade.unapplied
        .map((group) => ({ ...group, crds: group.crds.filter(isLeft) }))
        .filter(({ crds }) => crds.length > 0);
      const stranded = await strandedBreaks({ ...upgrade, unapplied }, old, occasion);
      return { ...upgrade, unapplied, breaks: [...upgrade.breaks, ...stranded] };
    }),
  );
}

/** What could not be read and may hide a break: a file of a release, or a manifest where the release breaks something. */
export const blindSpotsOf = ({ report, problems, results }: ReviewedUpgrade): Problem[] => [
  ...report.problems,
  ...(report.summary.breaking > 0 ? problems : []),
  ...results.flatMap(({ file, issues }) =>
    issues
      .filter(({ effect }) => effect === 'unchecked' && report.summary.breaking > 0)
      .map(({ line, message }) => ({ file, line, message })),
  ),
];

export function verdictOf(upgrades: ReviewedUpgrade[], unresolved: UnresolvedPin[]): Review['verdict'] {
  if (upgrades.some(({ breaks }) => breaks.length > 0)) return 'breaks';
  return unresolved.length > 0 || upgrades.some((upgrade) => blindSpotsOf(upgrade).length > 0) ? 'unknown' : 'safe';
}
