import type { JsonObject } from '../base/json';
import type { SampleFile, Snapshot } from '../crd/snapshot';
import type { StaleExample } from '../report/types';
import { faultsOf } from './check';
import type { Fault } from './explain';
import { lineIn, type Manifest, nameOf, readManifests } from './manifests';
import { Target } from './target';

/** Examples hold placeholders such as `name: <your name>`. Those are no fault of a definition. */
export const faultsUnder = (target: Target, object: JsonObject): Fault[] =>
  faultsOf(target.judge(object)).filter(({ effect, path }) => effect !== 'unchecked' && path[0] !== 'metadata');

function asStale(manifest: Manifest, target: Target): StaleExample[] {
  const { file, object } = manifest;
  const [first, ...others] = faultsUnder(target, object);
  if (!first) return [];
  return [
    {
      file,
      line: lineIn(manifest, first.path),
      kind: String(object.kind),
      name: nameOf(object),
      verdict: first.effect === 'pruned' ? 'pruned' : 'rejected',
      message: others.length ? `${first.message} (and ${others.length} more)` : first.message,
    },
  ];
}

/** The samples that a release's own definitions reject or prune. */
export function staleExamples(samples: readonly SampleFile[], snapshot: Snapshot): StaleExample[] {
  const target = new Target(snapshot);
  return readManifests(samples)
    .manifests.filter(({ object }) => target.definitionOf(object))
    .flatMap((manifest) => asStale(manifest, target));
}

/** Of the samples at `to`, those that the definitions of `from` take whole and those of `to` do not. */
export function newlyStale(samples: readonly Manifest[], from: Snapshot, to: Snapshot): StaleExample[] {
  const [before, after] = [new Target(from), new Target(to)];
  return samples
    .filter(({ object }) => before.definitionOf(object) && faultsUnder(before, object).length === 0)
    .flatMap((manifest) => asStale(manifest, after));
}
