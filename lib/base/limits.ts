const MIB = 1024 * 1024;

/** Input past one of these is refused, with a message that names the limit. */
export const LIMITS = {
  fileBytes: 32 * MIB,
  /** One download: a chart, an image layer, an asset or a repository's index. */
  downloadBytes: 256 * MIB,
  /** All that the archives of one release unpack to. */
  unpackedBytes: 512 * MIB,
  /** The downloads that are kept of one source. */
  cachedBytes: 512 * MIB,
  /** Levels of mappings and lists. Each level of a schema takes two. */
  nesting: 200,
  /** How many times longer than its text a document may grow when its aliases are spelled out. */
  aliasExpansion: 50,
  tags: 20_000,
  /** YAML and JSON files at one tag. */
  files: 100_000,
  /** Include, exclude and tag globs together. */
  globs: 50,
  globLength: 300,
  /** Larger files are not kept as samples. */
  sampleBytes: MIB / 4,
  /** Sample files kept for one release. */
  samples: 2000,
} as const;

export const inMib = (bytes: number): string => `${bytes / MIB} MiB`;

export const FILE_TOO_LARGE = `The file is larger than the limit of ${inMib(LIMITS.fileBytes)}. Split it, or leave it out with an exclude glob.`;
