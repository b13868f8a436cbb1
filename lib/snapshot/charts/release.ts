import type { JsonObject } from '../../base/json';
import type { ChartCopy, ChartOutline } from '../../crd/chart';
import type { Files } from '../files';
import { certainFailure, standingsOf, unreadLines, type Written } from './copies';
import type { Rendered } from './documents';
import { type Charts, readText } from './load';
import { renderChart } from './render';
import type { RenderedDefinition } from './rendered';
import { secretSize } from './size';
import { resolveValues } from './values';

/** What Helm would make of one chart. */
export interface ChartRelease {
  outline: ChartOutline;
  copies: ChartCopy[];
  rendered: RenderedDefinition[];
}

/** Nothing where the template took the definition's `spec` from a file as it stands, which is the usual case. */
async function unlessWritten(
  files: Files,
  { name, text, spec }: Rendered,
  template: string,
  written: Written[],
): Promise<RenderedDefinition[]> {
  const holders = written.filter((copy) => copy.name === name).map(({ file }) => file);
  if (holders.length === 0) return [{ name, text, file: template }];
  const candidates = holders.includes(template) ? [template] : holders;
  const texts = await Promise.all(candidates.map((file) => readText(files, file)));
  if (texts.some((source) => source.includes(spec.trimEnd()))) return [];
  return candidates.flatMap((file, i) => (texts[i]?.includes('{{') ? [{ name, text, file }] : []));
}

/** `written` holds the copies in the files of the chart and of its dependencies. */
export async function releaseOf(
  charts: Charts,
  folder: string,
  written: Written[],
  values: JsonObject,
): Promise<ChartRelease> {
  const { files } = charts;
  const root = await resolveValues(files, await charts.load(folder), values);
  const { name } = root.chart;
  const templates = await renderChart(files, root, new Set(written.map((copy) => copy.name)));
  const copies = (await standingsOf(files, root, templates, written)).map((copy) => ({ ...copy, chart: name, folder }));
  const installed = templates.flatMap(({ file, install }) => {
    const outcome = install.find(({ definitions }) => definitions.length > 0) ?? install[0];
    return outcome ? [{ ...outcome, file }] : [];
  });
  const rendered = await Promise.all(
    installed.flatMap(({ file, definitions }) =>
      definitions.map((found) => unlessWritten(files, found, file, written)),
    ),
  );

  const unread = unreadLines(root, templates);
  const failure = certainFailure(root, templates);
  const manifest = installed.map(({ output }) => output).join('\n---\n');
  const storedBytes = copies.length > 0 ? await secretSize(files, root, manifest) : undefined;
  const outline: ChartOutline = {
    name,
    folder,
    ...(Object.keys(values).length > 0 && { valuesGiven: true }),
    ...(unread.length > 0 && { unread }),
    ...(failure && { failure }),
    ...(storedBytes && { storedBytes }),
  };
  return { outline, copies, rendered: rendered.flat() };
}
