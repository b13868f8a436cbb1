import { spendEffort } from '../base/effort';
import { dig, isObject, type Json } from '../base/json';
import type { Schema } from '../crd/schema';
import { Budget } from './cel/budget';
import { checkRules } from './cel/rule';
import { KeywordCheck } from './keywords';
import { embeddedViolations } from './metadata';
import { below, childSites, identityOf, isUnchanged, type ValidatedValue } from './site';
import type { Validation, Violation } from './types';
import { invalid, serverPath, showValue, violation } from './wording';

export interface ValidateOptions {
  /** The stored value that this one replaces. Transition rules apply. */
  previous?: Json;
  /** Spare what is the same as in `previous`, as the server does on an update. */
  ratchet?: boolean;
  /** The value is a whole resource, so rules can read its `apiVersion`, `kind` and name. */
  root?: boolean;
}

/** After a violation of one of these the server runs no CEL, since rules rely on the value's shape and size. */
const BLOCKS_RULES: ReadonlySet<Violation['keyword']> = new Set([
  'type',
  'intOrString',
  'format',
  'required',
  'enum',
  'maxLength',
  'maxItems',
  'maxProperties',
]);

const STEPS_FOR_A_VALUE = 20;

const nothingFound = (): Validation => ({ violations: [], unevaluated: [] });

function walk(site: ValidatedValue, visit: (site: ValidatedValue) => void): void {
  visit(site);
  for (const child of childSites(site)) walk(child, visit);
}

function checkBranch(site: ValidatedValue, schema: Schema, found: Validation): Validation {
  walk({ ...site, schema, previous: undefined }, (inner) => checkKeywords(inner, found));
  return found;
}

function checkKeywords(site: ValidatedValue, found: Validation): void {
  spendEffort(STEPS_FOR_A_VALUE);
  new KeywordCheck(site, found).run();
  const { allOf, anyOf, oneOf, not } = site.schema;
  if (site.value === null || !(allOf || anyOf || oneOf || not)) return;
  const accepts = (branch: Schema): boolean =>
    checkBranch(site, branch, { ...found, violations: [] }).violations.length === 0;
  const report = (keyword: keyof Schema, demand: string): void => {
    found.violations.push(violation(site, keyword, invalid('', `"${serverPath(site, true)}" ${demand}`), ''));
  };
  for (const branch of allOf ?? []) checkBranch(site, branch, found);
  if (anyOf && !anyOf.some(accepts)) report('anyOf', 'must validate at least one schema (anyOf)');
  const matched = oneOf?.filter(accepts).length ?? 1;
  if (matched !== 1) {
    const outcome = matched ? `${matched} valid alternatives` : 'none valid';
    report('oneOf', `must validate one and only one schema (oneOf). Found ${outcome}`);
  }
  if (not && accepts(not)) report('not', 'must not validate the schema (not)');
}

/** The second occurrence of each item that a set or a map list repeats. */
function duplicates(site: ValidatedValue): Violation[] {
  const { schema, value } = site;
  if (!schema.listType || !Array.isArray(value)) return [];
  const counts = new Map<string, number>();
  return value.flatMap((item, index) => {
    const identity = identityOf(schema, item);
    counts.set(identity, (counts.get(identity) ?? 0) + 1);
    if (counts.get(identity) !== 2) return [];
    const keys = schema.listMapKeys?.filter((key) => dig(item, key) !== undefined);
    const shown = keys && isObject(item) ? Object.fromEntries(keys.map((key) => [key, dig(item, key) ?? null])) : item;
    return violation(below(site, index), 'listType', `Duplicate value: ${showValue(shown)}`);
  });
}

function hasDuplicates(schema: Schema, value: Json): boolean {
  let count = 0;
  walk({ schema, value }, (site) => {
    count += duplicates(site).length;
  });
  return count > 0;
}

/** Validates a value that is already pruned and defaulted: keywords, embedded resources, list keys, then CEL. */
export function validateValue(schema: Schema, value: Json, options: ValidateOptions = {}): Validation {
  const { previous, root = false } = options;
  const ratchet = options.ratchet === true && previous !== undefined;
  const found = nothingFound();
  const repeats: Violation[] = [];
  const ruled: { site: ValidatedValue; spared: boolean; resource: boolean }[] = [];

  function visit(site: ValidatedValue, parentSpared: boolean): void {
    // The server's own metadata keeps a whole resource from ever counting as unchanged.
    const resource = root && !site.parent;
    const spared = parentSpared || (ratchet && !resource && isUnchanged(site));
    if (!spared) checkKeywords(site, found);
    if (site.schema.embeddedResource && !resource) found.violations.push(...embeddedViolations(site));
    if (site.schema.listType) for (const repeat of duplicates(site)) repeats.push(repeat);
    if (site.schema.validations && site.value !== null) ruled.push({ site, spared, resource });
    if (typeof site.value === 'object') for (const child of childSites(site)) visit(child, spared);
  }
  visit({ schema, value, previous }, false);

  // One repeat anywhere in the stored object excuses every repeat in the update.
  if (repeats.length && !(ratchet && hasDuplicates(schema, previous)))
    found.violations = found.violations.concat(repeats);
  if (found.violations.some(({ keyword }) => BLOCKS_RULES.has(keyword))) return found;
  const budget = new Budget();
  for (const { site, ...circumstances } of ruled) checkRules(site, { ...circumstances, budget }, found);
  return found;
}
