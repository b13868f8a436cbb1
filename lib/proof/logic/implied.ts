import { type Expr, mentions } from '../../admission/cel/ast';
import { parseCel } from '../../admission/cel/parse';
import type { GAVE_UP } from '../../base/effort';
import { ITEM, VALUE } from '../../crd/path';
import { type CelRule, type Schema, valuesOf } from '../../crd/schema';
import type { AlignedNode } from '../../diff/align';
import { ANYTHING, isResourceField } from '../../diff/fields';
import { optionalStage, stage } from '../effort';
import { withNameRules } from '../resource-fields';
import { bearsOn } from '../site';
import { operandsOf } from './canonical';
import { CelJudge } from './cel';
import type { Truth } from './cel-values';
import { isMap, itemOf, valueUnder } from './items';
import { KeywordJudge } from './keywords';
import { hadValue, isPrevious, oldSelfOf } from './previous';
import { fieldOf, remember, type Side, type Subject } from './subject';
import { restatesListType } from './uniqueness';
import { type Budget, inSomeWorld, type World } from './world';

const MOST_WORLDS = 6000;

type Claim = (world: World) => boolean;

export const isRuledFromAbove = ({ parent, step }: AlignedNode): boolean =>
  parent !== undefined && (bearsOn(parent.old, step) || isRuledFromAbove(parent));

/** The value at `node`, which is assumed to be there, with what holds it as far up as rules bear on it. */
function subjectAt(world: World, node: AlignedNode, prunes: boolean): Subject {
  const { parent, step, next } = node;
  const old = node.old ?? ANYTHING;
  if (!parent)
    return remember(world, { key: 'top', old: withNameRules(old), next: next && withNameRules(next), prunes });
  const ofResource = isResourceField(node);
  if (!ofResource && !isRuledFromAbove(node)) return remember(world, { key: 'top', old, next, prunes });
  const holder = subjectAt(world, parent, prunes);
  if (step === ITEM) return itemOf(world, holder, '');
  if (step === VALUE && isMap(holder)) return valueUnder(world, holder, itemOf(world, holder, ''));
  if (typeof step !== 'string' || valuesOf(holder.old))
    return remember(world, { key: `${holder.key}.*`, old, next, prunes });
  const field = fieldOf(world, holder, step, 'old');
  world.assume(field !== undefined && field.fixed === undefined);
  // The server's own rules for a resource's fields are in the holder's schema alone.
  const ruled = ofResource && field?.old.type ? field.old : old;
  const key = `${holder.key}.${step}`;
  return remember(world, { key, old: ruled, next, prunes: prunes && !ofResource, fieldOf: [holder.key, step] });
}

function truthOf(world: World, expr: Expr, side: Side, self: Subject, oldSelf: Subject): Truth {
  return new CelJudge(world, side, new Map(Object.entries({ self, oldSelf }))).truth(expr);
}

/** Whether `expr`, a part of `rule`, lets `self` pass. `judged` is the subject of the transition rule in question, if any. */
function passes(expr: Expr, rule: CelRule, self: Subject, side: Side, judged?: Subject): Claim {
  const isTransition = mentions(parseCel(rule.rule) ?? expr, 'oldSelf');
  return (world) => {
    const present = isTransition ? hadValue(world, self, judged) : undefined;
    // A transition rule binds only where an earlier value is known to exist.
    if (isTransition && !rule.optionalOldSelf && !present) return true;
    return truthOf(world, expr, side, self, oldSelfOf(self, rule, present)) === true;
  };
}

/** What the old schema demands of every value met so far, beyond the keywords that subjects carry themselves. */
function premises(world: World, judged: Subject | undefined): Claim[] {
  return [...world.subjects.values()].flatMap((subject) => {
    const { allOf, anyOf, oneOf, not, validations = [] } = subject.old;
    const combined: Claim = (refined) => new KeywordJudge(refined, 'old').holds({ allOf, anyOf, oneOf, not }, subject);
    const rules = validations.flatMap((rule) => {
      const expr = parseCel(rule.rule);
      if (!expr || (mentions(expr, 'oldSelf') && isPrevious(subject))) return [];
      return operandsOf(expr, '&&').map((part) => passes(part, rule, subject, 'old', judged));
    });
    return allOf || anyOf || oneOf || not ? [combined, ...rules] : rules;
  });
}

function follows(node: AlignedNode, prunes: boolean, onUpdate: boolean, claimOn: (subject: Subject) => Claim): boolean {
  const budget: Budget = { worlds: MOST_WORLDS };
  return !inSomeWorld((world) => {
    const subject = subjectAt(world, node, prunes);
    const conclusion = claimOn(subject);
    if (conclusion(world)) return false;
    // The conclusion is asked again, since a premise may have brought items and bounds that it knew nothing of.
    const allow = (claims: Claim[]): boolean =>
      inSomeWorld((refined) => claims.every((claim) => claim(refined)) && !conclusion(refined), budget, world);
    const claims = premises(world, onUpdate ? subject : undefined);
    // One premise usually rules a world out, which is far cheaper to find than by trying them together.
    return claims.every((claim) => allow([claim])) && allow(claims);
  }, budget);
}

/** Whether every value that the old CRD accepts at `node` provably meets the keywords of `constraint`. */
export const decideKeywords = (node: AlignedNode, constraint: Schema, prunes: boolean): boolean | typeof GAVE_UP =>
  stage(() =>
    follows(node, prunes, false, (subject) => (world) => new KeywordJudge(world, 'next').holds(constraint, subject)),
  );

export const keywordsFollow = (node: AlignedNode, constraint: Schema, prunes: boolean): boolean =>
  decideKeywords(node, constraint, prunes) === true;

/** Whether every value that the old CRD accepts at `node`, or each that lacks the field `omitted`, provably passes a new CEL rule. */
export function decideRule(
  node: AlignedNode,
  rule: CelRule,
  prunes: boolean,
  omitted?: string,
): boolean | typeof GAVE_UP {
  const expr = parseCel(rule.rule);
  if (!expr) return false;
  const claimOf = (part: Expr, subject: Subject): Claim => {
    const claim = passes(part, rule, subject, 'next', subject);
    return (world) => (omitted !== undefined && fieldOf(world, subject, omitted, 'old') !== undefined) || claim(world);
  };
  return stage(() =>
    operandsOf(expr, '&&').every(
      (part) =>
        restatesListType(part, node.old ?? {}) ||
        follows(node, prunes, mentions(expr, 'oldSelf'), (subject) => claimOf(part, subject)),
    ),
  );
}

export const ruleFollows = (...question: Parameters<typeof decideRule>): boolean => decideRule(...question) === true;

/**
 * A few worlds that the old schema allows and in which a rule is false, each with the subject at `node`: on an
 * update, the value that is replaced.
 */
export function worldsAgainst(node: AlignedNode, rule: CelRule, prunes: boolean, onUpdate = false): [World, Subject][] {
  const expr = parseCel(rule.rule);
  const found: [World, Subject][] = [];
  const collect = (world: World): boolean => {
    const subject = subjectAt(world, node, prunes);
    const earlier = oldSelfOf(subject, rule, onUpdate);
    const fails = expr !== undefined && truthOf(world, expr, 'next', subject, earlier) === false;
    if (fails && premises(world, undefined).every((claim) => claim(world)))
      found.push([world, onUpdate ? earlier : subject]);
    return found.length >= 6;
  };
  optionalStage(() => inSomeWorld(collect, { worlds: MOST_WORLDS / 4 }));
  return found;
}
