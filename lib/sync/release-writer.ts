import type { Contents } from '../store/contents';
import type { ReleaseRecord, SeriesRecord } from '../store/records';
import type { Store } from '../store/store';

/** About the most work that a crash loses. A transaction for each small release would rewrite the same pages. */
const UNSAVED = { releases: 32, milliseconds: 1000 };

/** Saves releases whole, several to a transaction where they come quickly. */
export class ReleaseWriter {
  private unsaved: ReleaseRecord[] = [];
  private savedAt = -Infinity;

  constructor(
    private readonly store: Store,
    private readonly series: SeriesRecord,
    private readonly contents: Contents,
  ) {}

  async add(release: ReleaseRecord): Promise<void> {
    this.unsaved.push(release);
    const waited = performance.now() - this.savedAt;
    if (this.unsaved.length >= UNSAVED.releases || waited >= UNSAVED.milliseconds) await this.flush();
  }

  async flush(): Promise<void> {
    const releases = this.unsaved.splice(0);
    if (releases.length > 0) await this.store.saveReleases(this.series, releases, this.contents);
    this.savedAt = performance.now();
  }
}
