import { type JsonObject, toJson } from '@/lib/base/json';
import { toDefinition } from '@/lib/crd/definition';
import type { Snapshot } from '@/lib/crd/snapshot';
import { kindsOf, toJsonSchema } from '@/lib/history/json-schema';

/** One JSON Schema for a stream of manifests, which picks each document's own by its `apiVersion` and `kind`. */
export function completionSchema(snapshot: Snapshot): JsonObject {
  const served = snapshot.definitions
    .map(({ manifest }) => toDefinition(manifest))
    .flatMap((definition) =>
      definition.versions
        .filter((version) => version.served)
        .flatMap((version) =>
          kindsOf(definition).map((kind) => ({
            apiVersion: `${definition.group}/${version.name}`,
            kind,
            body: toJsonSchema(definition, version, kind),
          })),
        ),
    );
  const schema = {
    type: 'object',
    properties: {
      apiVersion: { enum: [...new Set(served.map(({ apiVersion }) => apiVersion))] },
      kind: { enum: [...new Set(served.map(({ kind }) => kind))] },
    },
    allOf: served.map(({ apiVersion, kind, body }) => ({
      if: {
        required: ['apiVersion', 'kind'],
        properties: { apiVersion: { const: apiVersion }, kind: { const: kind } },
      },
      // biome-ignore lint/suspicious/noThenProperty: it is a keyword of JSON Schema
      then: body,
    })),
  };
  // The editor knows no bigint.
  return JSON.parse(toJson(schema));
}
