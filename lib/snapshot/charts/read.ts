import { join } from 'pathe';
import { digest } from '../../base/digest';
import { canonicalJson } from '../../base/json';
import { asyncMemo } from '../../base/memo';
import type { ChartCopy, ChartOutline } from '../../crd/chart';
import { chooseCopies } from '../choose';
import type { SnapshotContext } from '../context';
import type { Copy } from '../eligible';
import { isAt } from '../files';
import { fileFilter } from '../globs';
import { archivedVersion, CHART_FILE, isAside, isTestData, vendorFolder } from '../places';
import type { Reader, Scanned } from '../reader';
import type { Written } from './copies';
import type { Charts } from './load';
import { type ChartRelease, releaseOf } from './release';
import { withRendered } from './rendered';

/** A set of files as Helm sees it. `scanned` and `reader` give templated definitions as they are rendered. */
export interface ChartsRead<M> {
  scanned: Scanned;
  reader: Reader<M>;
  chartCopies: ChartCopy[];
  charts: ChartOutline[];
}

/** Most tags of a repository leave most of its charts as they were. */
const releases = asyncMemo<ChartRelease>({
  maxSize: 32 * 1024 * 1024,
  sizeCalculation: ({ rendered }) => rendered.reduce((size, { text }) => size + text.length, 16 * 1024),
});

async function releaseIn(
  charts: Charts,
  folder: string,
  eligible: Copy[],
  { globs }: SnapshotContext,
): Promise<ChartRelease | undefined> {
  const extent = [...(await charts.extent(folder))];
  const isInside = (file: string): boolean => extent.some((place) => isAt(file, place));
  const written = eligible.filter(({ file }) => isInside(file)).map(({ name, file }): Written => ({ name, file }));
  const filter = fileFilter(globs);
  const place = filter.included(join(folder, CHART_FILE));
  // A chart without a written copy may still render one, from a helper or from its values.
  const isWanted = place !== undefined && !filter.excluded(folder) && !isAside(place) && !archivedVersion(place);
  if (written.length === 0 && !isWanted) return undefined;

  const work = (): Promise<ChartRelease> => releaseOf(charts, folder, written, globs.values ?? {});
  const paths = charts.files.paths.filter(isInside);
  const ids = paths.map((path) => charts.files.idOf?.(path));
  if (ids.includes(undefined)) return work();
  return releases(`${folder} ${digest([...paths, ...ids])} ${canonicalJson([written, globs.values])}`, work);
}

const isArchived = ({ folder }: ChartOutline): boolean => archivedVersion(join(folder, CHART_FILE)) !== undefined;

/** A chart's copy in this release's archive is no second chart, which the next release would then seem to drop. */
function withoutArchivedTwins(outlines: ChartOutline[]): ChartOutline[] {
  const live = new Set(outlines.filter((chart) => !isArchived(chart)).map(({ name }) => name));
  return outlines.filter((chart) => !isArchived(chart) || !live.has(chart.name));
}

/** Works out what Helm would do with each chart among the files. */
export async function readCharts<M>(
  charts: Charts,
  scanned: Scanned,
  context: SnapshotContext,
  reader: Reader<M>,
): Promise<ChartsRead<M>> {
  const { eligible } = chooseCopies(scanned.copies, context);
  const read: ChartRelease[] = [];
  const outlines: ChartOutline[] = [];
  for (const folder of charts.roots) {
    const file = join(folder, CHART_FILE);
    if ((isTestData(file) || vendorFolder(file)) && !eligible.some((copy) => isAt(copy.file, folder))) continue;
    const release = await releaseIn(charts, folder, eligible, context);
    if (release) read.push(release);
    // Listed without the copies that were passed over, a chart would seem to have lost them.
    else if (archivedVersion(file) || scanned.copies.some((copy) => isAt(copy.file, folder))) continue;
    outlines.push(release?.outline ?? { name: (await charts.chartIn(folder)).name, folder });
  }
  const installed = withoutArchivedTwins(outlines);
  const rendered = read.flatMap((release) => release.rendered);
  return {
    ...(await withRendered(scanned, rendered, context, reader)),
    chartCopies: read.flatMap(({ outline, copies }) => (installed.includes(outline) ? copies : [])),
    charts: installed,
  };
}
