import type { Kubernetes } from '../admission/kubernetes';
import { readFaultLines } from '../formats/ci/fault-lines';
import { type LintReport, lintSnapshot } from '../report/lint';
import { requireDefinitions, type Side, type SideOptions } from './side';
import { sideOfPath } from './side-of-path';
import { openSide } from './sides';

export interface LintRequest extends SideOptions {
  /** Files, folders, archives or addresses, or with `repo` git refs. */
  places: readonly string[];
  kubernetes?: Kubernetes;
}

/** Each place is read by itself, so that two copies of one CRD are both judged. */
function joined(sides: readonly Side[]): Side {
  const all = <K extends 'definitions' | 'skipped' | 'problems'>(key: K): Side['snapshot'][K] =>
    sides.flatMap<unknown>(({ snapshot }) => snapshot[key]) as Side['snapshot'][K];
  const holderOf = (file: string): Side | undefined =>
    sides.find(({ snapshot }) => snapshot.definitions.some((definition) => definition.file === file));
  const definitions = new Map(all('definitions').map((one) => [`${one.name} ${one.file}`, one]));
  return {
    label: sides.map(({ label }) => label).join(', '),
    snapshot: {
      definitions: [...definitions.values()],
      skipped: all('skipped'),
      problems: all('problems'),
      chartCopies: [],
    },
    readFile: async (file) => holderOf(file)?.readFile(file),
    samples: async () => [],
  };
}

/** Would the API server take these CRDs? A file that holds none is passed over, unless none holds any. */
export async function lint({ places, kubernetes, ...options }: LintRequest): Promise<LintReport> {
  const sides: Side[] = [];
  for (const place of new Set(places))
    sides.push(await (options.repo === undefined ? sideOfPath(place, options) : openSide(place, options)));
  const side = requireDefinitions(joined(sides));
  return readFaultLines(lintSnapshot(side.snapshot, kubernetes), side);
}
