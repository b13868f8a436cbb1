import { toJson } from '../../base/json';
import { memo } from '../../base/memo';
import { type Definition, versionOf } from '../../crd/definition';
import { installedDefinition } from '../../crd/snapshot';
import { fullVersion } from '../../rules/procedures/choose';
import type { CheckOptions } from '../types';
import type { Leg } from './legs';
import { type Journey, ObjectJudge } from './objects';
import type { BlindSpot, ClusterState, LiveResult, Plan } from './types';

/** What the cluster's objects come to. */
export interface Survey extends Pick<Plan, 'summary' | 'results'> {
  unseen: BlindSpot[];
  /** The objects of each definition that could be counted. */
  counts: Map<string, number>;
}

export const emptySurvey = (): Survey => ({
  summary: { ok: 0, pruned: 0, rejected: 0, unchecked: 0 },
  results: [],
  unseen: [],
  counts: new Map(),
});

const serves = (definition: Definition | undefined, name: string): boolean =>
  versionOf(definition, name)?.served === true;

export function journeyOf(live: Definition, heir: Definition | undefined, legs: readonly Leg[]): Journey {
  const version = fullVersion(live) ?? '';
  const isReplaced = legs.some(({ procedures }) =>
    procedures.some(({ id, input }) => id === 'replace-crd' && input.crds.includes(live.name)),
  );
  const journey = { live, heir, version, becomes: version, recreated: isReplaced || heir?.name !== live.name };
  if (!heir || serves(heir, version)) return journey;
  const becomes = fullVersion(heir) ?? version;
  if (journey.recreated) return { ...journey, becomes };
  const shared = [becomes, ...heir.versions.map(({ name }) => name)].find(
    (name) => serves(heir, name) && serves(live, name),
  );
  if (live.conversionWebhook && shared) return { ...journey, version: shared, becomes: shared };
  const converter = legs.find(({ installs }) =>
    installs
      .map(installedDefinition)
      .some(
        (there) =>
          there.name === live.name && there.conversionWebhook && versionOf(there, version) && there.versions.length > 1,
      ),
  );
  return converter ? { ...journey, convertedAt: converter.tag } : { ...journey, becomes };
}

export interface SurveyOptions extends CheckOptions {
  tag: string;
  legs: readonly Leg[];
  /** False keeps only the results with something to tell, so that memory stays flat. */
  keepAll: boolean;
  onCount?: (objects: number) => void;
}

const hasNews = ({ issues, defaults }: LiveResult): boolean => issues.length + defaults.length > 0;

/** Reads and judges every object, a page at a time. */
export async function surveyObjects(
  list: NonNullable<ClusterState['list']>,
  journeys: readonly Journey[],
  options: SurveyOptions,
): Promise<Survey> {
  const survey = emptySurvey();
  // Objects made from one template have the same faults, and can share them.
  const alike = memo<Pick<LiveResult, 'issues' | 'defaults'>>(256);
  let total = 0;
  for (const journey of journeys) {
    const { live, version, convertedAt } = journey;
    const { name: crd, group } = live;
    const unseenBefore = survey.unseen.length;
    let judge: ObjectJudge | undefined;
    let count = 0;
    for (const plural of [live.plural, live.claim?.plural ?? []].flat()) {
      const failure = await list({ group, version, plural }, (objects) => {
        for (const object of objects) {
          judge ??= new ObjectJudge(journey, options, options.legs.slice(0, -1));
          const result = judge.judge(object);
          survey.summary[result.verdict]++;
          if (!options.keepAll && !hasNews(result)) continue;
          const { issues, defaults } = result;
          survey.results.push(
            Object.assign(
              result,
              alike(toJson([issues, defaults]), () => ({ issues, defaults })),
            ),
          );
        }
        count += objects.length;
        options.onCount?.(total + count);
      });
      if (failure) survey.unseen.push({ what: 'objects', crd: `${plural}.${group}`, version, ...failure });
    }
    total += count;
    if (survey.unseen.length > unseenBefore) continue;
    survey.counts.set(crd, count);
    if (count === 0) continue;
    if (convertedAt) survey.unseen.push({ what: 'conversion', crd, release: convertedAt });
    // A webhook that is down shows only in a version that the objects are not stored in.
    const other = live.conversionWebhook && live.versions.find(({ name, served }) => served && name !== version)?.name;
    const failure = other && (await list({ group, version: other, plural: live.plural }, () => false));
    if (other && failure) survey.unseen.push({ what: 'objects', crd, version: other, ...failure });
  }
  return survey;
}
