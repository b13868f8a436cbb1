import type { JsonObject } from '../base/json';
import type { Snapshot } from '../crd/snapshot';
import type { FindingBrief, Release } from '../history/types';
import { headlineOfCounts } from '../report/headline';
import type { OutlinedRelease } from '../report/types';
import { summarise } from '../rules/finding';
import { RULES_REVISION } from '../rules/revision';
import type { Precedent } from '../snapshot/gap';
import { hashOf } from '../store/chunks';
import type { Contents } from '../store/contents';
import type { ReleaseRecord, SnapshotRecord, StoredComparison } from '../store/records';
import type { Sync } from './series-sync';
import { shareBranches } from './share-branches';

export type Unjudged = Omit<ReleaseRecord, 'verdict'> & { verdict?: StoredComparison };

/** Walks up a series, and knows at each release what lies below it. */
export class Lineage {
  private previous?: ReleaseRecord;
  private baseline?: ReleaseRecord;
  /** The releases below the baseline. Of a run that stores the same API versions, only its ends can matter. */
  private readonly earlier: ReleaseRecord[] = [];

  /** The last two snapshots' manifests, by address. The store's cache is too small for the largest projects. */
  private held = new Map<string, JsonObject>();

  constructor(private readonly contents: Contents) {}

  /** Call it with each release in turn, once it is judged. */
  pass(release: ReleaseRecord, prerelease: boolean): void {
    if (prerelease || release.deleted) return;
    this.previous = release;
    if (release.gap) return;
    const { baseline, earlier } = this;
    this.baseline = release;
    if (!baseline) return;
    const storesTheSame = (other?: ReleaseRecord): boolean => other?.verdict.storage === baseline.verdict.storage;
    if (storesTheSame(earlier.at(-1)) && storesTheSame(earlier.at(-2))) earlier.pop();
    earlier.push(baseline);
  }

  async precedent(): Promise<Precedent> {
    const definitionsOf = async (release?: ReleaseRecord): Promise<SnapshotRecord['definitions']> =>
      release ? (await this.contents.get<SnapshotRecord>(release.snapshot)).definitions : [];
    const gap = this.previous?.gap ? await definitionsOf(this.previous) : undefined;
    return { definitions: await definitionsOf(this.baseline), gapNames: gap?.map(({ name }) => name) };
  }

  /** The release with its verdict against the baseline: the stored one, if nothing that it rests on has changed. */
  async judge(release: Unjudged): Promise<ReleaseRecord> {
    const below = [this.baseline, ...this.earlier].map((other) => `${other?.tag} ${other?.snapshot}`);
    const key = hashOf([RULES_REVISION, release.snapshot, ...below].join('\n'));
    const verdict = release.verdict?.key === key ? release.verdict : await this.compare(release, key);
    return { ...release, verdict };
  }

  /** Call it right after `judge`, which has loaded the release's definitions. */
  async show(
    { tag, gap, snapshot, verdict }: ReleaseRecord,
    prerelease: boolean,
    onRelease: NonNullable<Sync['onRelease']>,
  ): Promise<void> {
    const { definitions: stored } = await this.contents.get<SnapshotRecord>(snapshot);
    const definitions = await this.contents.get<Release['definitions']>(verdict.definitions);
    await onRelease({ tag, gap, prerelease, baseline: verdict.baseline, definitions }, async (_, name) => {
      const found = stored.find((definition) => definition.name === name);
      return (
        found && { ...found, manifest: this.held.get(found.manifest) ?? (await this.contents.get(found.manifest)) }
      );
    });
  }

  private async compare(release: Unjudged, key: string): Promise<StoredComparison> {
    // The rules are slow to load, and a sync that finds nothing new needs none.
    const [{ compareSnapshots }, { outlineOf }] = await Promise.all([
      import('../report/compare'),
      import('../report/outline'),
    ]);
    const { contents, baseline } = this;
    const [next, old] = await this.load(release, baseline ?? release);
    const options = { to: release.tag, proofs: false, earlier: await this.outlinesOfEarlier() };
    const report = baseline && compareSnapshots(old, next, { ...options, from: baseline.tag });
    const pairs = new Map(report?.definitions.map((pair) => [pair.next?.name, pair]));
    const definitions: Release['definitions'] = next.definitions.map((definition) => {
      const pair = pairs.get(definition.name);
      const { summary = summarise([]), changeCounts = summarise([]) } = pair ?? {};
      return { ...(pair?.next ?? outlineOf(definition)), summary, changeCounts };
    });
    const changes = (report?.findings ?? []).map(
      ({ id, rule, severity, message, crd, version, path, movedTo, successors, group, harm }): FindingBrief => ({
        id,
        rule,
        severity,
        message,
        crd,
        version,
        path,
        movedTo,
        successors,
        group,
        harm,
      }),
    );
    return {
      key,
      rules: String(RULES_REVISION),
      baseline: baseline?.tag ?? null,
      summary: report?.summary ?? summarise([]),
      headline: report?.headline ?? headlineOfCounts(summarise([])),
      count: definitions.length,
      storage: hashOf(
        definitions
          .map(
            ({ name, versions }) => `${name} ${versions.find((v) => v.storage)?.name} ${versions.map((v) => v.name)}`,
          )
          .join(),
      ),
      definitions: contents.put(definitions),
      changes: contents.put(changes),
    };
  }

  private async load(...releases: [Unjudged, Unjudged]): Promise<[Snapshot, Snapshot]> {
    const records = await this.contents.getAll<SnapshotRecord>(releases.map(({ snapshot }) => snapshot));
    const addresses = records.flatMap(({ definitions }) => definitions.map(({ manifest }) => manifest));
    const fresh = addresses.filter((address) => !this.held.has(address));
    for (const [i, manifest] of (await this.contents.getAll<JsonObject>(fresh)).entries())
      this.held.set(fresh[i] ?? '', manifest);
    this.held = new Map(addresses.map((address) => [address, this.held.get(address) ?? {}]));
    const snapshotOf = ({ definitions, ...rest }: SnapshotRecord): Snapshot => ({
      ...rest,
      definitions: definitions.map((definition) => ({
        ...definition,
        manifest: this.held.get(definition.manifest) ?? {},
      })),
    });
    const [next, old] = records.map(snapshotOf) as [Snapshot, Snapshot];
    const before = new Map(old.definitions.map(({ name, manifest }) => [name, manifest]));
    for (const { name, manifest } of next.definitions) shareBranches(manifest, before.get(name));
    return [next, old];
  }

  private async outlinesOfEarlier(): Promise<OutlinedRelease[]> {
    const outlines = await this.contents.getAll<Release['definitions']>(
      this.earlier.map(({ verdict }) => verdict.definitions),
    );
    return this.earlier.map(({ tag }, i) => ({ tag, definitions: outlines[i] ?? [] }));
  }
}
