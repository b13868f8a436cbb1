import { join } from 'pathe';
import maxSatisfying from 'semver/ranges/max-satisfying';
import validRange from 'semver/ranges/valid';
import { UserError } from '../base/error';
import { canonicalJson } from '../base/json';
import { code } from '../base/prose';
import { remoteAddress, withoutCredentials } from '../base/remote';
import type { Compared } from '../gitops/judge';
import type { PinMove } from '../gitops/moves';
import type { Pin, Pinned } from '../gitops/pin';
import { compareSnapshots } from '../report/compare';
import type { CompareOptions } from '../report/types';
import { describeLine } from '../rules/helm/upgrades';
import { exclusively, listReleases } from '../sync/series-sync';
import type { Services } from './context';
import { resolveTarget, syncOf } from './repositories';
import { openSide, openSides, type SideOptions, type Sides } from './sides';

/** The two releases that a moved pin stands for. */

type How = Pick<CompareOptions, 'proofs' | 'kubernetes' | 'renames'>;

/** What one would type to name a release. */
interface Typed {
  name: string;
  repo?: string;
  globs: NonNullable<SideOptions['globs']>;
}

const EXACT = /^v?\d+\.\d+\.\d+(?:[-+]\S+)?$|^[\da-f]{7,}$/;

/** A range stands for the highest version in it, as it does for the tools. */
async function versionOf(services: Services, { repo, version }: Pinned & { kind: 'release' }): Promise<string> {
  const range = EXACT.test(version) ? null : validRange(version.replaceAll(',', ' '), { loose: true });
  if (!range) return version;
  const sync = await syncOf(services, await resolveTarget(services, repo));
  const tags = (await exclusively(sync, () => listReleases(sync)).finally(sync.source.close)).all.map(({ tag }) => tag);
  const found = tags.includes(version) ? version : maxSatisfying(tags, range, { loose: true });
  if (found) return found;
  throw new UserError(`No version of ${withoutCredentials(repo)} matches ${version}.`, 'not-found');
}

async function typedOf(services: Services, { pinned, values }: Pin): Promise<Typed> {
  if (pinned.kind === 'unresolved') throw new UserError(pinned.reason);
  const address = pinned.kind === 'address' ? pinned.url : pinned.repo;
  // Anyone may open a pull request, so a pin never stands for a path or a project on this machine.
  if (!/^(?!file:)[a-z+]+:\/\/|^\w[\w.-]*@/.test(address) || !remoteAddress(address))
    throw new UserError(`Its source ${code(withoutCredentials(address))} is no remote address.`);
  const globs = { values: values?.given };
  if (pinned.kind === 'address') return { name: address, globs };
  const include = pinned.folder ? [pinned.folder] : [];
  return { name: await versionOf(services, pinned), repo: address, globs: { ...globs, include } };
}

async function open(services: Services, from: Typed, to: Typed): Promise<Sides> {
  const optionsOf = ({ repo, globs }: Typed): SideOptions => ({ repo, globs, services, allowEmpty: true });
  if (from.repo === to.repo && canonicalJson(from.globs) === canonicalJson(to.globs))
    return openSides(from.name, to.name, optionsOf(to));
  const [old, next] = [await openSide(from.name, optionsOf(from)), await openSide(to.name, optionsOf(to))];
  const labels = { from: old.label, to: next.label };
  return { old, next, compare: async (how) => compareSnapshots(old.snapshot, next.snapshot, { ...labels, ...how }) };
}

/** Throws a `UserError` with the reason where a release cannot be had. */
export async function compareMove(services: Services, move: PinMove, how: How): Promise<Compared> {
  const to = await typedOf(services, move.next);
  const from = await typedOf(services, move.old);
  const notes: string[] = [];
  let sides = await open(services, from, to);
  const [folder] = to.globs.include ?? [];
  const isEmpty = sides.old.snapshot.definitions.length + sides.next.snapshot.definitions.length === 0;
  if (folder && isEmpty && (await sides.next.readFile(join(folder, 'kustomization.yaml')))) {
    const whole = (typed: Typed): Typed => ({ ...typed, globs: { ...typed.globs, include: [] } });
    sides = await open(services, whole(from), whole(to));
    if (sides.next.snapshot.definitions.length > 0)
      notes.push(`${code(folder)} is a kustomization with no CRDs of its own, so the whole repository was compared.`);
  }
  const [old, next] = [sides.old.snapshot, sides.next.snapshot];
  const report = await sides.compare(how);
  const gapped = [sides.old, sides.next].find(({ snapshot }) => snapshot.gap);
  if (gapped && report.summary.breaking === 0) throw new UserError(`${code(gapped.label)}: ${gapped.snapshot.gap}`);
  const [unread] = next.charts?.flatMap((chart) => chart.unread ?? []) ?? [];
  if (unread) notes.push(`The chart's ${describeLine(unread)} could not be worked out, and may bring further CRDs.`);
  return { source: withoutCredentials(to.repo ?? to.name), old, next, report, notes };
}
