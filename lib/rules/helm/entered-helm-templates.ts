import { code } from '../../base/prose';
import { procedure } from '../procedures/registry';
import type { Rule, Ruling } from '../rule';
import { chartExample, IN_CRDS, IN_TEMPLATES } from './example';
import {
  type ChartUpgrade,
  chartUpgrades,
  describeLine,
  type Holding,
  ownedCopy,
  switchedOffBy,
  underValues,
  upgradedCopy,
} from './upgrades';

const REFUSES = 'Helm refuses the release until the live CRD is marked as belonging to it.';

/** The old chart made the CRD, but not as a part of its release. */
function unownedIn(old: Holding | undefined): string | undefined {
  const copy = old?.copies.find(({ unowned }) => unowned);
  if (!copy || copy.claimsRelease) return undefined;
  return copy.unowned === 'crds' ? '`crds/`' : 'a hook';
}

function arrival({ old, next }: ChartUpgrade & { next: Holding }, others: ChartUpgrade[]): Ruling | undefined {
  if (ownedCopy(old) || old?.copies.some(({ claimsRelease }) => claimsRelease)) return undefined;
  const templates = `the templates of the chart ${code(next.chart.name)}`;
  const [rendered, from] = [upgradedCopy(next), unownedIn(old)];
  if (!rendered) {
    const off = !next.chart.valuesGiven && !switchedOffBy(old) && switchedOffBy(next);
    if (!from || !off || off.reason === 'failure' || unownedIn(next)) return undefined;
    return {
      severity: 'caution',
      change: `moved from ${from} into ${templates}, where ${describeLine(off.at)} switches it off by default`,
      consequence: `If your values turn it on, ${REFUSES}`,
    };
  }
  // A chart that stays and gives the CRD up. One that is gone may just have been renamed.
  const giver = others.find((other) => ownedCopy(other.old) && other.next && !upgradedCopy(other.next))?.old;
  const source = from ?? (giver && `the chart ${code(giver.chart.name)}`);
  if (source && rendered.renderDoubt)
    return {
      severity: 'caution',
      change: `may have moved from ${source} into ${templates}`,
      consequence: `It depends on ${describeLine(rendered.renderDoubt)}, which crdlog cannot work out. If so, ${REFUSES}`,
    };
  if (source) return { change: `moved from ${source} into ${templates}`, consequence: REFUSES };
  if (!old || old.copies.some(({ onUpgrade }) => onUpgrade)) return undefined;
  return {
    severity: 'caution',
    change: `is now among ${templates} ${underValues(next.chart)}`,
    consequence: `If you installed it by other means, ${REFUSES}`,
  };
}

export const enteredHelmTemplates: Rule = {
  id: 'entered-helm-templates',
  title: "CRD entered a chart's templates",
  severity: 'breaking',
  explanation:
    "Helm takes over an object that already exists only if its label and annotations name the release. A CRD that came from `crds/`, from a hook or from kubectl has none, and one from another chart names that chart's release.",
  remedy: 'Before `helm upgrade`, mark the live CRD as belonging to the release that renders it from now on.',
  reference: 'https://helm.sh/docs/chart_best_practices/custom_resource_definitions/',
  examples: [
    chartExample('breaking', 'A CRD moves from `crds/` to `templates/`', [IN_CRDS], [IN_TEMPLATES]),
    chartExample('caution', "The CRD's switch is now on by default", [{ inTemplates: false }], [IN_TEMPLATES]),
  ],
  affects: 'cluster',
  definition({ old: { name }, next: { name: nextName }, snapshots }) {
    const upgrades = name === nextName ? chartUpgrades(name, snapshots) : [];
    return upgrades.flatMap(({ old, next }) => {
      const ruling = next && arrival({ old, next }, upgrades);
      if (!ruling) return [];
      const error = `CustomResourceDefinition "${name}" in namespace "" exists and cannot be imported into the current release: invalid ownership metadata`;
      return [
        { ...ruling, detail: next.chart.name, error, procedures: [procedure('adopt-into-helm', { crds: [name] })] },
      ];
    });
  },
};
