import type { Hints } from './hints';

const UUID = '3f2b8c1e-5d4a-4b6c-9e7f-0a1b2c3d4e5f';

/** Instants that lie a second, minutes, hours, days and years apart, for rules on the time between two. */
const INSTANTS = [
  ...['2030-01-01T00:00:00Z', '2020-01-01T00:00:00Z', '2030-01-01T00:00:01Z', '2030-01-01T00:10:00Z'],
  ...['2030-01-01T02:00:00Z', '2030-01-03T00:00:00Z', '2030-03-01T00:00:00Z', '2030-01-01T00:00:00.5+02:00'],
];

/** A plain text of each format first. The later ones are odd, or only look the part, as a pattern may have let through. */
const BY_FORMAT = new Map<string, string[]>(
  Object.entries({
    datetime: [...INSTANTS, '2030-99-99T00:00:00Z', '2030-01-01T00:00:00'],
    date: ['2030-01-01', '2020-01-01', '2030-01-02', '2030-99-99'],
    duration: ['30s', '0s', '1h', '1000h', '1d', '1.5s', '1ms'],
    byte: ['ZXhhbXBsZQ==', 'b3RoZXI='],
    uri: ['https://example.com', '/example', 'mailto:someone@example.com', 'https://%'],
    email: ['someone@example.com', 'Someone <someone@example.com>', 'someone..else@example.com'],
    hostname: ['example.com', 'Example.com', 'example..com', 'example.1'],
    ipv4: ['192.0.2.1', '192.0.2.01', '::ffff:192.0.2.1', '999.0.2.1'],
    ipv6: ['2001:db8::1', '2001:DB8::1', '::ffff:192.0.2.1', ':::'],
    cidr: ['192.0.2.0/24', '2001:db8::/32', '192.0.02.0/24', '999.0.2.0/24', '192.0.2.0/99'],
    mac: ['00:00:5e:00:53:01', '00-00-5E-00-53-01'],
    uuid: [UUID, UUID.replace('-4', '-1'), UUID.toUpperCase(), UUID.replaceAll('-', '')],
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

export const textsOfFormat = (format = ''): string[] => BY_FORMAT.get(format.replaceAll('-', '')) ?? [];

/** One of each thing that rules commonly parse. Readable ones come first, since the first that fits is shown. */
export const EVERYDAY = [
  ...['example', 'other', '30s', '1', '1Gi', 'https://example.com', 'example.com', '/example', 'Example', '1.2.3'],
  ...['192.0.2.1', '192.0.2.0/24', '2001:db8::1', 'http://example.com', '50%', '0', '0s', '1000h', '1m', '1000Gi'],
  ...['99.0.0', '0.0.1', 'a', 'Not valid!', '-1', ''],
];

const SITE = 'https://example.com';

/** For the CEL functions that parse a text: one with each trait that a rule can ask about, given its literals. */
const BY_FUNCTION: [names: string[], texts: (words: string[], numbers: number[]) => string[]][] = [
  [
    ['url', 'isURL'],
    (words) => [
      ...[':8443', '/', '/path', '/?key=value', '/#part'].map((rest) => SITE + rest),
      ...['https://someone@example.com', 'ftp://example.com', 'https://192.0.2.1', 'https://[2001:db8::1]'],
      ...words.flatMap((word) => [`${word}://example.com`, `https://${word}`, `https://a${word}`, `${SITE}:${word}`]),
      ...words.flatMap((word) => [SITE + word, `${SITE}/?${word}=value`]),
    ],
  ],
  [
    ['ip', 'isIP'],
    () => ['10.0.0.1', '127.0.0.1', '0.0.0.0', '224.0.0.1', '169.254.0.1', '::1', 'fe80::1', 'ff02::1', '2001:DB8::1'],
  ],
  [
    ['cidr', 'isCIDR'],
    (_, numbers) => [
      ...['10.0.0.0/8', '192.0.2.1/24', '192.0.2.1/32', '0.0.0.0/0', '2001:db8::/32', '2001:db8::1/128'],
      ...numbers.flatMap((bits) => [`10.0.0.0/${bits}`, `2001:db8::/${bits}`]),
    ],
  ],
  [['quantity', 'isQuantity'], (_, numbers) => ['1500m', '0.5', '1k', '1Ei', ...numbers.map(String)]],
  [
    ['semver', 'isSemver'],
    (_, numbers) => [
      ...['1.2.3-rc.1', '1.2.3+build', 'v1.2.3', '1.2'],
      ...numbers.flatMap((part) => [`${part}.0.0`, `1.${part}.0`, `1.0.${part}`]),
    ],
  ],
  [
    ['split'],
    (words) => {
      const parts = ['example', ...words.filter((word) => /\w/.test(word)).slice(0, 12)];
      const joined = (mark: string): string[] =>
        parts.flatMap((part) => [`${part}${mark}example`, `example${mark}${part}`]);
      return words.filter((word) => !/\w/.test(word)).flatMap(joined);
    },
  ],
  [['duration'], () => ['1ms', '1.5s', '-1s', '24h']],
  [['timestamp'], () => INSTANTS],
  [['int', 'double'], (_, numbers) => numbers.flatMap((number) => [`${number}`, `${number}%`])],
];

/** `10Gi` gives `9Gi` and `11Gi`. */
function neighbours(word: string): string[] {
  const [, before, digits, after] = /^(.*?)(\d{1,9})(\D*)$/.exec(word) ?? [];
  return digits ? [-1, 1].map((step) => `${before}${Number(digits) + step}${after}`) : [];
}

/** Texts for the functions that a node's rules call. */
export function textsForCalls({ calls, strings, numbers }: Hints): string[] {
  const called = BY_FUNCTION.filter(([names]) => names.some((name) => calls.has(name)));
  if (called.length === 0) return [];
  const words = [...strings].filter(Boolean);
  const near = [...numbers].flatMap((number) => [number, number + 1, number - 1]);
  return [...called.flatMap(([, texts]) => texts(words, near)), ...words.flatMap(neighbours)];
}

/** A text made `length` long in each way that may keep its format, by repeating one or two of its characters. */
export function* stretched(text: string, length: number): Generator<string> {
  if (length <= text.length) return;
  for (const width of [1, 2])
    for (let at = text.length - width; at >= 0; at--) {
      const filler = text.slice(at, at + width).repeat(Math.ceil((length - text.length) / width));
      yield text.slice(0, at) + filler + text.slice(at);
    }
}
