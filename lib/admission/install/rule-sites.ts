import { asList, asString, isObject, type Json, type JsonObject } from '../../base/json';
import { memoiseObject } from '../../base/memo';
import type { ValuePath } from '../../crd/path';
import { type BoundPlace, type Compiled, compile, estimate } from '../cel/compile/compile';
import { boundOf, leastBytes, REQUEST_BYTES, type Shape, shapeOf } from '../cel/compile/shape';
import { capped } from '../cel/compile/size';
import type { Term } from '../cel/compile/tree';
import { under } from './fault';
import { RULES } from './rule-fields';
import { ancestorsOf, type Located } from './survey';

/** A `rule` or a `messageExpression`, compiled against its node. */
export interface Expression extends Compiled {
  key: 'rule' | 'messageExpression';
  /** The place of its entry among the node's rules. */
  index: number;
  entry: JsonObject;
  text: string;
  self: Shape;
}

function addSites(sites: Located[], child: Json | undefined, keyword: string, name?: string): void {
  const inner = isObject(child) ? ruleSites(child) : undefined;
  if (inner?.length) sites.push(...under(name === undefined ? [keyword] : [keyword, name], inner));
}

function sitesIn(node: JsonObject): Located[] {
  const sites: Located[] = asList(node[RULES]).length ? [{ at: [], node }] : [];
  const { properties, items, additionalProperties } = node;
  if (isObject(properties)) for (const name in properties) addSites(sites, properties[name], 'properties', name);
  if (items) addSites(sites, items, 'items');
  if (additionalProperties) addSites(sites, additionalProperties, 'additionalProperties');
  return sites;
}

const sitesInShared = memoiseObject(sitesIn);

/** The nodes of a schema that have rules, parents first. */
export const ruleSites = (node: JsonObject): Located[] => (node.properties ? sitesInShared(node) : sitesIn(node));

function compileAll(node: JsonObject, root: boolean): Expression[] {
  const self = shapeOf(node, root);
  return asList(node[RULES]).flatMap((entry, index) =>
    (['rule', 'messageExpression'] as const).flatMap((key) => {
      const text = isObject(entry) && asString(entry[key]);
      return self && text
        ? { ...compile(text, self, entry.optionalOldSelf === true), key, index, entry, text, self }
        : [];
    }),
  );
}

const atRoot = memoiseObject((node: JsonObject) => compileAll(node, true));
const belowRoot = memoiseObject((node: JsonObject) => compileAll(node, false));

export const expressionsOf = ({ at, node }: Located): Expression[] => (at.length ? belowRoot(node) : atRoot(node));

/** The bounds of the lists and maps that a node lies in. */
export function boundsAbove(root: JsonObject, at: ValuePath): (BoundPlace & { value?: number })[] {
  return ancestorsOf(root, at).flatMap(({ at: above, node }) => {
    const isMap = node.type === 'object' && (node.additionalProperties ?? null) !== null;
    const keyword = node.type === 'array' ? 'maxItems' : isMap && 'maxProperties';
    return keyword ? { at: above, keyword, value: boundOf(node, keyword) } : [];
  });
}

/** The first minor version of each way of estimating costs. That of 1.26 to 1.28 is from the source alone. */
export const COST_MODELS = [25, 26, 29, 30, 32, 33, 34];

const costsOf = memoiseObject((_: Term): Map<number, number> => new Map());

function costOfOneRun(expression: Expression, minor: number): number {
  const { term, self, uses } = expression;
  // No server with this library has been asked what it costs.
  if (!term || uses.some(({ feature }) => feature === 'lists')) return 0;
  const costs = costsOf(term);
  const cost = costs.get(minor) ?? estimate(term, self, minor);
  costs.set(minor, cost);
  return cost;
}

/** How often a node can occur in one object, or NaN if that has no bound. */
const runsOf = memoiseObject(({ at }: Located, root: JsonObject): number =>
  boundsAbove(root, at).reduce((product, { value }) => product * (value ?? Number.NaN), 1),
);

/** The server's estimate for every run of an expression in one object. */
export function costOf(root: JsonObject, site: Located, expression: Expression, minor: number): number {
  const model = COST_MODELS.findLast((first) => first <= minor) ?? minor;
  const cost = costOfOneRun(expression, model);
  if (expression.key === 'messageExpression') return cost;
  const runs = runsOf(site, root);
  return capped(cost * (Number.isNaN(runs) ? Math.floor(REQUEST_BYTES / (leastBytes(expression.self) + 1)) : runs));
}
