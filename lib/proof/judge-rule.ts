import { mentions } from '../admission/cel/ast';
import { parseCel } from '../admission/cel/parse';
import { evaluateRule } from '../admission/cel/rule';
import { GAVE_UP } from '../base/effort';
import type { Json } from '../base/json';
import { memo } from '../base/memo';
import type { CelRule } from '../crd/schema';
import type { AlignedNode } from '../diff/align';
import { confirm, type Harm } from './confirm';
import { stage } from './effort';
import { fingerprint } from './fingerprint';
import { decideRule, worldsAgainst } from './logic/implied';
import { faultCount, type Generator } from './search/generator';
import { realise } from './search/realise';
import { findTransitions } from './search/transitions';
import { findWitnesses, type Witness } from './search/witnesses';
import { allValues, asStored, bearsOn, HARMLESS, pairAt, proven } from './site';
import type { EditedField, Judgement } from './types';

interface Witnesses {
  onCreate: Witness[];
  onUpdate: Witness[];
}

/** What is found at the node itself, before any manifest is built around it. */
type Evidence = 'harmless' | { follows: false | typeof GAVE_UP; witnesses: Witnesses | typeof GAVE_UP };

function resultsOf(site: EditedField, rule: CelRule): (value: Json) => string {
  const { next } = pairAt(site);
  return (value) => evaluateRule(rule, next, asStored(site, next, value)).result;
}

function gather(site: EditedField, rule: CelRule, transition: boolean): Evidence {
  const resultFor = resultsOf(site, rule);
  const allPass = (): boolean | undefined => allValues(pairAt(site).old)?.every((value) => resultFor(value) === 'pass');
  const follows = (!transition && stage(allPass) === true) || decideRule(site.node, rule, site.old.prunes);
  return follows === true ? 'harmless' : { follows, witnesses: stage(() => witnessesAgainst(site, rule, transition)) };
}

function witnessesAgainst(site: EditedField, rule: CelRule, transition: boolean): Witnesses {
  const pair = pairAt(site);
  const resultFor = resultsOf(site, rule);
  const realised = (generator: Generator, replaced: boolean): (Json | undefined)[] =>
    worldsAgainst(site.node, rule, site.old.prunes, replaced).map(([world, subject]) =>
      realise(world, subject, generator),
    );
  const onUpdate = transition ? findTransitions(pair, rule, (generator) => realised(generator, true)) : [];
  if (transition && !rule.optionalOldSelf) return { onCreate: [], onUpdate };

  // A value that fails the rule outright shows its intent better than one that makes it stumble.
  const stumbles: Json[] = [];
  const fails = (value: Json): boolean => {
    const result = value === null ? 'skipped' : resultFor(value);
    if (result === 'error' && stumbles.length < 2 && !faultCount(pair.old, value)) stumbles.push(value);
    return result === 'fail';
  };
  const aimed = (generator: Generator): (Json | undefined)[] =>
    realised(generator, false)
      // A world has one item to blame, and a rule that counts items needs it twice.
      .flatMap((value): (Json | undefined)[] => (Array.isArray(value) ? [value, [...value, ...value]] : [value]));
  const failures = findWitnesses(pair, { validations: [rule] }, fails, { aimed, anyWillDo: !site.proofs });
  return { onCreate: failures.length ? failures : stumbles.map((value) => ({ value })), onUpdate };
}

/** All that evidence depends on: the node, and what holds it where that has rules. Near the root it is too much to be worth it. */
function evidenceKey({ node, old, next, proofs }: EditedField, rule: CelRule): string | undefined {
  const holders: AlignedNode[] = [];
  for (let holder = node.parent; holder; holder = holder.parent)
    if (bearsOn(holder.old, node.path[holder.path.length])) holders.push(holder);
  if ([node, ...holders].some(({ path }) => path.length < 2)) return undefined;
  const above = holders.map((holder) => [node.id.slice(holder.id.length), fingerprint(holder.old ?? {})]);
  return JSON.stringify([
    rule,
    proofs,
    old.prunes,
    next.prunes,
    fingerprint(node.old ?? {}),
    fingerprint(node.next ?? {}),
    above,
  ]);
}

/** One edit recurs across places, API versions and pre-releases, and the search is the slow part. */
const gathered = memo<Evidence>(2000);

/** Judges a new CEL rule. It is harmful only with a whole manifest to show for it. */
export function judgeRule(site: EditedField, rule: CelRule): Judgement {
  const expr = parseCel(rule.rule);
  if (!expr) return { outcome: 'undecided' };
  const key = evidenceKey(site, rule);
  const work = (): Evidence => gather(site, rule, mentions(expr, 'oldSelf'));
  const evidence = key === undefined ? work() : gathered(key, work);
  if (evidence === 'harmless') return HARMLESS;
  const { follows, witnesses } = evidence;
  if (witnesses === GAVE_UP) return { outcome: 'too-costly' };
  const harm: Harm = (violation) => violation.rule === rule.rule;
  const proof = stage(() => confirm(site, witnesses.onCreate, harm) ?? confirm(site, witnesses.onUpdate, harm));
  // The quick search keeps one witness, which what holds the node may refuse.
  return !proof && !site.proofs && witnesses.onCreate.length
    ? judgeRule({ ...site, proofs: true }, rule)
    : proven(proof, follows);
}
