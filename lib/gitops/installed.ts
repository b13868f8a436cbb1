import { code, listOf } from '../base/prose';
import type { Snapshot } from '../crd/snapshot';
import { conclude } from '../report/conclude';
import { skippedCrdsNotice } from '../report/skipped-crds';
import type { Report } from '../report/types';
import type { Finding } from '../rules/finding';
import type { Installer, Pin } from './pin';
import type { Unapplied } from './types';

/** What a report comes to under the tool that installs the release. */

/** By rule: whether a finding holds for an installer. The findings of other rules always do. */
const HOLDS: Record<string, (installer: Installer) => boolean> = {
  'left-helm-templates': ({ helmRelease }) => Boolean(helmRelease),
  'keep-policy-changed': ({ helmRelease }) => Boolean(helmRelease),
  'entered-helm-templates': ({ helmRelease, takesOwnership }) => Boolean(helmRelease) && !takesOwnership,
  'too-large-for-helm': ({ helmRelease }) => helmRelease === 'own',
  'too-large-for-apply': ({ clientSide }) => Boolean(clientSide),
};

const holdsFor = (installer: Installer, { rule }: Finding): boolean => HOLDS[rule]?.(installer) ?? true;

export function reportFor({ installer, values }: Pin, report: Report): Report {
  // The value that the chart asks for may be among those that could not be read.
  const isInDoubt = ({ rule }: Finding): boolean => rule === 'helm-render-fails' && Boolean(values?.unread.length);
  const findings = report.findings
    .filter((finding) => holdsFor(installer, finding))
    .map((finding): Finding => (isInDoubt(finding) ? { ...finding, severity: 'caution' } : finding));
  if (installer.crdsFolder !== 'applied' && !installer.toApplyCrds) return conclude({ ...report, findings });
  const { skippedByHelm = [], ...rest } = report;
  const aboutHelm = skippedByHelm.map(skippedCrdsNotice);
  return conclude({ ...rest, findings, notices: report.notices.filter((notice) => !aboutHelm.includes(notice)) });
}

/** Why the tool does not apply a definition. Nothing if it does. */
function whyUnapplied(
  name: string,
  isNew: boolean,
  next: Snapshot,
  { crdsFolder }: Installer,
): Unapplied['reason'] | undefined {
  const copies = next.chartCopies.filter((copy) => copy.name === name);
  if (copies.some(({ inTemplates, onUpgrade, unowned }) => (onUpgrade ?? inTemplates) || unowned === 'hook'))
    return undefined;
  if (!copies.some(({ unowned }) => unowned)) return copies.some(({ omitted }) => omitted) ? 'switched-off' : undefined;
  return crdsFolder === 'applied' || (crdsFolder === 'created' && isNew) ? undefined : 'crds-folder';
}

/** The definitions whose content changes, by their new names. */
export function changedDefinitions({ definitions, findings }: Report): Report['definitions'] {
  const edits = findings.filter(
    ({ severity, rule }) => severity !== 'docs' && !(rule in HOLDS) && rule !== 'helm-render-fails',
  );
  const names = new Set(edits.map(({ crd }) => crd));
  return definitions.filter(({ name, next }) => next && names.has(name));
}

export function unappliedBy(installer: Installer, report: Report, next: Snapshot): Unapplied[] {
  const reasons = changedDefinitions(report).map((pair) => {
    const name = pair.next?.name ?? pair.name;
    return { name, reason: whyUnapplied(name, !pair.old, next, installer) };
  });
  return (['crds-folder', 'switched-off'] as const).flatMap((reason) => {
    const crds = reasons.filter((one) => one.reason === reason).map(({ name }) => name);
    const advice = reason === 'crds-folder' ? installer.toApplyCrds : undefined;
    return crds.length > 0 ? [{ reason, crds, ...(advice && { advice }) }] : [];
  });
}

/** Prose: what takes the place of the findings that were about Helm. `report` still has them. */
export function notesFor(installer: Installer, report: Report, next: Snapshot): string[] {
  const dropped = (rule: string): string[] =>
    report.findings.filter((one) => one.rule === rule && !holdsFor(installer, one)).map(({ crd }) => crd);
  const isApplied = (name: string): boolean =>
    next.definitions.some((found) => found.name === name) && !whyUnapplied(name, false, next, installer);
  const gone = dropped('left-helm-templates').filter((name) => !isApplied(name));
  const adopted = installer.helmRelease ? dropped('entered-helm-templates') : [];
  const named = (crds: string[]): string => listOf(crds.map(code), 3);
  return [
    gone.length > 0 &&
      `${installer.tool} no longer renders ${named(gone)}. If that is pruned, all its objects are deleted with it.`,
    adopted.length > 0 && `The release now renders ${named(adopted)}, and ${installer.tool} takes over what exists.`,
  ].filter((note) => note !== false);
}
