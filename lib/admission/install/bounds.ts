import { asList, dig, isNumeric, isObject, type Json, type JsonObject, jsonEqual } from '../../base/json';
import type { ValuePath } from '../../crd/path';
import { type BoundPlace, estimate } from '../cel/compile/compile';
import { boundOf } from '../cel/compile/shape';
import { type Costed, isAffordable, placeOf, RULE_LIMIT, SCHEMA_LIMIT, totalCost, withCosts } from './costs';
import type { Bound } from './fault';
import { withValue } from './older';
import { boundsAbove, expressionsOf } from './rule-sites';

/** The largest number of items that is tried. A text may be `TEXT_SCALE` times as long. */
const ROOMIEST = 4096;
const TEXT_SCALE = 16;
/** Below this many items, bounds that the schema already has are lowered too. */
const TIGHT = 8;
/** Keeps the search short for a schema with very many costly rules. */
const MOST_REFINED = 32;

/** The share of a schema's limit that is left to the rules that get no new bounds. */
export const HEADROOM = 0.9;

const keyOf = ({ at, keyword }: BoundPlace): string => JSON.stringify([at, keyword]);

function nodeAt(root: JsonObject, at: ValuePath): JsonObject | undefined {
  const node = dig(root, ...at.map(String));
  return isObject(node) ? node : undefined;
}

export const withBounds = (root: JsonObject, bounds: readonly Bound[]): JsonObject =>
  bounds.reduce((schema, { at, keyword, value }) => withValue(schema, [...at, keyword], value), root);

/** The least that a bound can be without refusing the node's own minimum, default or enum. */
function leastFor(node: JsonObject, { keyword }: BoundPlace): number {
  const sizeOf = (value: Json | undefined): number =>
    typeof value === 'string' ? value.length : Object.keys(value ?? {}).length;
  const minimum = node[keyword.replace('max', 'min')];
  return Math.max(1, isNumeric(minimum) ? Number(minimum) : 0, ...[node.default, ...asList(node.enum)].map(sizeOf));
}

/** Finds bounds that bring the rules of one schema under the server's limits, by estimating them again under each candidate. */
export class BoundSearch {
  constructor(
    readonly root: JsonObject,
    readonly minor: number,
  ) {}

  /** The bounds that an expression's cost rests on. */
  placesOf({ site, expression: { term, self, key } }: Costed): BoundPlace[] {
    const read: BoundPlace[] = [];
    if (term) estimate(term, self, this.minor, read);
    const inside = read.map(({ at, keyword }) => ({ at: [...site.at, ...at], keyword }));
    const above = key === 'rule' ? boundsAbove(this.root, site.at).map(({ at, keyword }) => ({ at, keyword })) : [];
    return [...above, ...inside].filter(({ at }) => nodeAt(this.root, at));
  }

  #recosted(costed: readonly Costed[], bounds: readonly Bound[]): Costed[] {
    const root = withBounds(this.root, bounds);
    const accepted = costed.map(({ site: { at, node }, expression }) => {
      const site = { at, node: nodeAt(root, at) ?? node };
      const same = expressionsOf(site).find(({ index, key }) => index === expression.index && key === expression.key);
      return { site, expression: same ?? expression };
    });
    return withCosts(root, accepted, this.minor);
  }

  /** Bounds of one level of roominess, where they are tighter than what the schema has. */
  #atLevel(places: readonly BoundPlace[], level: number): Bound[] {
    return places.flatMap((place) => {
      const node = nodeAt(this.root, place.at) ?? {};
      const value = Math.max(leastFor(node, place), place.keyword === 'maxLength' ? level * TEXT_SCALE : level);
      return value < (boundOf(node, place.keyword) ?? Number.POSITIVE_INFINITY) ? { ...place, value } : [];
    });
  }

  /** Whether any bounds bring an expression under its own limit. */
  canAfford(one: Costed): boolean {
    return isAffordable(this.#recosted([one], this.#atLevel(this.placesOf(one), 1)));
  }

  /** Few and roomy bounds under which all of `costed` are affordable together. */
  find(costed: readonly Costed[]): Bound[] | undefined {
    const dear = costed.toSorted((a, b) => b.cost - a.cost);
    const cheapFrom = dear.findIndex(
      ({ cost }, index) => cost <= RULE_LIMIT && totalCost(dear.slice(index)) <= SCHEMA_LIMIT * HEADROOM,
    );
    const [culprits, rest] = cheapFrom < 0 ? [dear, []] : [dear.slice(0, cheapFrom), dear.slice(cheapFrom)];
    const places = [
      ...new Map(culprits.flatMap((one) => this.placesOf(one)).map((place) => [keyOf(place), place])).values(),
    ];
    const missing = places.filter(({ at, keyword }) => boundOf(nodeAt(this.root, at) ?? {}, keyword) === undefined);
    const works = (bounds: Bound[]): boolean => isAffordable([...this.#recosted(culprits, bounds), ...rest]);
    const roomiest = (among: BoundPlace[], tightest: number): Bound[] | undefined => {
      for (let level = ROOMIEST; level >= tightest; level /= 2)
        if (works(this.#atLevel(among, level))) return this.#atLevel(among, level);
      return undefined;
    };
    const found = roomiest(missing, TIGHT) ?? roomiest(places, 1);
    const bounds = found && found.length <= MOST_REFINED ? this.#refined(found, works) : found;
    return bounds && isAffordable(this.#recosted(costed, bounds)) ? bounds : undefined;
  }

  /** Drops each bound that is not needed, then doubles each of the others while that still works. */
  #refined(found: Bound[], works: (bounds: Bound[]) => boolean): Bound[] {
    let bounds = found;
    const tried = (candidate: Bound[]): boolean => {
      const fits = works(candidate);
      if (fits) bounds = candidate;
      return fits;
    };
    for (const bound of found.toReversed()) tried(bounds.filter((other) => other !== bound));
    for (const [index, bound] of [...bounds].entries()) {
      const most = bound.keyword === 'maxLength' ? ROOMIEST * TEXT_SCALE : ROOMIEST;
      for (let value = bound.value * 2; value <= most && tried(bounds.with(index, { ...bound, value })); ) value *= 2;
    }
    return bounds;
  }
}

/** The bounds for each cost fault of a schema. Together they bring it under every limit. */
export function boundsFor(
  root: JsonObject,
  costed: readonly Costed[],
  minor: number,
): (at: ValuePath) => Bound[] | undefined {
  const search = new BoundSearch(root, minor);
  const curable = costed.filter((one) => one.cost <= RULE_LIMIT || search.canAfford(one));
  const bounds = search.find(curable);
  return (at) => {
    if (at.length === 0) return curable.length === costed.length ? bounds : undefined;
    const one = curable.find((candidate) => jsonEqual([...placeOf(candidate)], [...at]));
    const own = new Set(one && search.placesOf(one).map(keyOf));
    return one && bounds?.filter((bound) => own.has(keyOf(bound)));
  };
}
