import type { Json } from '../../crd/json';
import type { Schema } from '../../crd/schema';
import type { Kind } from '../../diff/kinds';
import { exactly, findString, type StringQuery } from '../strings/find';
import type { Hints } from './hints';

const UUID = '3f2b8c1e-5d4a-4b6c-9e7f-0a1b2c3d4e5f';
const BY_FORMAT = new Map<string, string[]>(
  Object.entries({
    datetime: ['2030-01-01T00:00:00Z', '2020-01-01T00:00:00Z'],
    date: ['2030-01-01', '2020-01-01'],
    duration: ['30s', '0s', '1h', '1000h'],
    byte: ['ZXhhbXBsZQ==', 'b3RoZXI='],
    uri: ['https://example.com', '/example'],
    email: ['someone@example.com'],
    hostname: ['example.com'],
    ipv4: ['192.0.2.1'],
    ipv6: ['2001:db8::1'],
    cidr: ['192.0.2.0/24', '2001:db8::/32'],
    mac: ['00:00:5e:00:53:01'],
    uuid: [UUID, UUID.replace('-4', '-1')],
    uuid3: [UUID.replace('-4', '-3')],
    uuid4: [UUID],
    uuid5: [UUID.replace('-4', '-5')],
    bsonobjectid: ['0123456789abcdef01234567'],
    isbn: ['0306406152', '9780306406157'],
    isbn10: ['0306406152'],
    isbn13: ['9780306406157'],
    creditcard: ['4111111111111111'],
    ssn: ['000-00-0000'],
    hexcolor: ['#336699'],
    rgbcolor: ['rgb(1,2,3)'],
  }),
);

/** One of each thing that rules commonly parse. Readable ones come first, since the first that fits is shown. */
const EVERYDAY = [
  ...['example', 'other', '30s', '1', '1Gi', 'https://example.com', 'example.com', '/example', 'Example', '1.2.3'],
  ...['192.0.2.1', '192.0.2.0/24', '2001:db8::1', 'http://example.com', '50%', '0', '0s', '1000h', '1m', '1000Gi'],
  ...['99.0.0', '0.0.1', 'a', 'Not valid!', '-1', ''],
];

/** Longer strings make a proof that nobody can read or send. */
const LONGEST = 70_000;

function* solved(query: StringQuery): Generator<string> {
  const found = (query.minLength ?? 0) > LONGEST ? 'unknown' : findString(query);
  if (typeof found !== 'string') yield found.text;
}

function* strings(old: Schema, next: Schema | undefined, hints: Hints): Generator<string> {
  for (const format of [old.format, next?.format]) yield* BY_FORMAT.get(format?.replaceAll('-', '') ?? '') ?? [];
  yield* EVERYDAY.slice(0, 2);
  yield* hints.strings;
  yield* EVERYDAY.slice(2);
  for (const text of hints.strings) yield* [`${text}example`, `example${text}`, `a${text}a`];
  const own = old.pattern ? [old.pattern] : [];
  const base = { matching: own, notMatching: [], minLength: Math.max(1, old.minLength ?? 0), maxLength: old.maxLength };
  if (next?.pattern) yield* solved({ ...base, matching: [...own, next.pattern] });
  for (const first of solved(base)) yield* [first, ...solved({ ...base, notMatching: [exactly(first)] })];
  if (own.length && hints.strings.size)
    yield* solved({ ...base, notMatching: [`^(?:${[...hints.strings].map(exactly).join('|')})`] });
  for (const pattern of hints.patterns) {
    yield* solved({ ...base, matching: [...own, pattern] });
    yield* solved({ ...base, notMatching: [pattern] });
  }
  for (const length of hints.numbers)
    if (length >= 0)
      for (const minLength of [length + 1, length]) yield* solved({ ...base, minLength: Math.ceil(minLength) });
  yield* solved({ ...base, minLength: old.minLength });
}

function* numbers(old: Schema, next: Schema | undefined, hints: Hints, kind: Kind): Generator<number> {
  const marks = [
    1,
    ...hints.numbers,
    ...[old, next].flatMap((schema) => [schema?.minimum, schema?.maximum, schema?.multipleOf]),
  ];
  const step = old.multipleOf;
  for (const mark of marks) {
    if (mark === undefined || Math.abs(mark) >= Number.MAX_SAFE_INTEGER) continue;
    const nearby = step ? [0, 1, -1].map((steps) => (Math.round(mark / step) + steps) * step) : [];
    for (const offset of kind === 'integer' ? [0, 1, -1] : [0, 0.5, -0.5, 0.01, -0.01])
      nearby.push((kind === 'integer' ? Math.round(mark) : mark) + offset);
    yield* nearby.filter((value) => Number.isInteger(value) === (kind === 'integer')).map((value) => value + 0);
  }
  if (kind === 'integer') yield* [3, -1, 100, 100_000];
}

/** Values of one scalar kind that may suit `old`, plainest first. The caller checks them. */
export function* scalarCandidates(old: Schema, next: Schema | undefined, hints: Hints, kind: Kind): Generator<Json> {
  if (kind === 'string') yield* strings(old, next, hints);
  else if (kind === 'boolean') yield* [true, false];
  else yield* numbers(old, next, hints, kind);
}
