import { dirname } from 'pathe';
import type { Gap } from './reasons';

export interface Placed {
  name: string;
  file: string;
}

/** What the releases before a set of files had. */
export interface Precedent {
  /** The definitions of the nearest lower release that is no gap. */
  definitions: readonly Placed[];
  /** The names at the previous release, if that one is a gap. */
  gapNames?: readonly string[];
}

export const NO_PRECEDENT: Precedent = { definitions: [] };

export function lostSince(precedent: Precedent, definitions: readonly Placed[]): Placed[] {
  const names = new Set(definitions.map(({ name }) => name));
  return precedent.definitions.filter(({ name }) => !names.has(name));
}

/** The loss was meant if a second release in a row keeps the same definitions, in the folder that the lost ones left. */
function isConfirmed(lost: Placed[], definitions: readonly Placed[], { gapNames }: Precedent): boolean {
  const folders = new Set(definitions.map(({ file }) => dirname(file)));
  const names = new Set(definitions.map(({ name }) => name));
  return (
    Boolean(gapNames?.length && gapNames.every((name) => names.has(name))) &&
    lost.some(({ file }) => folders.has(dirname(file)))
  );
}

/** A gap, where more than half of the definitions are gone and next to none arrived. */
export function massLoss(definitions: readonly Placed[], precedent: Precedent, archived: boolean): Gap | undefined {
  const lost = lostSince(precedent, definitions);
  const before = precedent.definitions.length;
  const arrived = definitions.length - (before - lost.length);
  if (lost.length * 2 <= before || arrived * 4 >= lost.length || isConfirmed(lost, definitions, precedent))
    return undefined;
  const places = [...new Set(lost.map(({ file }) => (file.includes('/') ? dirname(file) : file)))];
  return { kind: 'lost', lost: lost.length, of: before, places, archived };
}
