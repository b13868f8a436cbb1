import { groupBy } from '../../base/group';
import { memoiseObject } from '../../base/memo';
import { code, shorten } from '../../base/prose';
import type { ChartCopy, ChartLine, ChartOutline, Omission } from '../../crd/chart';
import type { Snapshot } from '../../crd/snapshot';

/** One chart in one release, with its copies of one definition. */
export interface Holding {
  chart: ChartOutline;
  copies: ChartCopy[];
}

/** One chart in two releases. A side is absent where the chart is new or gone. */
export interface ChartUpgrade {
  old?: Holding;
  next?: Holding;
}

/** A snapshot that crdlog 0.1 stored knows its charts only from their copies. */
const chartsOf = memoiseObject(
  ({ charts, chartCopies }: Snapshot): ChartOutline[] =>
    charts ?? [...new Set(chartCopies.map(({ chart }) => chart))].map((name) => ({ name, folder: name })),
);

const copiesByName = memoiseObject(({ chartCopies }: Snapshot) => groupBy(chartCopies, ({ name }) => name));

/** A definition's copies in a release's charts. */
export const chartCopiesOf = (snapshot: Snapshot, name: string): ChartCopy[] => copiesByName(snapshot).get(name) ?? [];

function holdings(snapshot: Snapshot, name: string): Holding[] {
  const copies = chartCopiesOf(snapshot, name);
  return chartsOf(snapshot).map((chart) => ({
    chart,
    copies: copies.filter((copy) => (copy.folder ? copy.folder === chart.folder : copy.chart === chart.name)),
  }));
}

/** A release follows its chart through a new name or a new folder. The surest sign comes first. */
const SAME_CHART: ((a: Holding, b: Holding) => boolean)[] = [
  (a, b) => a.chart.name === b.chart.name && a.chart.folder === b.chart.folder,
  (a, b) => a.chart.name === b.chart.name && a.copies.length > 0 && b.copies.length > 0,
  (a, b) => a.chart.name === b.chart.name,
  (a, b) => a.chart.folder === b.chart.folder,
  (a, b) => a.copies.some(({ file }) => b.copies.some((copy) => copy.file === file)),
];

/** The charts that hold a definition in either release. */
export function chartUpgrades(name: string, snapshots: { old: Snapshot; next: Snapshot }): ChartUpgrade[] {
  if (snapshots.old.chartCopies.length + snapshots.next.chartCopies.length === 0) return [];
  const upgrades: ChartUpgrade[] = holdings(snapshots.old, name).map((old) => ({ old }));
  const unpaired = new Set(holdings(snapshots.next, name));
  for (const isSame of SAME_CHART)
    for (const upgrade of upgrades) {
      upgrade.next ??= [...unpaired].find((next) => upgrade.old && isSame(upgrade.old, next));
      if (upgrade.next) unpaired.delete(upgrade.next);
    }
  const all: ChartUpgrade[] = [...upgrades, ...[...unpaired].map((next) => ({ next }))];
  return all.filter(({ old, next }) => old?.copies.length || next?.copies.length);
}

/** By the folder of each new chart: the first of its definitions that both releases have. */
const leadersOf = memoiseObject((old: Snapshot) =>
  memoiseObject((next: Snapshot) => {
    const [had, has] = [old, next].map(({ definitions }) => new Set(definitions.map(({ name }) => name)));
    const kept = next.chartCopies.filter(({ name }) => had?.has(name) && has?.has(name));
    const byFolder = groupBy(kept, ({ folder }) => folder);
    return new Map(Array.from(byFolder, ([folder, copies]) => [folder, copies.map(({ name }) => name).sort()[0]]));
  }),
);

/** What concerns a whole chart is told once, at the first of its definitions that both releases have. */
export function upgradesLedBy(name: string, snapshots: { old: Snapshot; next: Snapshot }): Required<ChartUpgrade>[] {
  return chartUpgrades(name, snapshots).flatMap(({ old, next }) =>
    old && next && leadersOf(snapshots.old)(snapshots.next).get(next.chart.folder) === name ? [{ old, next }] : [],
  );
}

/** The copy that a release of the chart owns once it is installed. */
export const ownedCopy = (holding: Holding | undefined): ChartCopy | undefined =>
  holding?.copies.find(({ inTemplates }) => inTemplates);

/** The copy that an upgrade to the chart renders. */
export const upgradedCopy = (holding: Holding | undefined): ChartCopy | undefined =>
  holding?.copies.find(({ inTemplates, onUpgrade }) => onUpgrade ?? inTemplates);

/** Why the chart does not render a copy that other values would have it render. */
export const switchedOffBy = (holding: Holding | undefined): Omission | undefined =>
  holding?.copies.map(({ omitted }) => omitted).find((omitted) => omitted && omitted.reason !== 'ignored');

export const underValues = ({ valuesGiven }: ChartOutline): string =>
  valuesGiven ? 'under the given values' : 'under its default values';

export const describeLine = ({ file, line, action }: ChartLine): string =>
  `${code(`${file}:${line}`)}${action ? ` (${code(shorten(action, 80))})` : ''}`;
