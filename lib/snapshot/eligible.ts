import { basename, dirname } from 'pathe';
import type { SnapshotContext } from './context';
import type { Moment } from './moment';
import { archivedVersion, isAside, isInstallFolder, isTestData } from './places';
import type { Exclusion } from './reasons';
import type { CopyFacts } from './scan';
import { compareNumbers } from './version';

/** One definition in one file. */
export interface Copy extends CopyFacts {
  file: string;
  /** The part of `file` that says what kind of file it is: all of it, unless a glob named its folder. */
  place: string;
  bundle: boolean;
  /** Its file is a symbolic link. */
  linked: boolean;
  /** The release for which its chart says it is. */
  appVersion?: string;
  /** Its position among files that were named one by one, where a later copy replaces an earlier one. */
  turn?: number;
}

/** The file that each definition was read from a release earlier, by its name. */
export type Before = ReadonlyMap<string, string>;

/** Gives the reason for which a copy does not count, judged among the copies that are still in. */
type Filter = (copies: Copy[], moment: Moment, before: Before) => (copy: Copy) => Exclusion | undefined;

const patches: Filter = () => (copy) => copy.incomplete && { kind: 'incomplete', missing: copy.incomplete };

const testData: Filter = () => (copy) => (isTestData(copy.place) ? { kind: 'test-data' } : undefined);

const archives: Filter = (copies, { numbers, released }) => {
  const named = copies.flatMap(({ place }) => archivedVersion(place) ?? []).map((version) => version.numbers);
  const highest = named.sort(compareNumbers).at(-1) ?? [];
  const current = released || (numbers && compareNumbers(highest, numbers) < 0) ? numbers : highest;
  return ({ place }) => {
    const archived = archivedVersion(place)?.numbers;
    if (!archived || compareNumbers(archived, current?.slice(0, archived.length) ?? []) === 0) return undefined;
    return { kind: 'archive', version: archived };
  };
};

/** `acme.io` for `db.acme.io`. Under a domain that many projects share, one more label tells them apart. */
const ownerOf = ({ group }: Copy): string =>
  group
    .split('.')
    .slice(/\.(?:x-)?k8s\.io$/.test(group) ? -3 : -2)
    .join('.');

const squeezed = (text: string): string => text.toLowerCase().replace(/[^a-z0-9]/g, '');

/** A `postgres/` folder that holds `postgreses.db.acme.io` suggests a dependency, not the project's own API. */
function isInFolderNamedAfterIt({ place, name, group }: Copy): boolean {
  const folder = squeezed(basename(dirname(place)));
  return folder.length > 3 && !isInstallFolder(place) && (name.startsWith(folder) || squeezed(group).includes(folder));
}

const EXAMPLE_DOMAIN = /(?:^|\.)example\.org$/;

/** Another project's definitions, kept for development or for an integration. */
const guests: Filter = (copies) => {
  const owners = [...new Set(copies.map(ownerOf))].map((owner) => copies.filter((copy) => ownerOf(copy) === owner));
  const borrowed = new Set(copies.filter(isInFolderNamedAfterIt).map(({ file }) => dirname(file)));
  const isAtHome = ({ file, place, group }: Copy): boolean =>
    !isAside(place) && !borrowed.has(dirname(file)) && (isInstallFolder(place) || !EXAMPLE_DOMAIN.test(group));
  const isHome = (own: Copy[]): boolean => own.some(isAtHome);
  const homes = owners.filter(isHome).flat();
  const homeFolders = new Set(homes.map(({ file }) => dirname(file)));
  const isGuest = (own: Copy[]): boolean =>
    homes.length > 0 &&
    !isHome(own) &&
    own.filter(({ place }) => !isAside(place)).length <= homes.length &&
    !own.some(({ file }) => homeFolders.has(dirname(file)));
  const guestCopies = new Set(owners.filter(isGuest).flat());
  return (copy) => (guestCopies.has(copy) ? { kind: 'guest', group: copy.group } : undefined);
};

/** An XRD is itself a custom resource. In the project that defines its kind, it is a sample like any other. */
const ownObjects: Filter = (copies) => {
  const owners = new Map(copies.filter(({ definedIn }) => !definedIn).map((copy) => [copy.group, ownerOf(copy)]));
  return (copy) => (owners.get(copy.definedIn ?? '') === ownerOf(copy) ? { kind: 'own-object' } : undefined);
};

/** Definitions that only examples or tools have, unless those folders hold the project's known ones as well. */
const asides: Filter = (copies, _, before) => {
  const inPlace = copies.filter(({ place }) => !isAside(place)).map(({ name }) => name);
  const installed = new Set(inPlace.length ? inPlace : before.keys());
  const files = [...before.values(), ...copies.filter(({ name }) => installed.has(name)).map(({ file }) => file)];
  const folders = new Set(files.map((file) => dirname(file)));
  // `apis/tool/` is no tooling if its neighbours such as `apis/widget/` hold the same API group.
  const shapeOf = ({ file, group }: Copy): string => `${group} ${file.replace(/(?<=\/)[^/]+(?=\/[^/]+$)/, '*')}`;
  const shapes = new Set(copies.filter(({ place }) => !isAside(place)).map(shapeOf));
  return (copy) =>
    installed.size && !folders.has(dirname(copy.file)) && !shapes.has(shapeOf(copy)) ? { kind: 'aside' } : undefined;
};

/** Takes out the copies that do not count, and says why. */
export function eligibleCopies(
  all: Copy[],
  { origin, moment }: SnapshotContext,
  before: Before,
): { copies: Copy[]; reasons: Map<Copy, Exclusion> } {
  const reasons = new Map<Copy, Exclusion>();
  const byPlace = origin === 'named' ? [] : [testData, archives, guests, asides, ownObjects];
  let copies = all;
  for (const filter of [patches, ...byPlace]) {
    const reasonFor = filter(copies, moment, before);
    // Someone chose this folder or package, so its layout is no reason to find nothing in it.
    if ((origin === 'folder' || origin === 'package') && filter !== patches && copies.every(reasonFor)) continue;
    copies = copies.filter((copy) => {
      const reason = reasonFor(copy);
      if (reason) reasons.set(copy, reason);
      return !reason;
    });
  }
  return { copies, reasons };
}
