import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { generateHistory, type Size } from './generate';
import type { BenchContext, Row } from './row';
import { type Run, runNode } from './run';

const BASE: Size = { tags: 100, crds: 3, sections: 8 };

/** Always on generated histories, since a real one cannot be made ten times as long. */
export async function measure({ cli, scratch }: BenchContext): Promise<Row[]> {
  async function ingest(size: Size): Promise<Run> {
    const folder = mkdtempSync(join(scratch, 'scale-'));
    return runNode([cli, 'add', await generateHistory(join(folder, 'history.git'), size)], join(folder, 'data'));
  }
  const base = await ingest(BASE);
  const longer = await ingest({ ...BASE, tags: BASE.tags * 10 });
  const wider = await ingest({ ...BASE, crds: BASE.crds * 10 });
  const tags = `${BASE.tags * 10} tags, against ${BASE.tags}`;
  return [
    { work: `Ingest ${tags}`, value: longer.seconds, baseline: base.seconds, unit: 's', limit: 12 },
    // Caches of a fixed size, and the heap around them, are not yet full in the shorter run.
    { work: `Peak memory at ${tags}`, value: longer.peakMib, baseline: base.peakMib, unit: 'MiB', limit: 1.5 },
    {
      work: `Ingest ${BASE.crds * 10} CRDs, against ${BASE.crds}`,
      value: wider.seconds,
      baseline: base.seconds,
      unit: 's',
      limit: 12,
    },
  ];
}
