import { matcher } from './globs';
import { compareNumbers, compareVersions, parseVersion, sortable, type Version } from './version';

export interface Tag {
  tag: string;
  /** Changes when the tag is moved: a commit or a digest. Empty where a source's listing does not tell. */
  id: string;
  /** ISO time, or empty where the listing does not tell. */
  date: string;
}

export type Ordered<T> = T & { version: Version; prerelease: boolean };

/** Tags that share a prefix and a way of numbering, lowest first. */
type Family = Ordered<Tag>[];

const UNFINISHED = /alpha|beta|rc|pre|dev|snapshot|nightly|test|canary|^[abm]\.?\d/i;

/** Lowest first, by version and never by date. Names without a version come last, in the order of their dates. */
export function inReleaseOrder<T extends { tag: string; date: string }>(tags: readonly T[]): Ordered<T>[] {
  const parsed = tags.map((tag) => ({
    ...tag,
    version: parseVersion(tag.tag) ?? {
      prefix: '',
      numbers: [Number.MAX_SAFE_INTEGER, Date.parse(tag.date) || 0],
      suffix: '',
    },
  }));
  // Where every tag has a suffix, as in `v1.2.3-acme.1`, a suffix alone does not make a pre-release.
  const alwaysSuffixed = parsed.every(({ version }) => version.suffix);
  return parsed
    .map((tag) => ({ ...tag, prerelease: alwaysSuffixed ? UNFINISHED.test(tag.version.suffix) : !!tag.version.suffix }))
    .sort(
      (a, b) =>
        compareNumbers(a.version.numbers, b.version.numbers) ||
        Number(b.prerelease) - Number(a.prerelease) ||
        compareVersions(a.version, b.version) ||
        (sortable(a.tag) < sortable(b.tag) ? -1 : 1),
    );
}

const prefixOf = (family: Family): string => family[0]?.version.prefix ?? '';

function familiesOf(tags: readonly Tag[]): Family[] {
  const families = new Map<string, Family>();
  for (const tag of inReleaseOrder(tags.filter(({ tag }) => parseVersion(tag)))) {
    const { prefix, numbers } = tag.version;
    const key = `${prefix} ${numbers.length === 1} ${(numbers[0] ?? 0) > 1900}`;
    families.set(key, families.get(key) ?? []);
    families.get(key)?.push(tag);
  }
  return [...families.values()].sort((a, b) => b.length - a.length);
}

/** A prefix that says "this is a part of the project": a Go module's folder, a chart, a client, an unstable channel. */
const namesAPart = (prefix: string): boolean =>
  /\/|(?:^|[-_])(?:helm|charts?|sdk|client|apis?|docs?|edge|nightly|canary)(?:$|[-_])/i.test(
    prefix.replace(/^releases?\//, ''),
  );

const earliest = (tags: Family): string => tags.map(({ date }) => date).sort()[0] ?? '';

/** Whether `upper` took over from `lower`: it starts no sooner and no lower than the last line of `lower` did. */
function continues(lower: Family, upper: Family): boolean {
  const line = lower.at(-1)?.version.numbers.slice(0, 2) ?? [];
  const lastLine = lower.filter(({ version }) => compareNumbers(version.numbers.slice(0, 2), line) === 0);
  const [lineStart, first] = [lastLine[0], upper[0]];
  if (!lineStart || !first) return false;
  return compareVersions(first.version, lineStart.version) >= 0 && earliest(upper) >= earliest(lastLine);
}

function mainFamilies(families: Family[]): Family[] {
  const whole = families.filter((family) => !namesAPart(prefixOf(family)));
  const largest = whole[0] ?? families[0];
  if (!largest) return [];
  const bare = whole.find((family) => prefixOf(family) === '' && family.length * 4 >= largest.length);
  const main = [bare ?? largest];
  const joins = (family: Family): boolean => {
    // A lone tag such as `backup-1` or `go1.22` is no release, unless its number carries on from the series.
    const series = inReleaseOrder(main.flat());
    const [from = [], to = []] = [series.at(-1)?.version.numbers, family[0]?.version.numbers];
    if (family.length === 1 && (to.length !== from.length || (to[0] ?? 0) > (from[0] ?? 0) + 1)) return false;
    return continues(series, family) || continues(family, series);
  };
  for (const family of whole) if (!main.includes(family) && joins(family)) main.push(family);
  return main;
}

/** Of two spellings of one version, such as `1.2.0` and `v1.2.0`, keeps the one that the project uses more. */
function withoutTwins(tags: Ordered<Tag>[]): Ordered<Tag>[] {
  const spelling = ({ tag }: Tag): string => tag.replace(/\d.*/, '');
  const uses = new Map<string, number>();
  for (const tag of tags) uses.set(spelling(tag), (uses.get(spelling(tag)) ?? 0) + 1);
  const kept: Ordered<Tag>[] = [];
  for (const tag of tags) {
    const last = kept.at(-1);
    if (!last || compareVersions(last.version, tag.version) || spelling(last) === spelling(tag)) kept.push(tag);
    else if ((uses.get(spelling(tag)) ?? 0) >= (uses.get(spelling(last)) ?? 0)) kept[kept.length - 1] = tag;
  }
  return kept;
}

/** Leaves out a tag such as `v1.2` that is moved along to the latest `v1.2.x`. */
function withoutFloating(tags: Ordered<Tag>[]): Ordered<Tag>[] {
  const lineOf = ({ id, version }: Ordered<Tag>, length?: number): string =>
    `${id} ${version.numbers.slice(0, length)}`;
  const full = tags.filter(({ prerelease }) => !prerelease);
  const lines = new Set(full.flatMap((tag) => tag.version.numbers.map((_, length) => lineOf(tag, length))));
  return tags.filter((tag) => tag.prerelease || !lines.has(lineOf(tag)));
}

export interface Series {
  releases: Ordered<Tag>[];
  /** The globs that choose each other series. */
  others: string[][];
}

/** The tags that `globs` match or, without any, the main series. */
export function chooseSeries(tags: readonly Tag[], globs: readonly string[]): Series {
  const families = familiesOf(tags);
  const matches = matcher(globs);
  const chosen = globs.length ? tags.filter(({ tag }) => matches(tag)) : mainFamilies(families).flat();
  const taken = new Set(chosen.map(({ tag }) => tag));
  const prefixes = families
    .filter((family) => family.length > 1 && prefixOf(family) && !family.some(({ tag }) => taken.has(tag)))
    .map(prefixOf);
  return {
    releases: withoutTwins(withoutFloating(inReleaseOrder(chosen))),
    others: [...new Set(prefixes)].map((prefix) => [`${prefix}*`]),
  };
}
