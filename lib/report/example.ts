import type { JsonObject } from '../base/json';
import { toDefinition } from '../crd/definition';
import type { Snapshot } from '../crd/snapshot';
import type { ExampleCharts, RuleExample } from '../rules/rule';
import { compareSnapshots } from './compare';
import type { Report } from './types';

const snapshotOf = (manifests: JsonObject[], charts: ExampleCharts = { chartCopies: [] }): Snapshot => ({
  definitions: manifests.map((manifest) => ({
    name: toDefinition(manifest).name,
    file: 'crds.yaml',
    line: 1,
    manifest,
  })),
  skipped: [],
  problems: [],
  ...charts,
});

/** What the whole catalogue says of one rule's example. */
export const exampleReport = ({ old, next, charts }: RuleExample): Report =>
  compareSnapshots(snapshotOf(old, charts?.old), snapshotOf(next, charts?.next), { from: 'old', to: 'new' });
