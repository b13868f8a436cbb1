import pLimit from 'p-limit';
import { join } from 'pathe';
import { UserError } from '../base/error';
import { LIMITS } from '../base/limits';
import type { Absence, Files } from '../snapshot/files';
import type { Tag } from '../snapshot/series';
import { withSubcharts } from './archive/subcharts';
import { type Allowance, type Entries, memoryFiles, newAllowance } from './archive/unpack';
import { DeliveryError, type Source } from './source';

const RETRIES_AT_ONCE = 6;

/** One download of a release. */
export interface Part {
  /** Without credentials. It names the part in messages, and when it is looked for again. */
  address: string;
  /** The folder that its files go to. */
  place: string;
  load(allowance: Allowance): Promise<Entries>;
}

/** What a source of published packages has to provide. */
export interface Publisher extends Pick<Source, 'tags' | 'identify' | 'resolve' | 'explainNoTags' | 'close'> {
  partsOf(tag: Tag): Part[];
}

/** Undefined if the part was delivered, else the reason. Any other failure is thrown. */
const absenceIn = (loading: Promise<unknown>): Promise<Absence | undefined> =>
  loading.then(
    () => undefined,
    (error) => (error instanceof DeliveryError ? error.absence : Promise.reject(error)),
  );

async function filesOf(parts: Part[]): Promise<Files> {
  const allowance = newAllowance();
  const entries: Entries = new Map();
  const absent = new Map<string, Absence>();
  for (const { place, load } of parts) {
    const loading = load(allowance);
    const absence = await absenceIn(loading);
    if (absence) absent.set(place, absence);
    else for (const [path, bytes] of await loading) entries.set(join(place, path), bytes);
  }
  const files = memoryFiles(entries);
  const idOf = (path: string): string | undefined =>
    absent.has(path) ? parts.find(({ place }) => place === path)?.address : files.idOf?.(path);
  return withSubcharts({ ...files, absent, idOf }, allowance);
}

/** A source whose releases are downloads, unpacked in memory. */
export function packageSource(name: string, { partsOf, ...publisher }: Publisher): Source {
  let listed: Tag[] = [];
  return {
    ...publisher,
    origin: 'package',
    async tags() {
      listed = await publisher.tags();
      if (listed.length > LIMITS.tags) throw new UserError(`${name} has more tags than the limit of ${LIMITS.tags}.`);
      return listed;
    },
    open: (tag) => filesOf(partsOf(tag)),
    async present(addresses) {
      const limit = pLimit(RETRIES_AT_ONCE);
      const parts = listed.flatMap(partsOf).filter(({ address }) => addresses.includes(address));
      const retry = async ({ address, load }: Part): Promise<string[]> =>
        (await absenceIn(load(newAllowance()))) ? [] : [address];
      return (await Promise.all(parts.map((part) => limit(retry, part))).finally(limit.clearQueue)).flat();
    },
  };
}
