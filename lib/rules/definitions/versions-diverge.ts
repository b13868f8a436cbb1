import { code, listOf } from '../../base/prose';
import { type ApiVersion, type Definition, storageVersion, versionOf } from '../../crd/definition';
import { type AlignedNode, align } from '../../diff/align';
import {
  fieldChanges,
  isResourceField,
  keepsUnknown,
  rootSchema,
  stopsBeingFreeForm,
  storesPlace,
} from '../../diff/fields';
import { provePruned } from '../../proof/prove-loss';
import { crdExample, INTEGER, object, STRING, widgetVersion } from '../example';
import { type DefinitionContext, type Rule, type Ruling, versioningDocs } from '../rule';
import { STORED_V1 } from './versions';

/** How a served version differs from the one that it is stored as. */
interface Divergence {
  /** Only in the served version. */
  lost: AlignedNode[];
  /** Free-form only in the served version. */
  closed: AlignedNode[];
  /** Only in the storage version. */
  hidden: AlignedNode[];
  retyped: AlignedNode[];
}

function divergence(definition: Definition, version: ApiVersion | undefined): Divergence {
  const found: Divergence = { lost: [], closed: [], hidden: [], retyped: [] };
  const storage = storageVersion(definition);
  if (!version?.served || !storage || definition.conversionWebhook || version.schemaSource === storage.schemaSource)
    return found;
  const tree = align(rootSchema(version.schema), rootSchema(storage.schema));
  const pruning = { old: definition.prunes, next: definition.prunes };
  for (const change of fieldChanges(tree, pruning)) {
    if (change.kind === 'edited' && stopsBeingFreeForm(change.node, pruning)) found.closed.push(change.node);
    if (change.kind === 'removed' && !change.isKept) found.lost.push(change.node);
    if (change.kind === 'added' && !change.wasKept && !isResourceField(change.node)) found.hidden.push(change.node);
    if (change.kind === 'replaced') found.retyped.push(change.node);
  }
  return found;
}

/** The node at the same place in one version's own schema, which is what a manifest has to satisfy. */
function nodeAt(root: AlignedNode, { path }: AlignedNode): AlignedNode | undefined {
  return path.reduce<AlignedNode | undefined>(
    (node, step) => node?.children.find((child) => child.step === step),
    root,
  );
}

const paths = (nodes: AlignedNode[]): string =>
  listOf(
    nodes.map(({ id }) => code(id)),
    4,
  );

function verdictsFor(context: DefinitionContext, nextVersion: ApiVersion, storage: string): Ruling[] {
  const { old, next } = context;
  const oldVersion = versionOf(old, nextVersion.name);
  const now = divergence(next, nextVersion);
  if (Object.values(now).every((nodes) => nodes.length === 0)) return [];
  const before = divergence(old, oldVersion);
  const fresh = (key: keyof Divergence): AlignedNode[] =>
    now[key].filter((node) => !before[key].some(({ id }) => node.id === id || node.id.startsWith(`${id}.`)));
  const tree = align(rootSchema(oldVersion?.schema), rootSchema(nextVersion.schema));
  const worked = (node: AlignedNode): boolean => {
    const own = nodeAt(tree, node);
    if (!oldVersion?.served || !own?.old || !storesPlace(rootSchema(oldVersion.schema), node)) return false;
    return !now.closed.includes(node) || keepsUnknown(own, 'old', { old: true, next: true });
  };
  const [lost, hidden, retyped] = [[...fresh('lost'), ...fresh('closed')], fresh('hidden'), fresh('retyped')];

  const breaks = lost.filter(worked).map((node): Ruling => {
    const own = nodeAt(tree, node);
    const site = oldVersion && own && { ...context, oldVersion, nextVersion, node: own };
    if (now.closed.includes(node))
      return {
        version: nextVersion.name,
        path: node.id,
        severity: 'breaking',
        change: `is not free-form in ${code(storage)}, the storage version`,
        consequence: 'With no conversion webhook, keys that it does not name there are dropped.',
        remedy: `Keep to the keys that ${code(storage)} names. To stay compatible, the maintainer can keep it free-form in every version.`,
        proof: site ? provePruned(site, true) : undefined,
      };
    const arrivals = now.hidden.filter(({ parent }) => parent === node.parent);
    return {
      version: nextVersion.name,
      path: node.id,
      severity: 'breaking',
      change: `is missing from ${code(storage)}, the storage version`,
      consequence: 'With no conversion webhook, values set there are dropped.',
      hint: arrivals.length ? `In the same object, only ${code(storage)} has ${paths(arrivals)}.` : undefined,
      remedy: `Move your manifests to ${code(`${next.group}/${storage}`)}. To stay compatible, the maintainer can keep the old field in ${code(storage)} as optional and deprecated, and add the new one beside it in every version.`,
      proof: site ? provePruned(site) : undefined,
    };
  });
  const unused = lost.filter((node) => !worked(node));
  const parts = [
    unused.length && `what it sets in ${paths(unused)} is dropped`,
    hidden.length && `writing an object through it drops ${paths(hidden)}`,
    retyped.length && `the type of ${paths(retyped)} differs`,
  ].filter((part) => typeof part === 'string');
  if (!parts.length) return breaks;
  const change = `differs from ${code(storage)}, the storage version, and there is no conversion webhook`;
  return [
    ...breaks,
    {
      version: nextVersion.name,
      change,
      consequence: `As a result, ${parts.join('; ')}.`,
      remedy: `Use ${code(`${next.group}/${storage}`)} in manifests and clients.`,
    },
  ];
}

export const versionsDiverge: Rule = {
  id: 'versions-diverge',
  title: 'API versions diverge',
  severity: 'caution',
  explanation:
    'Without a conversion webhook, converting an object only rewrites its `apiVersion`. It is then pruned by the schema of the other version, so a field that one version lacks is lost on the way.',
  remedy:
    'Use the storage version alone. Maintainers can keep every field in every version, the old ones optional and deprecated, or add a conversion webhook.',
  reference: versioningDocs('webhook-conversion'),
  examples: [
    crdExample(
      'breaking',
      'Storage moves to a version without a field',
      {},
      { versions: [widgetVersion('v1'), widgetVersion('v2', { storage: true }, object({ capacity: INTEGER }))] },
    ),
    crdExample(
      'caution',
      'A new version has a field that cannot be stored',
      {},
      { versions: [STORED_V1, widgetVersion('v2', {}, object({ size: INTEGER, colour: STRING }))] },
    ),
  ],
  definition(context) {
    const storage = storageVersion(context.next);
    return storage && context.next.versions.flatMap((version) => verdictsFor(context, version, storage.name));
  },
};
