import { isObject, type JsonObject } from '../../base/json';
import { memoiseObject } from '../../base/memo';
import type { Definition } from '../../crd/definition';
import { PESSIMIST } from '../cel/compile/size';
import { FEATURES, type Feature, type Lack } from '../features';
import { NEWEST_MINOR } from '../kubernetes';
import { isAffordable, withCosts } from './costs';
import { laterKeys } from './older';
import { COST_MODELS, expressionsOf, ruleSites } from './rule-sites';
import type { Accepted } from './rules';

/** Something in a definition that servers before a minor version of Kubernetes 1.x do not take. */
export interface Requirement {
  since: number;
  /** `cost` stands for rules that older servers estimate at more than their limit. */
  feature: Feature | 'cost';
  lack: Lack;
}

const needs = (feature: Feature): Requirement => ({
  feature,
  since: FEATURES[feature].since,
  lack: FEATURES[feature].lack,
});

const highestOf = (requirements: readonly Requirement[]): number =>
  requirements.reduce((most, { since }) => Math.max(most, since), 0);

/** The version from which every server finds the rules affordable, where that lies above `floor`. */
function costFloor(root: JsonObject, accepted: readonly Accepted[], floor: number): number | undefined {
  const fits = (minor: number): boolean => isAffordable(withCosts(root, accepted, minor));
  if (fits(PESSIMIST)) return undefined;
  const newestFirst = COST_MODELS.filter((first) => first > floor).reverse();
  const since = newestFirst.find((first) => !fits(COST_MODELS[COST_MODELS.indexOf(first) - 1] ?? first));
  return since && fits(NEWEST_MINOR) ? since : undefined;
}

const ofSchema = memoiseObject((root: JsonObject): Requirement[] => {
  const accepted = ruleSites(root).flatMap((site) => expressionsOf(site).map((expression) => ({ site, expression })));
  if (accepted.length === 0) return [];
  const used = new Set(accepted.flatMap(({ expression }) => expression.uses.map(({ feature }) => feature)));
  const requirements = [needs('rules'), ...[...used].map(needs)];
  const since = costFloor(root, accepted, highestOf(requirements));
  return since ? [...requirements, { since, feature: 'cost', lack: 'over-budget' }] : requirements;
});

/** All that keeps older servers from taking a definition whole. */
export const requirementsOf = memoiseObject(({ manifest, format, versions }: Definition): Requirement[] => {
  const all = [
    ...(format === 'crd-v1' ? [needs('v1')] : []),
    ...laterKeys(manifest).map(({ feature }) => needs(feature)),
    ...versions.flatMap(({ schemaSource }) => (isObject(schemaSource) ? ofSchema(schemaSource) : [])),
  ];
  // A server that does not know of deprecation only leaves out a warning.
  const counted = all.filter(({ feature }) => feature !== 'deprecation');
  return [...new Map(counted.sort((a, b) => a.since - b.since).map((one) => [one.feature, one])).values()];
});

/** The lowest minor version that takes a definition whole. It is 0 where any cluster with CRDs will do. */
export const floorOf = (definition: Definition): number => highestOf(requirementsOf(definition));
