import type { ProcedureId } from '../../../lib/rules/procedures/registry';
import { checkConversion, checkKubernetes, checkNotStored, checkStatusRights } from './inspect';
import { applyServerSide, keepFromHelm, retypeField, startPruning } from './install';
import { copyObjects, replaceCrd } from './recreate';
import type { Rehearsal } from './scene';
import { backUp, migrateStorage, relabelOwners } from './storage';

/** A procedure that is missing here fails the type check, and so the build. */
export const REHEARSALS: Record<ProcedureId, Rehearsal> = {
  'migrate-storage': migrateStorage,
  'replace-crd': replaceCrd,
  'relabel-owners': relabelOwners,
  'back-up': backUp,
  'copy-objects': copyObjects,
  'start-pruning': startPruning,
  'retype-field': retypeField,
  'apply-server-side': applyServerSide,
  'keep-from-helm': keepFromHelm,
  'check-kubernetes': checkKubernetes,
  'check-not-stored': checkNotStored,
  'check-conversion': checkConversion,
  'check-status-rights': checkStatusRights,
};
