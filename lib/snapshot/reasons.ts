import { FILE_TOO_LARGE, inMib, LIMITS } from '../base/limits';
import { code, counted, listOf } from '../base/prose';
import { describeMissingPart, type MissingPart } from '../crd/read';
import type { Absence, Undelivered, Unread } from './files';

/** Why a file was passed over, or a release is a gap. Logic reads these values; only this file puts them into words. */

export type Exclusion =
  | { kind: 'incomplete'; missing: MissingPart }
  | { kind: 'archive'; version: readonly number[] }
  | { kind: 'guest'; group: string }
  | { kind: 'test-data' | 'vendored' | 'aside' | 'own-object' | Absence };

export type Drawback =
  | { kind: 'stale' | 'beside-stale'; release: string }
  | { kind: 'legacy' | 'unstable' | 'side-copy' | 'template' | 'not-rendered' | 'link' | 'replaced' | 'equal' };

export type PassedOver = Exclusion | (Drawback & { winner: string });

export type Gap =
  | { kind: 'undelivered'; address: string; cause: Undelivered }
  | { kind: 'unread'; file: string; name: string }
  | { kind: 'lost'; lost: number; of: number; places: string[]; archived: boolean };

export const UNREAD: Record<Unread | Absence, string> = {
  missing: 'The source lacks the content of this file. Repair it, and sync again.',
  'too-large': FILE_TOO_LARGE,
  denied: 'The file cannot be opened. Check its permissions.',
  lfs: 'It is a Git LFS pointer, not the file. Run `git lfs pull` and compare folders, or read the release assets instead.',
  submodule: 'It lies in a git submodule, which is not read. Read that repository instead.',
  'not-checked-out': 'A sparse checkout leaves it out. Run `git sparse-checkout disable`, or name a second ref.',
  'not-unpacked': 'Its packed chart is damaged, too large or a Git LFS pointer. Run `helm dependency build`.',
  'not-published':
    'It is not published for this release, or not open to you. Check its address, or sync again once it is there.',
  'wrong-digest': 'The download does not match its published digest, so it is not used. Tell its publisher.',
  damaged: 'The download is a damaged archive, a web page, or packed in another way than tar, gzip or zip.',
  oversized: `It is over the limit of ${inMib(LIMITS.downloadBytes)}, or of ${inMib(LIMITS.unpackedBytes)} unpacked.`,
};

const PLAIN_CAUSES = {
  ...UNREAD,
  'test-data': 'Test data.',
  vendored: 'Vendored files are not read.',
  aside: 'Found only among examples, documentation or tools.',
  'own-object': "An example of one of the project's own kinds, not a part of its API.",
  legacy: 'Written as apiextensions v1beta1',
  unstable: 'Not the stable channel',
  'side-copy': 'A side copy',
  template: 'A template',
  'not-rendered': 'Not the rendered bundle',
  link: 'A link',
  replaced: 'Replaced by a later copy',
  equal: 'An equal copy',
};

function causeOf(reason: PassedOver): string {
  switch (reason.kind) {
    case 'incomplete':
      return `A patch or template, not a whole definition: ${describeMissingPart(reason.missing)}.`;
    case 'archive':
      return `An archive of version ${reason.version.join('.')}.`;
    case 'guest':
      return `Another project's definitions (${code(reason.group)}).`;
    case 'stale':
      return `Stale, as it is from release ${code(reason.release)}`;
    case 'beside-stale':
      return `Stale, as its folder is from release ${code(reason.release)}`;
    default:
      return PLAIN_CAUSES[reason.kind];
  }
}

export const describePassedOver = (reason: PassedOver): string =>
  'winner' in reason ? `${causeOf(reason)}: ${code(reason.winner)} counts instead.` : causeOf(reason);

export function describeGap(gap: Gap): string {
  if (gap.kind === 'undelivered') return `${code(gap.address)} cannot be read. ${UNREAD[gap.cause]}`;
  if (gap.kind === 'unread') return `${code(gap.file)} cannot be read here, so ${code(gap.name)} is not known.`;
  const { lost, of, places, archived } = gap;
  const what = lost === of ? `The ${counted(of, 'definition')}` : `${lost} of the ${of} definitions`;
  const rest = archived ? 'and only archives of other releases are left' : 'and none took their place';
  return `${what} from ${listOf(places.map(code), 3)} ${lost === 1 ? 'is' : 'are'} not at this tag, ${rest}. They may now be generated, or published elsewhere.`;
}
