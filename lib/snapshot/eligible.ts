import { posix } from 'node:path';
import { code } from '../base/prose';
import type { Moment } from './moment';
import { archivedVersion, isAside, isInstallFolder, isTestData } from './places';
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
}

/** The file that each definition was read from a release earlier, by its name. */
export type Before = ReadonlyMap<string, string>;

/** Gives the reason for which a copy does not count, judged among the copies that are still in. */
type Filter = (copies: Copy[], moment: Moment, before: Before) => (copy: Copy) => string | undefined;

const patches: Filter = () => (copy) =>
  copy.incomplete && `A patch or template, not a whole definition: ${copy.incomplete}.`;

const testData: Filter = () => (copy) => (isTestData(copy.place) ? 'Test data.' : undefined);

const archives: Filter = (copies, { numbers, released }) => {
  const named = copies.flatMap(({ place }) => archivedVersion(place) ?? []).map((version) => version.numbers);
  const highest = named.sort(compareNumbers).at(-1) ?? [];
  const current = released || (numbers && compareNumbers(highest, numbers) < 0) ? numbers : highest;
  return ({ place }) => {
    const archived = archivedVersion(place)?.numbers;
    if (!archived || compareNumbers(archived, current?.slice(0, archived.length) ?? []) === 0) return undefined;
    return `An archive of version ${archived.join('.')}.`;
  };
};

/** `acme.io` for `db.acme.io`. Under a domain that many projects share, one more label tells them apart. */
const ownerOf = ({ group }: Copy): string =>
  group
    .split('.')
    .slice(/\.(?:x-)?k8s\.io$/.test(group) ? -3 : -2)
    .join('.');

const squeezed = (text: string): string => text.toLowerCase().replace(/[^a-z0-9]/g, '');

/** Such as a `postgres/` folder that holds `postgreses.db.acme.io`: the place for something that the project uses. */
function isInFolderNamedAfterIt({ place, name, group }: Copy): boolean {
  const folder = squeezed(posix.basename(posix.dirname(place)));
  return folder.length > 3 && !isInstallFolder(place) && (name.startsWith(folder) || squeezed(group).includes(folder));
}

const EXAMPLE_DOMAIN = /(?:^|\.)example\.org$/;

/** Another project's definitions, kept for development or for an integration. */
const guests: Filter = (copies) => {
  const owners = [...new Set(copies.map(ownerOf))].map((owner) => copies.filter((copy) => ownerOf(copy) === owner));
  const borrowed = new Set(copies.filter(isInFolderNamedAfterIt).map(({ file }) => posix.dirname(file)));
  const isAtHome = ({ file, place, group }: Copy): boolean =>
    !isAside(place) && !borrowed.has(posix.dirname(file)) && (isInstallFolder(place) || !EXAMPLE_DOMAIN.test(group));
  const isHome = (own: Copy[]): boolean => own.some(isAtHome);
  const homes = owners.filter(isHome).flat();
  const homeFolders = new Set(homes.map(({ file }) => posix.dirname(file)));
  const isGuest = (own: Copy[]): boolean =>
    homes.length > 0 &&
    !isHome(own) &&
    own.filter(({ place }) => !isAside(place)).length <= homes.length &&
    !own.some(({ file }) => homeFolders.has(posix.dirname(file)));
  const guestCopies = new Set(owners.filter(isGuest).flat());
  return (copy) => (guestCopies.has(copy) ? `Another project's definitions (${code(copy.group)}).` : undefined);
};

/** Definitions that only examples or tools have, unless those folders hold the project's known ones as well. */
const asides: Filter = (copies, _, before) => {
  const inPlace = copies.filter(({ place }) => !isAside(place)).map(({ name }) => name);
  const installed = new Set(inPlace.length ? inPlace : before.keys());
  const files = [...before.values(), ...copies.filter(({ name }) => installed.has(name)).map(({ file }) => file)];
  const folders = new Set(files.map(posix.dirname));
  // Among folders that each hold one API, `apis/tool/` is one more API.
  const shapeOf = ({ file, group }: Copy): string => `${group} ${file.replace(/(?<=\/)[^/]+(?=\/[^/]+$)/, '*')}`;
  const shapes = new Set(copies.filter(({ place }) => !isAside(place)).map(shapeOf));
  return (copy) =>
    installed.size && !folders.has(posix.dirname(copy.file)) && !shapes.has(shapeOf(copy))
      ? 'Found only among examples, documentation or tools.'
      : undefined;
};

/**
 * Takes out the copies that do not count, and says why. With `lenient`, for a folder that someone pointed at, a filter
 * about places is not applied where it would leave nothing.
 */
export function eligibleCopies(
  all: Copy[],
  moment: Moment,
  before: Before,
  lenient: boolean,
): { copies: Copy[]; reasons: Map<Copy, string> } {
  const reasons = new Map<Copy, string>();
  let copies = all;
  for (const filter of [patches, testData, archives, guests, asides]) {
    const reasonFor = filter(copies, moment, before);
    const out = copies.filter(reasonFor);
    if (lenient && filter !== patches && out.length === copies.length) continue;
    for (const copy of out) reasons.set(copy, reasonFor(copy) ?? '');
    copies = copies.filter((copy) => !reasons.has(copy));
  }
  return { copies, reasons };
}
