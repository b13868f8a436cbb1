import { distinct, groupBy } from '../../base/group';
import { canonicalJson, isObject } from '../../base/json';
import { code } from '../../base/prose';
import { backUp } from './backup';
import { adoptIntoHelm, applyChartCrds, keepFromHelm } from './helm';
import { checkConversion, checkKubernetes, checkNotStored, checkStatusRights } from './inspect';
import { applyServerSide, retypeField, startPruning } from './install';
import { copyObjects, replaceCrd } from './recreate';
import { installRelease, verifyRelease } from './release';
import { isCrdName } from './shell';
import { migrateStorage, relabelOwners } from './storage';
import type { Instructions, Procedure } from './types';

/**
 * Every procedure that crdlog can print, in the order in which an upgrade takes them. Each needs an entry in
 * scripts/conformance/rehearsals, or the type check fails.
 */
const PROCEDURES = {
  'check-kubernetes': checkKubernetes,
  'check-not-stored': checkNotStored,
  'keep-from-helm': keepFromHelm,
  'adopt-into-helm': adoptIntoHelm,
  'back-up': backUp,
  'migrate-storage': migrateStorage,
  'relabel-owners': relabelOwners,
  'replace-crd': replaceCrd,
  'start-pruning': startPruning,
  'retype-field': retypeField,
  'apply-server-side': applyServerSide,
  'apply-chart-crds': applyChartCrds,
  'install-release': installRelease,
  'copy-objects': copyObjects,
  'check-conversion': checkConversion,
  'verify-release': verifyRelease,
  'check-status-rights': checkStatusRights,
} satisfies Record<string, (input: never) => Instructions>;

export type ProcedureId = keyof typeof PROCEDURES;
export type ProcedureInput<Id extends ProcedureId> = Parameters<(typeof PROCEDURES)[Id]>[0];

export const PROCEDURE_IDS = Object.keys(PROCEDURES) as ProcedureId[];

/** Whether every text in it is a name that a shell, a template and kubectl all read as that name. */
function isPlain(value: unknown): boolean {
  if (typeof value === 'string') return /^[a-z0-9][a-z0-9.-]*$/i.test(value);
  return Array.isArray(value) || isObject(value) ? Object.values(value).every(isPlain) : true;
}

function build(id: ProcedureId, input: Procedure['input'], stop: string | undefined): Procedure {
  const { steps, ...rest } = (PROCEDURES[id] as (input: Procedure['input']) => Instructions)(input);
  const first = stop ? [{ title: `Upgrade to ${code(stop)} first, operator included.`, commands: [] }] : [];
  return { id, input, stop, ...rest, steps: [...first, ...steps] };
}

/**
 * Undefined where a name is one that Kubernetes does not allow, such as a plural that starts with `--`. No cluster has
 * such a CRD, and so no name ever needs quoting. A procedure that takes `words` quotes them itself.
 */
export function procedure<Id extends ProcedureId>(
  id: Id,
  input: ProcedureInput<Id>,
  stop?: string,
): Procedure | undefined {
  const data = input as Procedure['input'];
  return data.crds.every(isCrdName) && isPlain({ ...data, words: null }) ? build(id, data, stop) : undefined;
}

/** Makes one procedure of those that differ only in their CRDs, and puts them in the order in which to take them. */
export function mergeProcedures(procedures: readonly (Procedure | undefined)[]): Procedure[] {
  const alike = groupBy(
    procedures.filter((given) => given !== undefined),
    ({ id, input, stop }) => canonicalJson([id, stop, { ...input, crds: [] }]),
  );
  const all = Array.from(alike.values(), (own) => {
    const [{ id, input, stop }] = own;
    return { id, stop, input: { ...input, crds: distinct(own.flatMap((one) => one.input.crds)) } };
  }).sort((a, b) => (a.stop ?? '').localeCompare(b.stop ?? '', 'en', { numeric: true }));
  return PROCEDURE_IDS.flatMap((id) =>
    all.filter((one) => one.id === id).map(({ input, stop }) => build(id, input, stop)),
  );
}
