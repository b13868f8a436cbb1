import { mentions } from '../admission/cel/ast';
import { parseCel } from '../admission/cel/parse';
import { evaluateRule } from '../admission/cel/rule';
import { applyDefaults } from '../admission/defaults';
import { pruneValue } from '../admission/prune';
import { validateValue } from '../admission/validate';
import type { Json } from '../crd/json';
import type { CelRule, Schema } from '../crd/schema';
import type { AlignedNode } from '../diff/align';
import { ANYTHING } from '../diff/fields';
import { kindsOf } from '../diff/kinds';
import { confirm, type Harm } from './confirm';
import { keywordsFollow, ruleFollows, worldsAgainst } from './logic/implied';
import { withResourceFields } from './search/embed';
import { faultCount, Generator, type Pair, settle } from './search/generator';
import { noHints } from './search/hints';
import { realise } from './search/realise';
import { findTransitions, findWitnesses, type Witness } from './search/witnesses';
import type { Judgement, Proof, Site } from './types';

const HARMLESS: Judgement = { outcome: 'harmless' };

function pairAt({ node, old, oldVersion }: Site): Required<Pair> {
  const complete = (schema = ANYTHING): Schema =>
    node.parent ? schema : withResourceFields(schema, old, oldVersion.name);
  return { old: complete(node.old), next: complete(node.next) };
}

/** A value as the new CRD validates it. */
const asStored = (site: Site, next: Schema, value: Json): Json =>
  site.next.prunes ? settle(next, value) : applyDefaults(next, value).value;

/** Every value of a node that has few. */
function allValues(old: Schema): Json[] | undefined {
  const listed = old.enum ?? (old.type === 'boolean' ? [true, false] : undefined);
  return listed?.filter((value) => !validateValue(old, applyDefaults(old, value).value).violations.length);
}

const hasLogic = ({ validations, allOf, anyOf, oneOf, not }: Schema = {}): boolean =>
  Boolean(validations ?? allOf ?? anyOf ?? oneOf ?? not);

/** Whether the node, or something that holds it, has rules that may narrow it beyond its own keywords. */
const isUnderLogic = (node: AlignedNode | undefined, side: 'old' | 'next'): boolean =>
  node !== undefined && (hasLogic(node[side]) || isUnderLogic(node.parent, side));

const proven = (proof: Proof | undefined): Judgement =>
  proof ? { outcome: 'harmful', proof } : { outcome: 'undecided' };

/**
 * Judges new keywords of a node against all that the old CRD says of it. A value that the old node accepts and the
 * keywords refuse is harm enough, even where no whole manifest can be built around it. Combinators need the manifest.
 */
export function judgeKeywords(site: Site, constraint: Schema): Judgement {
  const pair = pairAt(site);
  const violates = (value: Json): boolean =>
    validateValue(constraint, asStored(site, pair.next, value)).violations.length > 0;
  const refusesNull = pair.old.nullable && pair.next.nullable && constraint.enum && !pair.old.enum;
  const harmed = (value: Json): boolean => (value === null ? Boolean(refusesNull) : violates(value));
  const listed = allValues(pair.old);
  if (listed && !listed.some(harmed)) return HARMLESS;
  const structural = constraint.listType ?? constraint.embeddedResource ?? constraint.uniqueItems;
  if (!structural && !refusesNull && keywordsFollow(site.node, constraint, site.old.prunes)) return HARMLESS;

  const combined = hasLogic(constraint);
  const plain = !combined && !structural && !constraint.format && !hasLogic(pair.old);
  if (plain && !site.proofs) return { outcome: 'harmful' };
  const witnesses = findWitnesses(pair, constraint, harmed, { omit: constraint.required });
  const harm: Harm = ({ keyword }) =>
    combined || keyword in constraint || Boolean(structural) || (keyword === 'type' && 'intOrString' in constraint);
  if (combined) return proven(confirm(site, witnesses, harm));
  if (!witnesses.length) return { outcome: plain ? 'harmful' : 'undecided' };
  return { outcome: 'harmful', proof: site.proofs ? confirm(site, witnesses, harm) : undefined };
}

