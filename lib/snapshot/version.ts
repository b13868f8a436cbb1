/** A tag or folder name taken apart: `release-v1.2.0-rc.1` is `release-`, [1, 2, 0] and `rc.1`. */
export interface Version {
  /** Without the `v` before the numbers. */
  prefix: string;
  numbers: number[];
  /** Empty for a full release. */
  suffix: string;
}

const SHAPES = [
  /^(\D*?)[vV]?(\d{4}-\d\d-\d\d(?:\.\d+)*)(.*)$/,
  /^((?:.*\/)?.*?)[vV]?(?<!\d)(\d+(?:\.\d+)+)([^/]*)$/,
  /^(\D*?)[vV]?(\d+)((?:[-+].*)?)$/,
];

/** Reads semantic, calendar and single-number versions. */
export function parseVersion(name: string): Version | undefined {
  const [, prefix = '', numbers, rest = ''] = SHAPES.map((shape) => shape.exec(name)).find(Boolean) ?? [];
  if (!numbers) return undefined;
  const suffix = rest.replace(/\+.*/, '').replace(/^[-._]/, '');
  return { prefix, numbers: numbers.split(/[.-]/).map(Number), suffix: /^(?:final|ga)$/i.test(suffix) ? '' : suffix };
}

export function compareNumbers(a: readonly number[], b: readonly number[]): number {
  for (let i = 0; i < Math.max(a.length, b.length); i++) {
    const difference = (a[i] ?? 0) - (b[i] ?? 0);
    if (difference) return difference;
  }
  return 0;
}

/** So that `rc2` comes before `rc.10`. */
export const sortable = (suffix: string): string =>
  suffix.toLowerCase().replace(/[-._]?(\d+)/g, (_, digits: string) => `.${digits.padStart(20, '0')}`);

export function compareVersions(a: Version, b: Version): number {
  const [left, right] = [sortable(a.suffix), sortable(b.suffix)];
  return (
    compareNumbers(a.numbers, b.numbers) ||
    Number(!left) - Number(!right) ||
    Number(left > right) - Number(left < right)
  );
}
