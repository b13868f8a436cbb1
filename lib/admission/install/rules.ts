import type { JsonObject } from '../../base/json';
import { code } from '../../base/prose';
import { showComplaint } from '../cel/compile/compile';
import { shapeOf } from '../cel/compile/shape';
import type { Complaint, Use } from '../cel/compile/tree';
import { showType } from '../cel/compile/types';
import { FEATURES, type FeatureFacts } from '../features';
import { nearestName } from './decode';
import { type Fault, fault, invalid, invalidWhole, remove, serverField, under } from './fault';
import { RULES } from './rule-fields';
import { type Expression, expressionsOf, ruleSites } from './rule-sites';
import { INT_OR_STRING } from './structure';
import { ancestorsOf, type Located } from './survey';

export interface RuleSetting {
  minor: number;
  /** The expressions of the CRD that is being replaced. */
  stored?: ReadonlySet<string>;
}

function mend({ missing }: Complaint, text: string): string {
  if (!missing) return `Correct ${code(text)}.`;
  const meant =
    nearestName(missing.field, missing.among) ?? missing.among.find((name) => name.startsWith(`${missing.field}__`));
  if (meant) return `Write ${code(meant)} for ${code(missing.field)}.`;
  return `Declare ${code(missing.field)} with a type, or take it out of the rule. Of \`metadata\`, rules see only \`name\` and \`generateName\`.`;
}

export function avoid({ feature, missing }: Use): string {
  const { since, label } = FEATURES[feature];
  const rewrite = missing ? `Write ${code(missing.among[0] ?? '')} for ${code(missing.field)}` : `Do without ${label}`;
  return `${rewrite}, or use Kubernetes 1.${since} or later.`;
}

/** Why the server does not compile an expression, or does not take its result. */
function compileFault(expression: Expression, { minor, stored }: RuleSetting): Fault | undefined {
  const { key, text, term, uses } = expression;
  const refused = (reason: string, remedy: string): Fault => fault('rule', [key], invalidWhole(reason), remedy);
  const lacked = uses.find(({ feature }) => {
    const { since, library }: FeatureFacts = FEATURES[feature];
    return since > minor + (library && stored?.has(text) ? 1 : 0);
  });
  const complaint = lacked ?? expression.complaint;
  if (complaint)
    return refused(
      (key !== 'rule' ? `${key} ` : complaint.offset === undefined ? 'program ' : '') + showComplaint(text, complaint),
      lacked ? avoid(lacked) : mend(complaint, text),
    );
  const wanted = key === 'rule' ? 'bool' : 'string';
  if (!term || term.type.name === wanted) return undefined;
  const remedy = `Make ${code(text)} give a ${wanted}. It gives ${code(showType(term.type))}.`;
  return refused(`${key === 'rule' ? 'cel expression' : key} must evaluate to a ${wanted}`, remedy);
}

function oldSelfFaults(root: JsonObject, site: Located, { entry, text, usesOldSelf }: Expression): Fault[] {
  const { optionalOldSelf = null } = entry;
  if (!usesOldSelf) {
    const reason = 'may not be set if oldSelf is not used in rule';
    return optionalOldSelf === null
      ? []
      : [fault('rule', ['optionalOldSelf'], invalid(optionalOldSelf, reason), remove('optionalOldSelf'))];
  }
  const list = ancestorsOf(root, site.at).find(
    ({ node, next }) => next[0] === 'items' && node['x-kubernetes-list-type'] !== 'map',
  );
  if (!list) return [];
  const reason = `oldSelf cannot be used on the uncorrelatable portion of the schema within …${serverField(list.at)}`;
  return [
    fault(
      'rule',
      ['rule'],
      invalid(text, reason),
      'Give that list `x-kubernetes-list-type: map` and keys, or move the rule onto the list itself.',
    ),
  ];
}

/** Rules need a type for their node, and for each node between it and the topmost one with rules. */
function lacksType(root: JsonObject, site: Located): boolean {
  const above = ancestorsOf(root, site.at);
  const top = above.findIndex(({ node }) => node[RULES]);
  const inScope = top < 0 ? [] : above.slice(top);
  // An int-or-string has no items or values for the server, whatever its `type` says.
  if (inScope.some(({ node, next }) => node[INT_OR_STRING] && next[0] !== 'properties')) return true;
  return [...inScope, site].some(({ node }) => !shapeOf(node));
}

const NO_TYPE =
  'Internal error: internal error: failed to construct type information for x-kubernetes-validations rules: unable to convert structural schema to CEL declarations';

/** An expression that the server compiles. */
export interface Accepted {
  site: Located;
  expression: Expression;
}

/** Compiles the rules of a structural schema. The server passes over a node that has one of `earlier` in or below it. */
export function compileRules(
  root: JsonObject,
  setting: RuleSetting,
  earlier: Fault[] = [],
): { faults: Fault[]; accepted: Accepted[] } {
  const faults: Fault[] = [];
  const accepted: Accepted[] = [];
  for (const site of ruleSites(root)) {
    if (earlier.some(({ at }) => site.at.every((step, depth) => at[depth] === step))) continue;
    if (lacksType(root, site)) {
      faults.push(
        fault(
          'rule',
          [...site.at, RULES],
          NO_TYPE,
          'Give the field a `type`, and its items or values too. Rules cannot read a value of no type.',
        ),
      );
      continue;
    }
    let failed: number | undefined;
    for (const expression of expressionsOf(site)) {
      if (expression.index === failed) continue;
      const refusal = compileFault(expression, setting);
      if (refusal) failed = expression.index;
      else accepted.push({ site, expression });
      const others =
        expression.key === 'rule' && expression.term && !refusal ? oldSelfFaults(root, site, expression) : [];
      faults.push(...under([...site.at, RULES, expression.index], refusal ? [refusal] : others));
    }
  }
  return { faults, accepted };
}
