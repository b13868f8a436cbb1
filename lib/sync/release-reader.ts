import { distinct } from '../base/group';
import { asyncMemo, type Memo, memo } from '../base/memo';
import { isTemplatePath } from '../crd/read';
import { chooseCopies } from '../snapshot/choose';
import type { SnapshotContext } from '../snapshot/context';
import type { Copy } from '../snapshot/eligible';
import type { Absence } from '../snapshot/files';
import type { Placed, Precedent } from '../snapshot/gap';
import { fileFilter } from '../snapshot/globs';
import { type Moment, momentOf } from '../snapshot/moment';
import { filesToFetch, readSnapshot, scanFiles } from '../snapshot/read-files';
import type { Scanned } from '../snapshot/reader';
import { READER_REVISION } from '../snapshot/revision';
import type { Tag } from '../snapshot/series';
import type { Contents } from '../store/contents';
import type { SnapshotRecord } from '../store/records';
import { Blobs } from './blobs';
import type { Unjudged } from './lineage';
import type { Sync } from './series-sync';

/** Threads take longer to start than this many tags take to read. */
const TAGS_WORTH_THREADS = 12;
/** How many releases the threads may be ahead of the one that is being stored. An open package is held in memory. */
const LOOKAHEAD = { commit: 16, package: 8 };
const MAY_COME_BACK = new Set<Absence>(['not-published', 'wrong-digest', 'damaged']);

const outside = (paths: readonly string[], known: ReadonlySet<string>): string[] =>
  paths.filter((path) => !known.has(path));

/** Helm renders a template, which makes parsing it of no use. */
const filesToParse = (chosen: readonly Placed[]): string[] =>
  distinct(chosen.map(({ file }) => file)).filter((file) => !isTemplatePath(file));

/** Turns a source's tags into snapshots in `contents`. A release's choice of copies rests on the one before it. */
export class ReleaseReader {
  readonly blobs: Blobs;
  private readonly lookahead: number;
  private readonly scans: Memo<Promise<Scanned>>;
  private readonly listings = asyncMemo<Set<string>>({ max: 64 });
  private readonly forecasts = memo<string[]>(4);
  private latestForecast?: string[];
  private readonly momentOf: (tag: string) => Moment;
  private queue: Tag[] = [];
  private started = 0;

  /** `releases` is the whole series. */
  constructor(
    private readonly sync: Sync,
    private readonly contents: Contents,
    releases: readonly Tag[],
  ) {
    this.blobs = new Blobs(contents);
    this.lookahead = LOOKAHEAD[sync.source.origin];
    this.scans = asyncMemo({ max: 2 * this.lookahead });
    this.momentOf = momentOf(sync.source.origin === 'commit' ? releases : []);
  }

  async close(): Promise<void> {
    await this.blobs.close();
    this.sync.source.close?.();
  }

  contextOf({ tag }: Tag, precedent: Precedent, moment = this.momentOf(tag)): SnapshotContext {
    return { origin: this.sync.source.origin, globs: this.sync.series.globs, precedent, moment };
  }

  /** Says which tags are about to be read, in order, so that they can be fetched in bulk and read ahead. */
  async expect(tags: Tag[]): Promise<void> {
    const { source, series, onProgress } = this.sync;
    const filter = fileFilter(series.globs);
    [this.queue, this.started] = [tags, 1];
    if (tags.length > TAGS_WORTH_THREADS) this.blobs.startThreads();
    await source.prefetch?.(
      tags,
      (paths) => filesToFetch(paths, filter),
      (done) => onProgress?.({ phase: 'scanning', done, total: tags.length }),
    );
  }

  /** The files of `likely` are parsed at once, which scans them too. */
  scan(tag: Tag, likely: ReadonlySet<string> = new Set()): Promise<Scanned> {
    const { source, series } = this.sync;
    return this.scans(`${tag.tag} ${tag.id}`, async () => {
      const files = await source.open(tag);
      await this.blobs.read(
        'parse',
        files,
        files.paths.filter((path) => likely.has(path)),
      );
      return scanFiles(files, series, this.blobs);
    });
  }

