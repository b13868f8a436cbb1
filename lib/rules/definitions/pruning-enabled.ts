import { dig } from '../../base/json';
import { code, listOf } from '../../base/prose';
import type { Definition } from '../../crd/definition';
import { formatPath } from '../../crd/path';
import { walkSchema } from '../../crd/schema';
import { legacyWidget, widget } from '../example';
import { backupOf, fullVersion } from '../procedures/choose';
import { procedure } from '../procedures/registry';
import { crdDocs, type Rule, type Ruling } from '../rule';

/** Objects that name no keys, and so keep nothing once pruning starts. */
function emptiedObjects({ versions }: Definition): string[] {
  const found = new Set<string>();
  for (const { schema } of versions.filter(({ served }) => served))
    walkSchema(schema ?? {}, (node, path) => {
      const keeps = node.properties ?? node.additionalProperties ?? node.preserveUnknownFields ?? node.embeddedResource;
      if (node.type === 'object' && !keeps && path.length && path[0] !== 'metadata') found.add(formatPath(path));
    });
  return [...found];
}

function hasDefaults({ versions }: Definition): boolean {
  let found = false;
  for (const { schema } of versions)
    walkSchema(schema ?? {}, (node) => {
      found ||= node.default !== undefined;
    });
  return found;
}

/** A cluster keeps `preserveUnknownFields: true` unless the new CRD says `false`, and that forbids defaults. */
function leftover(old: Definition, next: Definition): Partial<Ruling> {
  const version = fullVersion(old);
  if (!version || dig(next.manifest, 'spec', 'preserveUnknownFields') === false) return {};
  const refused = hasDefaults(next);
  return {
    remedy: `Set \`spec.preserveUnknownFields\` to \`false\`, since a cluster keeps the old \`true\` and ${refused ? 'then refuses the new CRD for its defaults' : 'then prunes nothing'}. Check first for fields that the schema does not name.`,
    procedures: [procedure('start-pruning', { crds: [old.name], version })],
    ...(refused && {
      error: 'spec.preserveUnknownFields: Invalid value: true: must be false in order to use defaults in the schema',
    }),
  };
}

export const pruningEnabled: Rule = {
  id: 'pruning-enabled',
  title: 'Pruning enabled',
  severity: 'caution',
  explanation:
    'A v1beta1 CRD keeps unknown fields unless it says otherwise, and a v1 CRD drops them. A CRD that was first installed as v1beta1 keeps `preserveUnknownFields: true` through an apply that does not mention it.',
  remedy: 'Back up the objects, and check your manifests for fields that the schema does not name.',
  reference: crdDocs('field-pruning'),
  examples: [
    { title: 'From v1beta1 to v1', severity: 'caution', old: [legacyWidget()], next: [widget()] },
    { title: 'Pruning stops', severity: 'safe', old: [widget()], next: [legacyWidget()] },
  ],
  affects: 'cluster',
  definition({ old, next }) {
    if (old.prunes === next.prunes) return undefined;
    if (!next.prunes) return { severity: 'safe', change: 'no longer drops fields that its schema does not name' };
    const emptied = emptiedObjects(next);
    return {
      change: 'now drops fields that its schema does not name',
      consequence: `They go from new manifests and from stored objects alike.${emptied.length ? ` That is everything in ${listOf(emptied.map(code), 4)}.` : ''}`,
      error: 'Warning: unknown field "spec.…"',
      procedures: [backupOf(old)],
      ...leftover(old, next),
    };
  },
};
