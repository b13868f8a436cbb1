import type { JsonObject } from '../base/json';
import { toDefinition } from '../crd/definition';
import type { ChartCopy, Snapshot } from '../crd/snapshot';
import type { RuleExample } from '../rules/rule';
import { compareSnapshots } from './compare';
import type { Report } from './types';

const snapshotOf = (manifests: JsonObject[], chartCopies: ChartCopy[] = []): Snapshot => ({
  definitions: manifests.map((manifest) => ({
    name: toDefinition(manifest).name,
    file: 'crds.yaml',
    line: 1,
    manifest,
  })),
  skipped: [],
  problems: [],
  chartCopies,
});

/** What the whole catalogue says of one rule's example. */
export const exampleReport = ({ old, next, oldChartCopies }: RuleExample): Report =>
  compareSnapshots(snapshotOf(old, oldChartCopies), snapshotOf(next), { from: 'old', to: 'new' });
