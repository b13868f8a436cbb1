import { type Expr, mentions } from '../../admission/cel/ast';
import { parseCel } from '../../admission/cel/parse';
import { type CelRule, type Schema, valuesOf } from '../../crd/schema';
import type { AlignedNode } from '../../diff/align';
import { ANYTHING, isResourceField } from '../../diff/fields';
import { bearsOn } from '../site';
import { operandsOf } from './canonical';
import { CelJudge } from './cel';
import { KeywordJudge } from './keywords';
import { fieldOf, itemOf, type Side, type Subject } from './subject';
import { restatesListType } from './uniqueness';
import { type Budget, inSomeWorld, type World } from './world';

const MOST_WORLDS = 6000;

type Claim = (world: World) => boolean;

const isRuledFromAbove = ({ parent, step }: AlignedNode): boolean =>
  parent !== undefined && (bearsOn(parent.old, step) || isRuledFromAbove(parent));

/** The value at `node`, which is assumed to be there, with what holds it as far up as rules bear on it. */
function subjectAt(world: World, node: AlignedNode, prunes: boolean): Subject {
  const { parent, step } = node;
  const holder = isRuledFromAbove(node) && parent ? subjectAt(world, parent, prunes) : undefined;
  if (holder && typeof step === 'object' && step.each === 'item') return itemOf(world, holder, '');
  const declared = holder && typeof step === 'string' && !valuesOf(holder.old);
  if (declared)
    world.assume(
      fieldOf(world, holder, step, 'old')?.fixed === undefined && world.subjects.has(`${holder.key}.${step}`),
    );
  const [old, next] = [node.old ?? ANYTHING, node.next];
  const key = holder ? `${holder.key}.${declared ? step : '*'}` : 'top';
  // The root keeps `apiVersion`, `kind` and `metadata` unasked, as an embedded resource does.
  const subject: Subject = parent
    ? { key, old, next, prunes: prunes && !isResourceField(node) }
    : { key, old: { ...old, embeddedResource: true }, next: next && { ...next, embeddedResource: true }, prunes };
  world.subjects.set(subject.key, subject);
  return subject;
}

function celClaim(expr: Expr, { optionalOldSelf }: CelRule, self: Subject, side: Side, wanted = true): Claim {
  // An optional `oldSelf` has no type here, and so stays opaque.
  const oldSelf: Subject = optionalOldSelf
    ? { key: `maybe previous ${self.key}`, old: { nullable: true }, prunes: false }
    : { ...self, key: `previous ${self.key}`, itemOf: undefined, fieldOf: undefined };
  const variables = new Map([
    ['self', self],
    ['oldSelf', oldSelf],
  ]);
  return (world) => new CelJudge(world, side, variables).truth(expr) === wanted;
}

const isTransition = (expr: Expr, rule: CelRule): boolean => !rule.optionalOldSelf && mentions(expr, 'oldSelf');

/** What the old schema demands of every value met so far, beyond the keywords that subjects carry themselves. */
function premises(world: World, updated: Subject | undefined): Claim[] {
  return [...world.subjects.values()].flatMap((subject) => {
    const { allOf, anyOf, oneOf, not, validations = [] } = subject.old;
    const combined: Claim = (refined) => new KeywordJudge(refined, 'old').holds({ allOf, anyOf, oneOf, not }, subject);
    const rules = validations.flatMap((rule) => {
      const expr = parseCel(rule.rule);
      // A transition rule binds only where an earlier value is known to exist.
      if (!expr || (mentions(expr, 'oldSelf') && subject.key.startsWith('previous'))) return [];
      if (isTransition(expr, rule) && subject.key !== updated?.key) return [];
      return operandsOf(expr, '&&').map((part) => celClaim(part, rule, subject, 'old'));
    });
    return allOf || anyOf || oneOf || not ? [combined, ...rules] : rules;
  });
}

function follows(node: AlignedNode, prunes: boolean, onUpdate: boolean, claimOn: (subject: Subject) => Claim): boolean {
  const budget: Budget = { worlds: MOST_WORLDS };
  return !inSomeWorld((world) => {
    const subject = subjectAt(world, node, prunes);
    if (claimOn(subject)(world)) return false;
    const claims = premises(world, onUpdate ? subject : undefined);
    // One premise usually rules a world out, which is far cheaper to find than by trying them together.
    return (
      claims.every((claim) => inSomeWorld(claim, budget, world)) &&
      inSomeWorld((refined) => claims.every((claim) => claim(refined)), budget, world)
    );
  }, budget);
}

/** Whether every value that the old CRD accepts at `node` provably meets the keywords of `constraint`. */
export const keywordsFollow = (node: AlignedNode, constraint: Schema, prunes: boolean): boolean =>
  follows(node, prunes, false, (subject) => (world) => new KeywordJudge(world, 'next').holds(constraint, subject));

/** Whether every value that the old CRD accepts at `node` provably passes a new CEL rule. */
export function ruleFollows(node: AlignedNode, rule: CelRule, prunes: boolean): boolean {
  const expr = parseCel(rule.rule);
  if (!expr) return false;
  return operandsOf(expr, '&&').every(
    (part) =>
      restatesListType(part, node.old ?? {}) ||
      follows(node, prunes, isTransition(expr, rule), (subject) => celClaim(part, rule, subject, 'next')),
  );
}

/** A few worlds that the old schema allows and in which a rule is false, each with the subject at `node`. */
export function worldsAgainst(node: AlignedNode, rule: CelRule, prunes: boolean): [World, Subject][] {
  const expr = parseCel(rule.rule);
  const found: [World, Subject][] = [];
  const collect = (world: World): boolean => {
    const subject = subjectAt(world, node, prunes);
    const fails = expr !== undefined && celClaim(expr, rule, subject, 'next', false)(world);
    if (fails && premises(world, undefined).every((claim) => claim(world))) found.push([world, subject]);
    return found.length >= 6;
  };
  inSomeWorld(collect, { worlds: MOST_WORLDS / 4 });
  return found;
}
