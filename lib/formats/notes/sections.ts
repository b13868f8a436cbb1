import type { Report } from '../../report/types';
import type { Finding } from '../../rules/finding';

/** The hazards that need a step before the upgrade, in the order in which to take them. */
export const STEP_TITLES: Record<string, string> = {
  'needs-newer-kubernetes': 'Check your Kubernetes version.',
  'left-helm-templates': 'Keep Helm from deleting the CRDs.',
  'entered-helm-templates': 'Hand the CRDs to the Helm release.',
  'too-large-for-helm': 'Make the release fit its Secret.',
  'helm-render-fails': 'Change your Helm values.',
  'pruning-enabled': 'Look for fields that will be dropped.',
  'stored-version-removed': 'Migrate the stored objects.',
  'scope-changed': 'Replace the CRD.',
  'conversion-changed': 'Prepare for the change in conversion.',
  'too-large-for-apply': 'Apply the CRDs server-side.',
};

export type SectionName =
  'steps' | 'breaking' | 'accepted' | 'cautions' | 'deprecations' | 'additions' | 'status' | 'compatible' | 'docs';

export type Sections = Record<SectionName, Finding[]>;

export const isLoud = ({ severity }: Pick<Finding, 'severity'>): boolean =>
  severity === 'breaking' || severity === 'caution';

/** Of the definitions that need a newer cluster, only those that set the release's new minimum call for a step. */
function needsStep({ rule, crd }: Finding, { kubernetes, definitions }: Report): boolean {
  if (rule !== 'needs-newer-kubernetes') return rule in STEP_TITLES;
  const lowest = definitions.find(({ name }) => name === crd)?.next?.kubernetes.lowest;
  return lowest === kubernetes.to.lowest && lowest !== kubernetes.from.lowest;
}

function sectionOf(finding: Finding, report: Report): SectionName {
  const { rule, severity, affects, accepted } = finding;
  const isDeprecation = rule.endsWith('-deprecated') && severity !== 'breaking';
  // An accepted hazard still has to be dealt with.
  if (isLoud(finding) && needsStep(finding, report)) return 'steps';
  if (isLoud(finding) && accepted) return 'accepted';
  if (severity === 'docs' && !isDeprecation) return 'docs';
  if (affects === 'status') return 'status';
  if (isDeprecation) return 'deprecations';
  if (isLoud(finding)) return severity === 'breaking' ? 'breaking' : 'cautions';
  return /^(field|crd|version)-added$/.test(rule) ? 'additions' : 'compatible';
}

/** Files every finding under the one section that tells it. */
export function sectionsOf(report: Report): Sections {
  const sections: Sections = {
    steps: [],
    breaking: [],
    accepted: [],
    cautions: [],
    deprecations: [],
    additions: [],
    status: [],
    compatible: [],
    docs: [],
  };
  for (const finding of report.findings) sections[sectionOf(finding, report)].push(finding);
  return sections;
}
