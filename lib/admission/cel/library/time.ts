import { HOUR, MILLISECOND, MINUTE, parseGoDuration, parseTimestamp, SECOND } from '../../syntax/time';
import { spend } from '../budget';
import { fail } from '../failure';
import { Boxed } from '../value';
import { int, type Overload, overload } from './overload';

const YEAR_1 = -62_135_596_800n * SECOND;
const YEAR_10000 = 253_402_300_800n * SECOND;

const duration = (nanos: bigint): Boxed => new Boxed('duration', int(nanos));
const timestamp = (nanos: bigint): Boxed =>
  nanos >= YEAR_1 && nanos < YEAR_10000 ? new Boxed('timestamp', nanos) : fail('timestamp overflow');

/** Rounds towards the past, before 1970 too. */
const wholeUnits = (instant: bigint, unit: bigint): bigint => (instant - YEAR_1) / unit + YEAR_1 / unit;
const toDate = (instant: bigint): Date => new Date(Number(wholeUnits(instant, MILLISECOND)));

export const durationText = (nanos: bigint): string => `${Number(nanos) / 1e9}s`;

export function timestampText(instant: bigint): string {
  const fraction = String((instant - YEAR_1) % SECOND).padStart(9, '0');
  return `${toDate(instant).toISOString().slice(0, 19)}${`.${fraction}`.replace(/\.?0*$/, '')}Z`;
}

function namedZoneOffset(instant: bigint, timeZone: string): string {
  spend(100);
  try {
    return toDate(instant).toLocaleTimeString('en', { timeZone, timeZoneName: 'longOffset' });
  } catch {
    return fail(`unknown time zone ${timeZone}`);
  }
}

/** A date whose UTC fields are the wall clock of `zone`, which is a name or an offset such as `+02:00`. */
function wallClock(instant: bigint, zone: string): Date {
  const offset = zone.includes(':') ? zone : (namedZoneOffset(instant, zone).split('GMT')[1] ?? '');
  const [, sign, hours = 0, minutes = 0] = /^([+-]?)(\d+):(\d+)/.exec(offset) ?? [];
  const shift = BigInt(hours) * HOUR + BigInt(minutes) * MINUTE;
  const date = toDate(sign === '-' ? instant - shift : instant + shift);
  return Number.isNaN(date.getTime()) ? fail('timestamp overflow') : date;
}

const CALENDAR: Record<string, (date: Date) => number> = {
  getFullYear: (date) => date.getUTCFullYear(),
  getMonth: (date) => date.getUTCMonth(),
  getDate: (date) => date.getUTCDate(),
  getDayOfMonth: (date) => date.getUTCDate() - 1,
  getDayOfWeek: (date) => date.getUTCDay(),
  getDayOfYear: (date) => (date.getTime() - new Date(date).setUTCMonth(0, 1)) / 86_400_000,
  getHours: (date) => date.getUTCHours(),
  getMinutes: (date) => date.getUTCMinutes(),
  getSeconds: (date) => date.getUTCSeconds(),
  getMilliseconds: (date) => date.getUTCMilliseconds(),
};

const unconvertible = (type: string): never => fail(`type conversion error from 'string' to 'google.protobuf.${type}'`);

export const TIME: Overload[] = [
  overload('duration', ['duration'], duration),
  overload('duration', ['string'], (text) => duration(parseGoDuration(text) ?? unconvertible('Duration'))),
  overload('timestamp', ['timestamp'], timestamp),
  overload('timestamp', ['string'], (text) => timestamp(parseTimestamp(text) ?? unconvertible('Timestamp'))),
  overload('timestamp', ['int'], (seconds) => timestamp(seconds * SECOND)),
  overload('int', ['duration'], int),
  overload('int', ['timestamp'], (instant) => wholeUnits(instant, SECOND)),
  overload('string', ['duration'], durationText),
  overload('string', ['timestamp'], timestampText),
  overload('+', ['duration', 'duration'], (a, b) => duration(a + b)),
  overload('+', ['timestamp', 'duration'], (a, b) => timestamp(a + b)),
  overload('+', ['duration', 'timestamp'], (a, b) => timestamp(a + b)),
  overload('-', ['duration', 'duration'], (a, b) => duration(a - b)),
  overload('-', ['timestamp', 'duration'], (a, b) => timestamp(a - b)),
  overload('-', ['timestamp', 'timestamp'], (a, b) => duration(a - b)),
  overload('getHours', ['duration'], (nanos) => nanos / HOUR),
  overload('getMinutes', ['duration'], (nanos) => nanos / MINUTE),
  overload('getSeconds', ['duration'], (nanos) => nanos / SECOND),
  overload('getMilliseconds', ['duration'], (nanos) => nanos / MILLISECOND),
  ...Object.entries(CALENDAR).flatMap(([name, read]) => [
    overload(name, ['timestamp'], (instant) => BigInt(read(toDate(instant)))),
    overload(name, ['timestamp', 'string'], (instant, zone) => BigInt(read(wallClock(instant, zone)))),
  ]),
];
