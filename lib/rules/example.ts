import type { JsonObject } from '../base/json';
import type { Severity } from './finding';
import type { RuleExample } from './rule';

export const STRING = { type: 'string' };
export const INTEGER = { type: 'integer' };

export const object = (properties: JsonObject, rest: JsonObject = {}): JsonObject => ({
  type: 'object',
  properties,
  ...rest,
});

export const widgetVersion = (name: string, rest: JsonObject = {}, spec = object({ size: INTEGER })): JsonObject => ({
  name,
  served: true,
  storage: false,
  ...rest,
  schema: { openAPIV3Schema: object({ spec }) },
});

/** A CRD with one version, `v1`, unless `rest` overrides that or other keys of its `spec`. */
export function widget(spec?: JsonObject, rest: JsonObject = {}): JsonObject {
  const body = {
    group: 'example.com',
    names: { kind: 'Widget', plural: 'widgets' },
    scope: 'Namespaced',
    versions: [widgetVersion('v1', { storage: true }, spec)],
    ...rest,
  };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${body.names.plural}.${body.group}` },
    spec: body,
  };
}

/** v1beta1 does not let all versions have the same schema of their own, so it stands above them. */
export function legacyWidget(spec?: JsonObject): JsonObject {
  const { schema = null, ...version } = widgetVersion('v1', { storage: true }, spec);
  return { ...widget(spec, { versions: [version], validation: schema }), apiVersion: 'apiextensions.k8s.io/v1beta1' };
}

/** An edit to the schema of `spec`. */
export const specExample = (severity: Severity, title: string, old: JsonObject, next: JsonObject): RuleExample => ({
  title,
  severity,
  old: [widget(old)],
  next: [widget(next)],
});

/** An edit to one field of `spec`: `old` and `next` are laid over `shared`. */
export const fieldExample = (
  severity: Severity,
  title: string,
  [name, shared]: [string, JsonObject],
  old: JsonObject,
  next: JsonObject,
): RuleExample =>
  specExample(severity, title, object({ [name]: { ...shared, ...old } }), object({ [name]: { ...shared, ...next } }));

/** An edit to keys of the CRD's own `spec`. */
export const crdExample = (severity: Severity, title: string, old: JsonObject, next: JsonObject): RuleExample => ({
  title,
  severity,
  old: [widget(undefined, old)],
  next: [widget(undefined, next)],
});

/** An edit to keys of the only version. */
export function versionExample(severity: Severity, title: string, old: JsonObject, next: JsonObject): RuleExample {
  const only = (keys: JsonObject): JsonObject => ({ versions: [widgetVersion('v1', { storage: true, ...keys })] });
  return crdExample(severity, title, only(old), only(next));
}

export const exampleManifests = ({ old, next }: RuleExample): { old: JsonObject[]; next: JsonObject[] } => ({
  old,
  next,
});
