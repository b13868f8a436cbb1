/** Durations and instants are counted in nanoseconds, as Go counts them. */
export const MILLISECOND = 1_000_000n;
export const SECOND = 1000n * MILLISECOND;
export const MINUTE = 60n * SECOND;
export const HOUR = 60n * MINUTE;

export const fitsInt64 = (value: bigint): boolean => BigInt.asIntN(64, value) === value;

const GO_UNITS = new Map([
  ['ns', 1n],
  ['us', 1000n],
  ['µs', 1000n],
  ['μs', 1000n],
  ['ms', MILLISECOND],
  ['s', SECOND],
  ['m', MINUTE],
  ['h', HOUR],
]);

/** `1h30m`, `-1.5s`: what CEL's `duration()` takes. */
export function parseGoDuration(text: string): bigint | undefined {
  const unsigned = text.replace(/^[+-]/, '');
  if (unsigned === '0') return 0n;
  let total = 0n;
  let read = 0;
  for (const [term, whole = '', fraction = '', name = ''] of unsigned.matchAll(/(\d*)(?:\.(\d*))?([^\d.]+)/gy)) {
    const unit = GO_UNITS.get(name);
    if (!unit || !(whole + fraction)) return undefined;
    total += (BigInt(whole + fraction) * unit) / 10n ** BigInt(fraction.length);
    read += term.length;
  }
  const signed = text.startsWith('-') ? -total : total;
  return read > 0 && read === unsigned.length && fitsInt64(signed) ? signed : undefined;
}

const WORDED_UNITS: [RegExp, bigint][] = [
  [/^(ns$|nano)/, 1n],
  [/^([u\u00b5]s$|micro)/, 1000n],
  [/^(ms$|milli)/, MILLISECOND],
  [/^(s$|sec)/, SECOND],
  [/^(m$|min)/, MINUTE],
  [/^(hr?$|hour)/, HOUR],
  [/^(d$|day)/, 24n * HOUR],
  [/^(wk?$|week)/, 168n * HOUR],
];

/** `format: duration` also takes any text in which a number is followed by a unit, such as `3 days`. */
export function parseDuration(text: string): bigint | undefined {
  const exact = parseGoDuration(text);
  if (exact !== undefined) return exact;
  let total: bigint | undefined;
  for (const [, count = '', word = ''] of text.matchAll(/(?<!\d)(\d+)\s*([A-Za-z\u00b5]+)/g)) {
    if (!fitsInt64(BigInt(count))) return undefined;
    const unit = WORDED_UNITS.find(([spelling]) => spelling.test(word.toLowerCase()))?.[1];
    if (unit) total = (total ?? 0n) + BigInt(count) * unit;
  }
  return total;
}

/** Midnight UTC of a `YYYY-MM-DD` date. */
export function parseDate(text: string): bigint | undefined {
  if (!/^\d{4}-\d\d-\d\d$/.test(text)) return undefined;
  const date = new Date(text);
  // JavaScript rolls 30 February over into March.
  return date.getUTCDate() === Number(text.slice(8)) ? BigInt(date.getTime()) * MILLISECOND : undefined;
}

const RFC_3339 = /^(.{10})T([01]?\d|2[0-3]):([0-5]\d):([0-5]\d)(?:[.,](\d+))?(?:Z|([+-])([01]\d|2[0-4]):([0-5]\d|60))$/;

export function parseTimestamp(text: string): bigint | undefined {
  const [, date = '', hours = 0, minutes = 0, seconds = 0, fraction = '', sign, zoneHours = 0, zoneMinutes = 0] =
    RFC_3339.exec(text) ?? [];
  const midnight = parseDate(date);
  if (midnight === undefined) return undefined;
  const clock = BigInt(hours) * HOUR + BigInt(minutes) * MINUTE + BigInt(seconds) * SECOND;
  const zone = BigInt(zoneHours) * HOUR + BigInt(zoneMinutes) * MINUTE;
  return midnight + clock + BigInt(fraction.padEnd(9, '0').slice(0, 9)) + (sign === '-' ? zone : -zone);
}

/** `format: date-time` is looser than RFC 3339: any case, any mark before the fraction, any two digits in a zone. */
export function isDateTime(text: string): boolean {
  const [date = '', time = ''] = text.toLowerCase().split('t');
  return parseDate(date) !== undefined && /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[+-]\d\d:\d\d)$/.test(time);
}
