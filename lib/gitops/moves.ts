import { groupBy } from '../base/group';
import { canonicalJson } from '../base/json';
import { argoPins } from './managers/argo';
import { dependencyPins } from './managers/chart-dependencies';
import { fluxPins } from './managers/flux';
import { helmfilePins } from './managers/helmfile';
import { kustomizePins } from './managers/kustomize';
import type { Pin } from './pin';
import type { Tree } from './tree';

/** Every way of pinning. A manager only finds pins. */
const MANAGERS: ((tree: Tree) => Pin[])[] = [fluxPins, argoPins, dependencyPins, helmfilePins, kustomizePins];

export const pinsIn = (tree: Tree): Pin[] => MANAGERS.flatMap((find) => find(tree));

/** One pin before and after a change. */
export interface PinMove {
  old: Pin;
  next: Pin;
  /** It names the same release under other values, which may still switch a CRD off. */
  onlyValues: boolean;
}

const repoOf = ({ pinned }: Pin): string | undefined => (pinned.kind === 'release' ? pinned.repo : undefined);

/** Another folder of the same release is no upgrade. */
const releaseOf = ({ pinned }: Pin): string => canonicalJson({ ...pinned, folder: null });

/** What makes two pins the same one, the surest first. The later ones follow a pin whose file or name changed too. */
function identities(before: Pin[], after: Pin[]): ((pin: Pin) => unknown)[] {
  const users = [before, after].map((pins) => groupBy(pins, repoOf));
  // A chart for applications of any kind has many users that have nothing to do with each other.
  const hasOneUser = (pin: Pin): boolean => users.every((byRepo) => byRepo.get(repoOf(pin))?.length === 1);
  return [
    (pin) => [pin.key, releaseOf(pin)],
    ({ key }) => key,
    (pin) => [releaseOf(pin), pin.name],
    (pin) => [repoOf(pin), pin.name],
    (pin) => (repoOf(pin) ? [repoOf(pin), hasOneUser(pin) || pin.key] : pin.file),
    ({ name, installer }) => [name, installer.tool],
  ];
}

/** A pin that is new, or that is gone, has not moved. */
export function movedPins(before: Pin[], after: Pin[]): PinMove[] {
  const [olds, pairs] = [new Set(before), new Map<Pin, Pin>()];
  for (const identityOf of identities(before, after)) {
    const waiting = groupBy([...olds], (pin) => canonicalJson(identityOf(pin)));
    for (const next of after.filter((pin) => !pairs.has(pin))) {
      const old = waiting.get(canonicalJson(identityOf(next)))?.shift();
      if (!old) continue;
      pairs.set(next, old);
      olds.delete(old);
    }
  }
  const moves = after.flatMap((next) => {
    const old = pairs.get(next);
    if (!old) return [];
    const onlyValues = releaseOf(old) === releaseOf(next);
    return onlyValues && canonicalJson(old.values?.given) === canonicalJson(next.values?.given)
      ? []
      : { old, next, onlyValues };
  });
  // Overlays that leave a pin as their base has it all make the same move.
  const told = ({ old, next }: PinMove): string =>
    canonicalJson([old.pinned, old.values, { ...next, key: null, name: null }]);
  return [...new Map(moves.map((move) => [told(move), move])).values()];
}
