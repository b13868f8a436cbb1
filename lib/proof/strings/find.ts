import { compilePattern, compileRegex } from '../../admission/pattern';
import { GAVE_UP, spendEffort, spendEffortOnce, withinEffort } from '../../base/effort';
import { memo } from '../../base/memo';
import { Automaton } from './automaton';

export interface StringQuery {
  matching: readonly string[];
  notMatching: readonly string[];
  /** In code points. */
  minLength?: number;
  maxLength?: number;
}

/** `none` is proven. `unknown` means that a limit was reached first. */
export type StringAnswer = { text: string } | 'none' | 'unknown';

const MOST_STEPS = 3_000_000;
const STEPS_FOR_A_VISIT = 10;

/** Counts the steps of one search. */
type Spend = (steps: number) => void;

/** In order of preference. The last three fold to ASCII letters or stand for all that lies beyond ASCII. */
const READABLE = [
  ...'abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-._/:@+=,;%$#*!?&~^|<>()[]{}\'"`\\ é\t\n\u017f\u212aÉ',
].map((character) => character.charCodeAt(0));

const isCharacter = (point: number): boolean => point <= 0x10ffff && (point < 0xd800 || point > 0xdfff);

/** One character for each class that the automata tell apart. */
function alphabetOf(automata: Automaton[], spend: Spend): number[] {
  const edges = [...new Set(automata.flatMap((automaton) => automaton.boundaries()))].filter(isCharacter);
  spend((READABLE.length + edges.length) * automata.reduce((sum, { readerCount }) => sum + readerCount, 0));
  const otherCase = edges.flatMap((point) => {
    const character = String.fromCodePoint(point);
    return [character.toUpperCase(), character.toLowerCase()].map((twin) => twin.codePointAt(0) ?? point);
  });
  const classes = new Map<string, number>();
  for (const character of new Set([...READABLE, ...edges, ...otherCase, 0xe000, 0])) {
    const key = automata.map((automaton) => automaton.classOf(character)).join();
    if (!classes.has(key)) classes.set(key, character);
  }
  return [...classes.values()];
}

interface Joint {
  states: number[];
  /** The longest length, up to the minimum, at which it was reached. */
  reachedAt: number;
  next?: Map<Joint, number>;
}

interface Visit {
  joint: Joint;
  character: number;
  from?: Visit;
}

function spell(last: Visit): string {
  const characters: string[] = [];
  for (let visit = last; visit.from; visit = visit.from) characters.push(String.fromCodePoint(visit.character));
  return characters.reverse().join('');
}

/** Breadth first through the product of the automata, so that the shortest text is found. */
function search(wanted: Automaton[], unwanted: Automaton[], query: StringQuery, spend: Spend): StringAnswer {
  const { minLength = 0, maxLength = Infinity } = query;
  const automata = [...wanted, ...unwanted];
  const alphabet = alphabetOf(automata, spend);
  const joints = new Map<string, Joint>();
  const jointOf = (states: number[]): Joint => {
    const key = states.join();
    const joint = joints.get(key) ?? { states, reachedAt: -1 };
    joints.set(key, joint);
    return joint;
  };
  const successors = ({ states }: Joint): Map<Joint, number> => {
    spend(alphabet.length * automata.reduce((sum, automaton, i) => sum + automaton.width(states[i] ?? 0), 0));
    const next = new Map<Joint, number>();
    for (const character of alphabet) {
      const stepped = automata.map((automaton, i) => automaton.step(states[i] ?? 0, character));
      if (stepped.includes(Automaton.MATCHED, wanted.length)) continue;
      const joint = jointOf(stepped);
      if (!next.has(joint)) next.set(joint, character);
    }
    return next;
  };
  const fits = ({ joint }: Visit): boolean =>
    automata.every((automaton, i) => automaton.accepts(joint.states[i] ?? 0) === i < wanted.length);

  let layer: Visit[] = [{ joint: jointOf(automata.map(() => Automaton.START)), character: 0 }];
  for (let length = 0; layer.length && length <= maxLength; length++) {
    const found = length >= minLength ? layer.find(fits) : undefined;
    if (found) return { text: spell(found) };
    const reachedAt = Math.min(length + 1, minLength);
    const following: Visit[] = [];
    for (const from of layer) {
      spend(STEPS_FOR_A_VISIT);
      from.joint.next ??= successors(from.joint);
      for (const [joint, character] of from.joint.next) {
        if (joint.reachedAt === reachedAt) continue;
        joint.reachedAt = reachedAt;
        following.push({ joint, character, from });
      }
    }
    layer = following;
  }
  return 'none';
}

const built = memo<Automaton>(300);

function answer(query: StringQuery, spend: Spend): StringAnswer {
  const { matching, notMatching, minLength = 0, maxLength = Infinity } = query;
  spend([...matching, ...notMatching].reduce((sum, { length }) => sum + length * STEPS_FOR_A_VISIT, 0));
  if (minLength > maxLength || matching.some((pattern) => notMatching.includes(pattern))) return 'none';
  if (![...matching, ...notMatching].every(compilePattern)) return 'unknown';
  const build = (patterns: readonly string[]): Automaton[] =>
    [...new Set(patterns.flatMap((pattern) => compileRegex(pattern) ?? []))].map((regex) =>
      built(regex.pattern(), () => new Automaton(regex)),
    );
  const found = search(build(matching), build(notMatching), query, spend);
  if (typeof found === 'string') return found;
  const matches = (pattern: string): boolean => compilePattern(pattern)?.(found.text) ?? false;
  return matching.every(matches) && !notMatching.some(matches) ? found : 'unknown';
}

function pricedAnswer(query: StringQuery): { found: StringAnswer; cost: number } {
  let cost = 0;
  const spend: Spend = (steps) => {
    cost += steps;
    spendEffort(steps);
  };
  const found = withinEffort(MOST_STEPS, () => answer(query, spend));
  return found === GAVE_UP ? { found: 'unknown', cost: Math.min(cost, MOST_STEPS) } : { found, cost };
}

const answers = memo<ReturnType<typeof pricedAnswer>>(5000);

/** The shortest text that meets the query, or whether there is none. */
export function findString(query: StringQuery): StringAnswer {
  const key = JSON.stringify([query.matching, query.notMatching, query.minLength ?? 0, query.maxLength]);
  const priced = answers(key, () => pricedAnswer(query));
  spendEffort(key.length);
  spendEffortOnce(priced, priced.cost);
  return priced.found;
}

/** A pattern that matches `text` literally. */
export const quote = (text: string): string => text.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&');

export const exactly = (text: string): string => `^${quote(text)}$`;

export const exactlyOneOf = (texts: readonly string[]): string => `^(?:${texts.map(quote).join('|')})$`;
