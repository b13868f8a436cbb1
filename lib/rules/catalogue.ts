import { ignoredKeywordChanged } from './crossplane/ignored-keyword-changed';
import { xrdImmutableChanged } from './crossplane/xrd-immutable-changed';
import { claimChanged } from './definitions/claim-changed';
import { conversionChanged } from './definitions/conversion-changed';
import { crdAdded } from './definitions/crd-added';
import { crdFormatChanged } from './definitions/crd-format-changed';
import { crdRemoved } from './definitions/crd-removed';
import { crdRenamed } from './definitions/crd-renamed';
import { keepPolicyChanged } from './definitions/keep-policy-changed';
import { kindChanged } from './definitions/kind-changed';
import { namesChanged } from './definitions/names-changed';
import { printerColumnsChanged } from './definitions/printer-columns-changed';
import { pruningEnabled } from './definitions/pruning-enabled';
import { scopeChanged } from './definitions/scope-changed';
import { selectableFieldsChanged } from './definitions/selectable-fields-changed';
import { storageVersionChanged } from './definitions/storage-version-changed';
import { storedVersionRemoved } from './definitions/stored-version-removed';
import { subresourceChanged } from './definitions/subresource-changed';
import { tooLargeForApply } from './definitions/too-large-for-apply';
import { versionAdded } from './definitions/version-added';
import { versionDeprecated } from './definitions/version-deprecated';
import { versionNotServed } from './definitions/version-not-served';
import { versionRemoved } from './definitions/version-removed';
import { versionsDiverge } from './definitions/versions-diverge';
import { boundChanged } from './fields/bound-changed';
import { celRuleChanged } from './fields/cel-rule-changed';
import { combinatorChanged } from './fields/combinator-changed';
import { defaultChanged } from './fields/default-changed';
import { descriptionChanged } from './fields/description-changed';
import { embeddedResourceChanged } from './fields/embedded-resource-changed';
import { enumChanged } from './fields/enum-changed';
import { fieldAdded } from './fields/field-added';
import { fieldDeprecated } from './fields/field-deprecated';
import { fieldRemoved } from './fields/field-removed';
import { fieldUndeclared } from './fields/field-undeclared';
import { formatChanged } from './fields/format-changed';
import { listTypeChanged } from './fields/list-type-changed';
import { mapTypeChanged } from './fields/map-type-changed';
import { nullableChanged } from './fields/nullable-changed';
import { patternChanged } from './fields/pattern-changed';
import { requiredChanged } from './fields/required-changed';
import { typeChanged } from './fields/type-changed';
import { unknownKeysChanged } from './fields/unknown-keys-changed';
import { enteredHelmTemplates } from './helm/entered-helm-templates';
import { helmRenderFails } from './helm/helm-render-fails';
import { leftHelmTemplates } from './helm/left-helm-templates';
import { tooLargeForHelm } from './helm/too-large-for-helm';
import { crdRejected } from './install/crd-rejected';
import { keywordUnknown } from './install/keyword-unknown';
import { needsNewerKubernetes } from './install/needs-newer-kubernetes';
import type { Rule } from './rule';
import { unclassifiedChange } from './unclassified-change';

export const RULES: Rule[] = [
  fieldRemoved,
  fieldAdded,
  fieldUndeclared,
  typeChanged,
  requiredChanged,
  enumChanged,
  defaultChanged,
  boundChanged,
  patternChanged,
  formatChanged,
  nullableChanged,
  unknownKeysChanged,
  embeddedResourceChanged,
  listTypeChanged,
  mapTypeChanged,
  combinatorChanged,
  celRuleChanged,
  fieldDeprecated,
  descriptionChanged,
  crdAdded,
  crdRemoved,
  crdRenamed,
  crdFormatChanged,
  kindChanged,
  scopeChanged,
  namesChanged,
  claimChanged,
  xrdImmutableChanged,
  ignoredKeywordChanged,
  versionAdded,
  versionRemoved,
  versionNotServed,
  versionDeprecated,
  storageVersionChanged,
  storedVersionRemoved,
  versionsDiverge,
  conversionChanged,
  pruningEnabled,
  subresourceChanged,
  printerColumnsChanged,
  selectableFieldsChanged,
  crdRejected,
  keywordUnknown,
  tooLargeForApply,
  needsNewerKubernetes,
  leftHelmTemplates,
  enteredHelmTemplates,
  tooLargeForHelm,
  helmRenderFails,
  keepPolicyChanged,
  unclassifiedChange,
];

export const ruleById = (id: string): Rule | undefined => RULES.find((rule) => rule.id === id);
