import type { JsonObject } from '../../base/json';
import { widget, widgetVersion } from '../example';
import type { RuleExample } from '../rule';

export const XRD_DOCS = 'https://docs.crossplane.io/latest/composition/composite-resource-definitions/';

/** An XRD with these keys in its `spec`. */
export const composite = (rest: JsonObject): JsonObject => ({
  ...widget(undefined, { scope: 'LegacyCluster', versions: [widgetVersion('v1', { referenceable: true })], ...rest }),
  apiVersion: 'apiextensions.crossplane.io/v1',
  kind: 'CompositeResourceDefinition',
});

export const xrdExample = (
  severity: RuleExample['severity'],
  title: string,
  old: JsonObject,
  next: JsonObject,
): RuleExample => ({ title, severity, old: [composite(old)], next: [composite(next)] });
