import { expect } from 'vitest';
import { dig, type Json, type JsonObject } from '../../../lib/base/json';
import { toDefinition } from '../../../lib/crd/definition';
import type { Snapshot } from '../../../lib/crd/snapshot';
import { compareSnapshots } from '../../../lib/report/compare';
import { outlineOf } from '../../../lib/report/outline';
import type { OutlinedRelease } from '../../../lib/report/types';
import { mergeProcedures, type ProcedureId } from '../../../lib/rules/procedures/registry';
import { scriptsOf } from '../../../lib/rules/procedures/script';
import type { Procedure } from '../../../lib/rules/procedures/types';
import type { Stage } from '../stage';

export type Scene = (stage: Stage) => Promise<void>;
type Titled = [title: string, scene: Scene];

/** A procedure at work on a real API server: at least once when all goes well, and once when a step fails. */
export interface Rehearsal {
  succeeds: [Titled, ...Titled[]];
  fails: [Titled, ...Titled[]];
}

type Side = JsonObject | JsonObject[];

export const snapshotOf = (side: Side): Snapshot => ({
  definitions: [side]
    .flat()
    .map((manifest) => ({ name: toDefinition(manifest).name, file: 'crds.yaml', line: 1, manifest })),
  skipped: [],
  problems: [],
  chartCopies: [],
});

const outlined = (side: Side, index: number): OutlinedRelease => ({
  tag: `v${index}`,
  definitions: snapshotOf(side).definitions.map(outlineOf),
});

/** The procedure that a report gives for an upgrade. */
export function advised(id: ProcedureId, old: Side, next: Side, earlier?: Side[]): Procedure {
  const options = { from: 'old', to: 'new', proofs: false, earlier: earlier?.map(outlined) };
  const { findings } = compareSnapshots(snapshotOf(old), snapshotOf(next), options);
  const given = mergeProcedures(findings.flatMap(({ procedures }) => procedures ?? [])).filter((one) => one.id === id);
  expect(given).toHaveLength(1);
  return given[0] as Procedure;
}

export const blocks = (...upgrade: Parameters<typeof advised>): string[] => scriptsOf(advised(...upgrade));

export const specsOf = (objects: JsonObject[]): (Json | undefined)[] => objects.map(({ spec }) => spec);
export const uidsOf = (objects: JsonObject[]): (Json | undefined)[] =>
  objects.map((one) => dig(one, 'metadata', 'uid'));

/** The specs that `applyBoth` makes. */
export const BOTH = [{ size: 'client' }, { size: 'server' }];
