import type { FieldEvent, SearchHit } from './backend';
import { fieldHistory } from './blame';
import { knownPath } from './field-paths';
import { everyDefinition, type IndexedHistory } from './fields';
import { links, placeOf } from './links';
import type { Complaint } from './server-error';
import { mainLine, stepsThrough } from './steps';
import type { FindingBrief, Release } from './types';

export interface ScoredHit {
  hit: SearchHit;
  score: number;
}

type Cause = Omit<FindingBrief, 'id'> & { tag: string; score: number };

const TOO_NEW = 100;

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[a-z0-9]+/g));

/** From 0 to 1: how much of an error a message repeats. A CEL rule is known only by its message. */
function overlap(error: Set<string>, message: string): number {
  return [...wordsOf(message)].filter((word) => error.has(word)).length / (error.size || 1);
}

/** How well an event explains that the server does not know a field. `ended` marks the release in which it went. */
function unknownScore({ rule, severity, scope, path }: FieldEvent, fits: boolean, ended: boolean): number {
  if (scope === 'inside' || severity === 'docs') return 0;
  if (rule.endsWith('-added')) return TOO_NEW;
  if (fits || (scope === 'parent' && path !== null)) return severity === 'breaking' ? 300 : 200;
  // It went with its API version or its definition.
  return ended && rule.endsWith('-removed') ? 250 : 0;
}

/** How well an event explains that the server refuses a field's value. */
function refusedScore(event: FieldEvent, fits: boolean, path: string): number {
  // A wrong type is reported at a list, and judged on its items.
  if (event.path === null || (event.scope === 'inside' && event.path !== `${path}[]`)) return 0;
  if (event.severity === 'breaking') return fits ? 300 : 150;
  return event.severity === 'caution' && fits ? 200 : 0;
}

async function fieldCauses(history: IndexedHistory, crd: string, complaint: Complaint): Promise<Cause[]> {
  const path = knownPath(await history.fields(crd), complaint.path ?? '');
  if (!path) return [];
  const { releases, exists } = await fieldHistory(history, crd, path);
  const causes = releases.flatMap(({ tag, baseline, events }, index) =>
    (baseline === null ? [] : events).map((event) => {
      const fits = complaint.rules.includes(event.rule);
      const ended = !exists && index === releases.length - 1;
      const score = complaint.unknown ? unknownScore(event, fits, ended) : refusedScore(event, fits, path);
      return { ...event, tag, version: event.versions[0] ?? null, score };
    }),
  );
  // That a field is too new for a cluster is the explanation only where no release took it away.
  return causes.some(({ score }) => score > TOO_NEW) ? causes.filter(({ score }) => score > TOO_NEW) : causes;
}

async function definitionCauses(history: IndexedHistory, crds: string[], complaint: Complaint): Promise<Cause[]> {
  const steps = await stepsThrough(history, mainLine(history.releases));
  return steps
    .filter(({ crd, rule }) => crds.includes(crd) && complaint.rules.includes(rule))
    .filter(({ version }) => !complaint.version || !version || version === complaint.version)
    .map((step) => ({ ...step, score: 300 }));
}

function hitOf(project: string, { tag, baseline }: Release, kind: string, cause: Cause): SearchHit {
  const href = baseline
    ? links.compare(project, baseline, tag, placeOf(cause))
    : links.release(project, tag, placeOf(cause));
  return {
    type: 'change',
    project,
    kind,
    tag,
    href,
    title: cause.path ?? kind,
    detail: cause.message,
    severity: cause.severity,
  };
}

/** The changes in one project that would make the server complain so. Of equally likely ones, the later comes first. */
export async function findCauses(
  history: IndexedHistory,
  error: string,
  complaints: Complaint[],
): Promise<ScoredHit[]> {
  const words = wordsOf(error);
  const definitions = everyDefinition(history.releases);
  const spelled = new Set(error.split(/[^\w.-]+|\.(?=spec|status)/));
  const isNamed = ({ name, kind }: { name: string; kind: string }): boolean => spelled.has(kind) || spelled.has(name);
  const named = definitions.filter(isNamed).map(({ name }) => name);
  const crds = named.length ? named : definitions.map(({ name }) => name);

  const causes: Cause[] = [];
  for (const complaint of complaints)
    if (complaint.path) for (const crd of crds) causes.push(...(await fieldCauses(history, crd, complaint)));
    else causes.push(...(await definitionCauses(history, complaint.version ? named : crds, complaint)));

  return causes.flatMap((cause) => {
    const position = history.releases.findIndex(({ tag }) => tag === cause.tag);
    const release = history.releases[position];
    if (!release || !cause.score) return [];
    const kind = definitions.find(({ name }) => name === cause.crd)?.kind ?? cause.crd;
    const likeness = 20 * overlap(words, cause.message) + position / history.releases.length;
    return {
      hit: hitOf(history.project.name, release, kind, cause),
      score: cause.score + likeness + (named.length ? 500 : 0),
    };
  });
}
