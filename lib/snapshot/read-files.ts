import { basename, dirname } from 'pathe';
import { UserError } from '../base/error';
import type { JsonObject } from '../base/json';
import { LIMITS } from '../base/limits';
import { isTemplatePath } from '../crd/read';
import { type Assembled, assemble, type Read } from './assemble';
import { blockParser } from './block-parser';
import { chooseCopies } from './choose';
import type { SnapshotContext } from './context';
import type { Copy } from './eligible';
import { type Files, isAt } from './files';
import { type FileFilter, fileFilter } from './globs';
import { definitionOf, type Parsed } from './parse-file';
import { archivedVersion, CHART_FILE, isManifestFile, isSamplePath, isTestData, vendorFolder } from './places';
import type { Reader, Scanned } from './reader';
import { type Scan, scanFile } from './scan';

/** One for the process, so that the two sides of a comparison share what they have in common. */
const parseFile = blockParser();

export const plainReader: Reader<JsonObject> = {
  async scan(files, paths) {
    const scans: Scan[] = [];
    for (const path of paths) {
      const bytes = await files.read(path);
      scans.push(typeof bytes === 'string' ? { unread: bytes } : scanFile(bytes, isTemplatePath(path)));
    }
    return scans;
  },
  async parse(files, path) {
    const bytes = await files.read(path);
    return typeof bytes === 'string' ? { definitions: [], unread: bytes } : parseFile(bytes, isTemplatePath(path));
  },
};

/** The files worth opening: those that may hold definitions, samples, or what a chart or kustomization says of them. */
export function filesToScan(paths: readonly string[], filter: FileFilter): string[] {
  const wanted = paths.filter((file) => {
    if (!isManifestFile(file) || filter.excluded(file)) return false;
    const place = filter.included(file);
    if (place !== undefined) return !vendorFolder(place);
    return !vendorFolder(file) && (isSamplePath(file) || /kustomiz|patch|(?:Chart|values)\.yaml$/.test(file));
  });
  if (wanted.length <= LIMITS.files) return wanted;
  throw new UserError(
    `There are more YAML and JSON files than the limit of ${LIMITS.files}. Narrow them with an include glob.`,
    'invalid',
    'The flag for that is --include.',
  );
}

/** The files that reading will ask for: those to scan, and whatever else the templates of a chart may draw on. */
export function filesToFetch(paths: readonly string[], filter: FileFilter): string[] {
  const scanned = filesToScan(paths, filter);
  const charts = scanned.filter((file) => basename(file) === CHART_FILE).map((file) => dirname(file));
  const inCharts = paths.filter(
    (file) => !/\.(?:md|png|jpg|gif|svg)$/.test(file) && charts.some((chart) => isAt(file, chart)),
  );
  return [...scanned, ...inCharts];
}

/** Finds every copy of a definition, without parsing a schema. */
export async function scanFiles(
  files: Files,
  { globs }: Pick<SnapshotContext, 'globs'>,
  reader: Reader<unknown>,
): Promise<Scanned> {
  const filter = fileFilter(globs);
  const wanted = filesToScan(files.paths, filter);
  const scans = new Map((await reader.scan(files, wanted)).map((scan, i) => [wanted[i] ?? '', scan]));
  const charts = files.paths.some((file) => basename(file) === CHART_FILE)
    ? new (await import('./charts/load')).Charts(files)
    : undefined;
  const copies: Copy[] = [];
  for (const [file, scan] of scans) {
    const place = scan.copies?.length ? filter.included(file) : undefined;
    if (place === undefined) continue;
    const appVersion = isTestData(place) || archivedVersion(place) ? undefined : await charts?.appVersionAt(file);
    const ofFile = { file, place, bundle: !!scan.bundle, linked: !!files.isLink?.(file), appVersion };
    for (const facts of scan.copies ?? []) copies.push({ ...facts, ...ofFile });
  }
  return { files, scans, copies, charts };
}

/** Parses the chosen files alone. A copy that turns out unreadable gives way to the next best. */
export async function parseChosen<M>(scanned: Scanned, context: SnapshotContext, reader: Reader<M>): Promise<Read<M>> {
  const parsed = new Map<string, Parsed<M>>();
  const isReadable = (copy: Copy): boolean => !parsed.has(copy.file) || !!definitionOf(parsed.get(copy.file), copy);
  for (;;) {
    const all = chooseCopies(scanned.copies.filter(isReadable), context);
    const choice = { ...all, chosen: all.chosen.filter(({ name }) => context.only?.has(name) ?? true) };
    const fresh = [...new Set(choice.chosen.map(({ file }) => file))].filter((file) => !parsed.has(file));
    await Promise.all(fresh.map(async (file) => parsed.set(file, await reader.parse(scanned.files, file))));
    if (choice.chosen.every(isReadable)) return { ...scanned, parsed, choice };
  }
}

/** Reads as little of the files as `assemble` needs, and adds what their charts say. */
export async function readSnapshot<M>(
  scanned: Scanned,
  context: SnapshotContext,
  reader: Reader<M>,
): Promise<Assembled<M>> {
  if (!scanned.charts) return assemble(await parseChosen(scanned, context, reader), context);
  const { readCharts } = await import('./charts/read');
  const { chartCopies, charts, ...rendered } = await readCharts(scanned.charts, scanned, context, reader);
  return { ...assemble(await parseChosen(rendered.scanned, context, rendered.reader), context), chartCopies, charts };
}
