import { LRUCache } from 'lru-cache';
import { mentions } from '../admission/cel/ast';
import { parseCel } from '../admission/cel/parse';
import { evaluateRule } from '../admission/cel/rule';
import type { Json } from '../base/json';
import type { CelRule } from '../crd/schema';
import type { AlignedNode } from '../diff/align';
import { confirm, type Harm } from './confirm';
import { fingerprint } from './fingerprint';
import { ruleFollows, worldsAgainst } from './logic/implied';
import { faultCount, type Generator } from './search/generator';
import { realise } from './search/realise';
import { findTransitions } from './search/transitions';
import { findWitnesses, type Witness } from './search/witnesses';
import { allValues, asStored, bearsOn, HARMLESS, pairAt, proven } from './site';
import type { EditedField, Judgement } from './types';

/** What is found at the node itself, before any manifest is built around it. */
type Evidence = 'harmless' | { onCreate: Witness[]; onUpdate: Witness[] };

function gather(site: EditedField, rule: CelRule, transition: boolean): Evidence {
  const pair = pairAt(site);
  const resultFor = (value: Json): string => evaluateRule(rule, pair.next, asStored(site, pair.next, value)).result;
  if (!transition && allValues(pair.old)?.every((value) => resultFor(value) === 'pass')) return 'harmless';
  if (ruleFollows(site.node, rule, site.old.prunes)) return 'harmless';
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
const gathered = new LRUCache<string, Evidence>({ max: 2000 });

/** Judges a new CEL rule. It is harmful only with a whole manifest to show for it. */
export function judgeRule(site: EditedField, rule: CelRule): Judgement {
  const expr = parseCel(rule.rule);
  if (!expr) return { outcome: 'undecided' };
  const key = evidenceKey(site, rule);
  const evidence = (key === undefined ? undefined : gathered.get(key)) ?? gather(site, rule, mentions(expr, 'oldSelf'));
  if (key !== undefined) gathered.set(key, evidence);
  if (evidence === 'harmless') return HARMLESS;
  const harm: Harm = (violation) => violation.rule === rule.rule;
  const proof = confirm(site, evidence.onCreate, harm) ?? confirm(site, evidence.onUpdate, harm);
  // The quick search keeps one witness, which what holds the node may refuse.
  return !proof && !site.proofs && evidence.onCreate.length
    ? judgeRule({ ...site, proofs: true }, rule)
    : proven(proof);
}