/** Judges a new CEL rule. It is harmful only with a whole manifest to show for it. */
export function judgeRule(site: Site, rule: CelRule): Judgement {
  const pair = pairAt(site);
  const expr = parseCel(rule.rule);
  if (!expr) return { outcome: 'undecided' };
  const transition = mentions(expr, 'oldSelf');
  const resultFor = (value: Json): string => evaluateRule(rule, pair.next, asStored(site, pair.next, value)).result;
  if (!transition && allValues(pair.old)?.every((value) => resultFor(value) === 'pass')) return HARMLESS;
  if (ruleFollows(site.node, rule, site.old.prunes)) return HARMLESS;

  const harm: Harm = (violation) => violation.rule === rule.rule;
  const aimed = (generator: Generator): (Json | undefined)[] =>
    worldsAgainst(site.node, rule, site.old.prunes).map(([world, subject]) => realise(world, subject, generator));
  const attempt = (results: string[]): Proof | undefined => {
    const harmed = (value: Json): boolean => value !== null && results.includes(resultFor(value));
    return confirm(site, findWitnesses(pair, { validations: [rule] }, harmed, { aimed }), harm);
  };
  // A value that fails the rule outright shows its intent better than one that makes it stumble.
  const onCreate = !transition || rule.optionalOldSelf ? (attempt(['fail']) ?? attempt(['error'])) : undefined;
  return proven(onCreate ?? (transition ? confirm(site, findTransitions(pair, rule), harm) : undefined));
}

/** A manifest that leaves out the field at `site` and is now refused for what defaulting does, or no longer does. */
export function proveOmission(site: Site): Proof | undefined {
  const { parent, step, old, next } = site.node;
  if (!parent || typeof step !== 'string') return undefined;
  const holder = parent.next ?? ANYTHING;
  const constrained =
    holder.required?.includes(step) || holder.maxProperties || holder.minProperties || parent.parent?.next?.listType;
  if (!constrained && !isUnderLogic(parent, 'next')) return undefined;
  for (let level: AlignedNode | undefined = parent; level; level = level.parent) {
    const here = { ...site, node: level };
    const pair = pairAt(here);
    if (level !== parent && !hasLogic(pair.next) && !pair.next.listType) continue;
    const withOldDefault = replaceSchemaAt(pair.next, site.node.path.slice(level.path.length), {
      ...next,
      default: old?.default,
    });
    const harmed = (value: Json): boolean =>
      faultCount(pair.next, value) > 0 && faultCount(withOldDefault, value) === 0;
    const names = site.node.path.filter((name) => typeof name === 'string');
    const focus: Schema = {
      validations: pair.next.validations,
      allOf: [{ required: names }, ...(pair.next.oneOf ?? [])],
      maxProperties: holder.maxProperties,
    };
    const proof = confirm(
      here,
      findWitnesses(pair, focus, harmed, { omit: level === parent ? [step] : [] }),
      () => true,
    );
    if (proof) return proof;
  }
  return undefined;
}

function replaceSchemaAt(schema: Schema, [step, ...rest]: AlignedNode['path'], replacement: Schema): Schema {
  if (step === undefined) return replacement;
  const replaced = (child: Schema | boolean | undefined): Schema =>
    replaceSchemaAt(typeof child === 'object' ? child : {}, rest, replacement);
  if (typeof step === 'string')
    return { ...schema, properties: new Map(schema.properties).set(step, replaced(schema.properties?.get(step))) };
  return step.each === 'item'
    ? { ...schema, items: replaced(schema.items) }
    : { ...schema, additionalProperties: replaced(schema.additionalProperties) };
}

/** A manifest that sets the node, or with `extra` a key in it that no schema names, and loses it. */
export function provePruned(site: Site, extra = false): Proof | undefined {
  if (!site.proofs) return undefined;
  const pair = { old: pairAt(site).old, next: site.node.next && pairAt(site).next };
  const generator = new Generator();
  const [kind] = kindsOf(pair.old);
  const hints = noHints();
  const container = !pair.old.enum && (kind === 'object' || kind === 'array');
  const unnamed = {
    key: 'example',
    value:
      generator.valid(
        { old: typeof pair.old.additionalProperties === 'object' ? pair.old.additionalProperties : ANYTHING },
        hints,
      ) ?? null,
  };
  const candidates = extra
    ? [generator.valid(pair, hints, unnamed)]
    : [container ? generator.draft(pair, hints, kind, false, undefined, 1) : undefined, generator.valid(pair, hints)];
  const others = (): Json[] => (container || extra ? [] : generator.scalars(pair, hints).slice(1, 5));
  const usable = (values: (Json | undefined)[]): Witness[] =>
    values.flatMap((value) => (value === undefined || faultCount(pair.old, value) ? [] : [{ value }]));
  return confirm(site, usable(candidates), 'pruned') ?? confirm(site, usable(others()), 'pruned');
}

/** A manifest in which the node has one of `values`, and that is refused or loses something for it. */
export function proveWith(site: Site, values: readonly Json[]): Proof | undefined {
  const { old, next } = pairAt(site);
  const witnesses = values.filter((value) => !faultCount(old, value)).map((value) => ({ value }));
  const loses = values.some((value) => pruneValue(next, value).pruned.length > 0);
  return confirm(site, witnesses, loses ? 'pruned' : ({ path }) => path.length >= site.node.path.length);
}