  pathsOf(tag: Tag): Promise<Set<string>> {
    return this.listings(tag.tag, async () => new Set((await this.sync.source.open(tag)).paths));
  }

  /** Fetches in bulk what `copiesOutside` will read. */
  async prefetchOutside(tags: Tag[], known: ReadonlySet<string>): Promise<void> {
    const filter = fileFilter(this.sync.series.globs);
    await this.sync.source.prefetch?.(
      tags,
      (paths) => filesToFetch(outside(paths, known), filter),
      () => {},
    );
  }

  /** The copies in those of a tag's files whose paths are not among `known`. */
  async copiesOutside(tag: Tag, known: ReadonlySet<string>): Promise<Copy[]> {
    await this.prefetchOutside([tag], known);
    const files = await this.sync.source.open(tag);
    return (await scanFiles({ ...files, paths: outside(files.paths, known) }, this.sync.series, this.blobs)).copies;
  }

  /** The definitions of these names alone. No other is parsed. */
  async readSome(tag: Tag, precedent: Precedent, names: ReadonlySet<string>): Promise<SnapshotRecord['definitions']> {
    this.sync.onProgress?.({ phase: 'scanning', done: 0, total: 0, tag: tag.tag });
    const context = { ...this.contextOf(tag, precedent), only: names };
    return (await readSnapshot(await this.scan(tag), context, this.blobs)).definitions;
  }

  /** With `moment`, the tag is a ref that is no release. */
  async read(tag: Tag, precedent: Precedent, moment?: Moment): Promise<Unjudged> {
    const done = this.queue.findIndex((queued) => queued.tag === tag.tag);
    this.sync.onProgress?.({ phase: 'reading', done, total: this.queue.length, tag: tag.tag });
    const scanning = this.scan(tag);
    this.readAhead(done + 1 + this.lookahead, precedent);
    const scanned = await scanning;
    const { files, scans } = scanned;
    const { sampleFiles, ...snapshot } = await readSnapshot(
      scanned,
      this.contextOf(tag, precedent, moment),
      this.blobs,
    );
    const texts = await this.blobs.read('text', files, sampleFiles);
    const samples = sampleFiles.flatMap((file, i) => (texts[i]?.address ? [{ file, text: texts[i].address }] : []));
    const missing = [
      ...[...scans].flatMap(([path, { unread }]) => (unread === 'missing' ? path : [])),
      ...[...(files.absent ?? [])].flatMap(([path, absence]) => (MAY_COME_BACK.has(absence) ? path : [])),
    ].flatMap((path) => files.idOf?.(path) ?? []);
    return {
      tag: tag.tag,
      date: tag.date,
      commit: tag.id,
      reader: READER_REVISION,
      snapshot: this.contents.put(snapshot),
      samples: this.contents.put(samples),
      gap: snapshot.gap,
      ...(missing.length > 0 && { missing }),
    };
  }

  /** Parses what later releases are likely to choose. A failure is met again, and reported, in that release's turn. */
  private readAhead(end: number, precedent: Precedent): void {
    const likely = new Set(this.latestForecast ?? filesToParse(precedent.definitions));
    for (const later of this.queue.slice(this.started, end))
      this.scan(later, likely)
        .then((scanned) => this.blobs.read('parse', scanned.files, this.forecast(later, scanned.copies, precedent)))
        .catch(() => {});
    this.started = Math.max(this.started, end);
  }

  /** Releases that keep their copies in the same files nearly always choose alike, so the choice is made once. */
  private forecast(tag: Tag, copies: Copy[], precedent: Precedent): string[] {
    this.latestForecast = this.forecasts(copies.map(({ file }) => file).join('\0'), () =>
      filesToParse(chooseCopies(copies, this.contextOf(tag, precedent)).chosen),
    );
    return this.latestForecast;
  }
}
