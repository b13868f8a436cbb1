import { dirname, join } from 'pathe';
import { isUserError } from '../../base/error';
import type { Files } from '../../snapshot/files';
import { CHART_FILE, isTestData, vendorFolder } from '../../snapshot/places';
import type { Allowance } from './unpack';

const MAX_DEPTH = 8;

function packedCharts({ paths }: Files): string[] {
  const packed = paths.filter((path) => path.endsWith('.tgz') && /(?:^|\/)charts\/[^/]+$/.test(path));
  return packed.filter(
    (path) => paths.includes(join(path, '../..', CHART_FILE)) && !isTestData(path) && !vendorFolder(path),
  );
}

/** The same files, with each `charts/NAME-VERSION.tgz` of a chart unpacked to `charts/NAME/`, as Helm loads it. */
export async function withSubcharts(files: Files, left?: Allowance): Promise<Files> {
  if (packedCharts(files).length === 0) return files;
  const { memoryFiles, newAllowance, unpack } = await import('./unpack');
  const allowance = left ?? newAllowance();
  const entries = new Map<string, Uint8Array>();
  const absent = new Map(files.absent);
  const tried = new Set<string>();
  const inner = memoryFiles(entries);
  const holderOf = (path: string): Files => (entries.has(path) ? inner : files);
  const all: Files = {
    ...files,
    absent,
    read: (path) => holderOf(path).read(path),
    idOf: (path) => holderOf(path).idOf?.(path),
    addressOf: (path) => holderOf(path).addressOf?.(path),
    isLink: (path) => Boolean(holderOf(path).isLink?.(path)),
  };
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    const known = new Set(all.paths);
    for (const archive of packedCharts(all).filter((path) => !tried.has(path))) {
      tried.add(archive);
      const bytes = await all.read(archive);
      const unpacked =
        typeof bytes === 'string'
          ? undefined
          : await unpack(archive, bytes, allowance).catch((error) =>
              isUserError(error) ? undefined : Promise.reject(error),
            );
      if (!unpacked || unpacked.has(''))
        absent.set(archive.replace(/(?:-v?\d+\.\d+\.\d+[^/]*)?\.tgz$/, ''), 'not-unpacked');
      else
        for (const [path, content] of unpacked) {
          const place = join(dirname(archive), path);
          if (!known.has(place)) entries.set(place, content);
        }
    }
    all.paths = [...files.paths, ...entries.keys()].sort();
  }
  return all;
}
