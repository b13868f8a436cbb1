import { code } from '../../base/prose';
import type { ChartCopy, ChartLine } from '../../crd/chart';
import type { Definition } from '../../crd/definition';
import { procedure } from '../procedures/registry';
import type { RemovalContext, Rule, Ruling } from '../rule';
import { chartExample, IN_CRDS, IN_TEMPLATES } from './example';
import {
  chartUpgrades,
  describeLine,
  type Holding,
  ownedCopy,
  switchedOffBy,
  underValues,
  upgradedCopy,
} from './upgrades';

const DELETES = '`helm upgrade` deletes it and all its objects.';

const undecided = (change: string, line: ChartLine): Ruling => ({
  severity: 'caution',
  change,
  consequence: `It depends on ${describeLine(line)}, which crdlog cannot work out. At worst, ${DELETES}`,
});

function whyNotRendered(holding: Holding): string | undefined {
  const { chart, copies } = holding;
  const omitted = switchedOffBy(holding) ?? copies.map((copy) => copy.omitted).find(Boolean);
  if (copies.some(({ unowned }) => unowned === 'crds')) return 'It is now in `crds/`.';
  if (copies.some(({ unowned }) => unowned === 'hook')) return 'It is now a hook, which belongs to no release.';
  if (copies.some(({ onUpgrade }) => onUpgrade === false)) return 'Only a first install renders it.';
  if (!omitted) return undefined;
  if (omitted.reason === 'ignored') return `${describeLine(omitted.at)} leaves its file out of the chart.`;
  const what = omitted.reason === 'subchart' ? 'its subchart' : 'it';
  return `${describeLine(omitted.at)} switches ${what} off ${underValues(chart)}.`;
}

/** For a definition that the old release owns, and may delete. */
function fateOfOwned(owned: ChartCopy, old: Holding, next: Holding): Ruling | undefined {
  const templates = `the templates of the chart ${code(old.chart.name)}`;
  const rendered = upgradedCopy(next);
  const doubt = rendered?.renderDoubt;
  if (rendered)
    return doubt && doubt.action !== owned.renderDoubt?.action
      ? undecided(`may no longer be among ${templates}`, doubt)
      : undefined;
  // Helm stops before it deletes anything, which is another rule's finding.
  if (switchedOffBy(next)?.reason === 'failure' && next.chart.failure) return undefined;
  const wasUnread = ({ action }: ChartLine): boolean => Boolean(old.chart.unread?.some((at) => at.action === action));
  const unread = next.chart.unread?.find((line) => !wasUnread(line));
  if (unread) return undecided(`may no longer be among ${templates}`, unread);
  if (owned.keepDoubt)
    return undecided(`is no longer among ${templates}, and may have had no keep policy`, owned.keepDoubt);
  return {
    change: `is no longer among ${templates}, and had no keep policy`,
    consequence: [whyNotRendered(next), DELETES].filter(Boolean).join(' '),
  };
}

const valuesNamed = ({ action }: ChartLine): string[] => action.match(/(?<=\.Values\.)[\w.]+/g) ?? [];

/** Many charts render their CRDs only on request. Without the reader's values, that request may have been made. */
function fateOfSwitchedOff(old: Holding, next: Holding): Ruling | undefined {
  const [before, after] = [switchedOffBy(old), switchedOffBy(next)];
  if (!before || old.chart.valuesGiven || upgradedCopy(next)) return undefined;
  const chart = `the chart ${code(old.chart.name)}`;
  const stillNamed = after ? valuesNamed(after.at) : [];
  const isRenamed = stillNamed.length > 0 && valuesNamed(before.at).some((path) => !stillNamed.includes(path));
  if (after && !isRenamed) return undefined;
  return {
    severity: 'caution',
    change: after
      ? `has another switch in ${chart}, at ${describeLine(after.at)}`
      : `is no longer among the templates of ${chart}`,
    consequence: `It was off by default, at ${describeLine(before.at)}. If your values turn it on there and it has no keep policy, ${DELETES} Give them with \`--values\` to find out.`,
  };
}

function fate(old: Holding, next: Holding | undefined): Ruling | undefined {
  const owned = ownedCopy(old);
  if (!owned) return next && fateOfSwitchedOff(old, next);
  if (owned.keepPolicy && !owned.keepDoubt) return undefined;
  if (next) return fateOfOwned(owned, old, next);
  return {
    severity: 'caution',
    change: `was among the templates of the chart ${code(old.chart.name)}, which is gone`,
    consequence: 'Without a keep policy, uninstalling that chart deletes it and all its objects.',
  };
}

const departures = ({ name }: Definition, { snapshots }: RemovalContext): Ruling[] =>
  chartUpgrades(name, snapshots).flatMap(({ old, next }) => {
    const ruling = old && fate(old, next);
    const procedures = [procedure('keep-from-helm', { crds: [name] })];
    return ruling ? [{ ...ruling, detail: old.chart.name, procedures }] : [];
  });

const at = (action: string): ChartLine => ({ file: 'templates/widgets.yaml', line: 1, action });

export const leftHelmTemplates: Rule = {
  id: 'left-helm-templates',
  title: "CRD left a chart's templates",
  severity: 'breaking',
  explanation:
    'Helm deletes what the last revision rendered and the new one does not: also when the file only moved to `crds/` or to another chart, when a value or a subchart is switched off, and when `.helmignore` leaves the file out. Deleting a CRD deletes all its objects. The annotation `helm.sh/resource-policy: keep` on the live CRD prevents it.',
  remedy: 'Before `helm upgrade`, annotate the CRD so that Helm keeps it.',
  reference: 'https://helm.sh/docs/howto/charts_tips_and_tricks/#tell-helm-not-to-uninstall-a-resource',
  examples: [
    chartExample('breaking', 'A CRD moves from `templates/` to `crds/`', [IN_TEMPLATES], [IN_CRDS]),
    chartExample(
      'breaking',
      "The CRD's switch is now off by default",
      [IN_TEMPLATES],
      [{ inTemplates: false, omitted: { reason: 'condition', at: at('if .Values.installCRDs') } }],
    ),
    chartExample(
      'caution',
      'The CRD now depends on what the cluster has',
      [IN_TEMPLATES],
      [{ renderDoubt: at('if .Capabilities.APIVersions.Has "cert-manager.io/v1"') }],
    ),
  ],
  affects: 'cluster',
  definition: (context) => departures(context.old, context),
  removed: departures,
};
