import { memoiseText } from '../../base/memo';
import { wordsOf } from '../likeness';

/** A field's name, taken apart. */
export interface Name {
  /** Stems, without the unit. */
  words: string[];
  /** The name in lower case, without punctuation. */
  flat: string;
  unit?: string;
  /** Whether it switches something off, as `disableCache` does. */
  negative: boolean;
}

const grouped = (groups: string): Map<string, string> =>
  new Map(
    groups.split(',').flatMap((group) => {
      const words = group.trim().split(' ');
      return words.map((word): [string, string] => [word, words[0] ?? word]);
    }),
  );

const UNITS = grouped(
  'seconds second secs sec, milliseconds ms millis msec, minutes mins, hours, days, bytes, gib gi, mib mi, gb, mb, kb',
);

const SYNONYMS = grouped(
  `exclude blacklist blocklist denylist, include whitelist allowlist, id uuid, config configuration cfg conf,
  ref reference, namespace ns, certificate cert, address addr, max maximum, min minimum, param parameter, arg argument,
  env environment, count num number, repo repository, spec specification, dir directory, auth authentication,
  authorization authz, url uri, db database, credential cred`,
);

const singular = (word: string): string => word.replace(/ies$/, 'y').replace(/(?<=ss|x|ch)es$|(?<=[^s])s$/, '');

export const stem = memoiseText((word) => {
  const plain = SYNONYMS.get(singular(word)) ?? singular(word);
  return plain.replace(/(?<=\w{3})(?:ing|ed|ion|e)$/, '');
}, 16_384);

const stems = (words: string): Set<string> => new Set(words.split(/\s+/).map(stem));

const NEGATIVE = stems('disable no not skip without');
/** Words that come and go as a name is tidied, and say little about what the field is for. */
const FILLER = stems('ref name spec config strategy policy option setting enable use list of in for to is from mode');
/** Names that many unrelated objects have, so that they mean something only together with their parent's. */
const GENERIC = stems(
  `name namespace kind type key value enable id uid api version group path url port host image tag label annotation
  metadata resource selector template status reason message secret description timeout interval size data field optional`,
);

const OPPOSITES =
  `min max, client server, source target, source destination, ingress egress, inbound outbound, read write,
  request limit, include exclude, allow deny, before after, soft hard, high low, public private, internal external,
  input output, start end, pre post, success failure, liveness readiness, up down, http https, tcp udp, cpu memory`
    .split(',')
    .map((pair) => [...stems(pair.trim())]);

export const readName = memoiseText((name): Name => {
  const written = wordsOf(name.replace(/([KMGT])iB$/, '$1ib'));
  const unit = written.length > 1 ? UNITS.get(written.at(-1) ?? '') : undefined;
  const all = (unit ? written.slice(0, -1) : written).map(stem);
  // `disableCache` and `enableCache` are one switch.
  const words = all.map((word) => (NEGATIVE.has(word) ? stem('enable') : word));
  return { words, flat: written.join(''), unit, negative: all.some((word) => NEGATIVE.has(word)) };
}, 32_768);

export const isFiller = (word: string): boolean => FILLER.has(word);
export const isNumber = (word: string): boolean => /^\d/.test(word);
export const keyWords = ({ words }: Name): string[] => words.filter((word) => !isFiller(word) && !isNumber(word));
export const isGeneric = (name: Name): boolean =>
  keyWords(name).length < 2 + Number(name.flat === 'apiversion') && keyWords(name).every((word) => GENERIC.has(word));

/** Whether the names are those of counterparts, as `minSize` and `maxSize` or `ipv4` and `ipv6` are. */
export function areOpposed(a: Name, b: Name): boolean {
  const only = (name: Name, other: Name): string[] => name.words.filter((word) => !other.words.includes(word));
  const [left, right] = [only(a, b), only(b, a)];
  if (left.some(isNumber) && right.some(isNumber)) return true;
  return OPPOSITES.some(
    ([one = '', other = '']) =>
      (left.includes(one) && right.includes(other)) || (left.includes(other) && right.includes(one)),
  );
}

/** The share of a name's words that `credit` accounts for, each from 0 to 1. */
export function coverage({ words }: Name, credit: (word: string) => number): number {
  let [covered, whole] = [0, 0];
  for (const word of words) {
    const weight = isFiller(word) || isNumber(word) ? 0.25 : 1;
    covered += weight * credit(word);
    whole += weight;
  }
  return whole && covered / whole;
}

/** Also where the words are run together, as in `nameservers`. */
export const hasWord = ({ words, flat }: Name, word: string): boolean =>
  words.includes(word) || (word.length > 4 && flat.includes(word));
