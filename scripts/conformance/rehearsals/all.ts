import type { ProcedureId } from '../../../lib/rules/procedures/registry';
import { adoptIntoHelm, applyChartCrds, keepFromHelm } from './helm';
import { checkConversion, checkKubernetes, checkNotStored, checkStatusRights } from './inspect';
import { applyServerSide, retypeField, startPruning } from './install';
import { copyObjects, replaceCrd } from './recreate';
import { installRelease, verifyRelease } from './release';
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
  'adopt-into-helm': adoptIntoHelm,
  'apply-chart-crds': applyChartCrds,
  'install-release': installRelease,
  'verify-release': verifyRelease,
  'check-kubernetes': checkKubernetes,
  'check-not-stored': checkNotStored,
  'check-conversion': checkConversion,
  'check-status-rights': checkStatusRights,
};
