import { code } from '../../base/prose';
import type { FieldEvent, SearchHit } from '../backend';
import { fieldHistory } from '../blame';
import { knownPath } from '../field-paths';
import { everyDefinition, type IndexedHistory } from '../fields';
import { links, placeOf } from '../links';
import type { Complaint } from '../server-error';
import { mainLine, stepsThrough } from '../steps';
import type { FindingBrief, Release } from '../types';
import { DEFINITION_KINDS, type Subject } from './subject';

export interface ScoredHit {
  hit: SearchHit;
  score: number;
}

type Cause = Pick<FindingBrief, 'message' | 'severity' | 'crd' | 'version' | 'path'> & { tag: string; score: number };
type Outline = Release['definitions'][number];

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
  const version = complaint.subject?.version ?? '';
  const events = releases.flatMap(({ tag, baseline, events: own }, index) =>
    (baseline === null ? [] : own).map((event) => {
      const fits = complaint.rules.includes(event.rule);
      const ended = !exists && index === releases.length - 1;
      const score =
        complaint.about === 'unknown-field' ? unknownScore(event, fits, ended) : refusedScore(event, fits, path);
      return {
        ...event,
        tag,
        version: event.versions.includes(version) ? version : (event.versions[0] ?? null),
        score,
      };
    }),
  );
  const inVersion = events.filter((event) => event.score && event.version === version);
  const causes = inVersion.length ? inVersion : events;
  // That a field is too new for a cluster is the explanation only where no release took it away.
  return causes.some(({ score }) => score > TOO_NEW) ? causes.filter(({ score }) => score > TOO_NEW) : causes;
}

/** Changes to a definition as a whole, or to the rules at its root. */
async function wholeCauses(history: IndexedHistory, crds: Set<string>, complaint: Complaint): Promise<Cause[]> {
  const steps = await stepsThrough(history, mainLine(history.releases));
  const wanted = complaint.about === 'root' ? complaint.subject?.version : complaint.dropped;
  return steps
    .filter(({ crd, rule, severity }) => crds.has(crd) && complaint.rules.includes(rule) && severity !== 'docs')
    .filter(({ path, severity }) => complaint.about !== 'root' || (!path && severity !== 'safe'))
    .filter(({ version }) => !wanted || !version || version === wanted)
    .map((step) => ({ ...step, score: step.rule === complaint.rules[0] ? 300 : 270 }));
}

function isAbout(subject: Subject, { name, kind, claimKind, group }: Outline): boolean {
  if (DEFINITION_KINDS.includes(subject.kind)) return !subject.name || subject.name === name;
  return (subject.kind === kind || subject.kind === claimKind) && (subject.group ?? group) === group;
}

/** The cluster is either past the release that stopped serving a kind, or short of the one that began to. */
async function unservedCauses(history: IndexedHistory, { subject = {}, rules }: Complaint): Promise<Cause[]> {
  const serving = ({ definitions }: Release): Outline | undefined =>
    definitions.find(
      (outline) =>
        isAbout(subject, outline) &&
        outline.versions.some(({ name, served }) => served && name === (subject.version ?? name)),
    );
  const line = mainLine(history.releases).filter(({ gap }) => !gap);
  const served = line.map(serving);
  const last = served.findLastIndex(Boolean);
  const outline = served[last];
  if (!outline) return [];
  const first = served.findLastIndex((found, position) => position < last && !found) + 1;
  const [arrival, departure] = [first ? line[first] : undefined, line[last + 1]];
  const version = subject.version ?? null;
  const named = code(subject.kind ?? outline.kind) + (version ? ` ${code(`${outline.group}/${version}`)}` : '');
  const place = { crd: outline.name, version, path: null };

  const causes: Cause[] = [];
  if (departure) {
    const finding = (await history.changes(departure.tag)).find(
      (it) => it.crd === outline.name && rules.includes(it.rule) && (!it.version || !version || it.version === version),
    );
    const message = finding?.message ?? `${named} is no longer served.`;
    causes.push({ ...place, tag: departure.tag, severity: 'breaking', message, score: 300 });
  }
  if (arrival) {
    const message = `${named} is served from this release on. A cluster with older CRDs, or none, does not know it.`;
    causes.push({ ...place, tag: arrival.tag, severity: 'safe', message, score: departure ? TOO_NEW : 300 });
  }
  return causes;
}

/** The definitions that a complaint can be about. `named` tells whether the error itself points at them. */
export function suspects(
  { releases }: IndexedHistory,
  error: string,
  { subject }: Complaint,
): { outlines: Outline[]; named: boolean } {
  const definitions = everyDefinition(releases);
  if (subject) {
    // A kind that was renamed is found under its old name too.
    const names = new Set(
      releases.flatMap((it) => it.definitions.filter((one) => isAbout(subject, one))).map(({ name }) => name),
    );
    return { outlines: definitions.filter(({ name }) => names.has(name)), named: true };
  }
  const spelled = new Set(error.split(/[^\w.-]+|\.(?=spec|status)/));
  const outlines = definitions.filter(({ name, kind }) => spelled.has(kind) || spelled.has(name));
  return outlines.length ? { outlines, named: true } : { outlines: definitions, named: false };
}

async function causesOf(history: IndexedHistory, crds: string[], complaint: Complaint): Promise<Cause[]> {
  if (!crds.length) return [];
  if (complaint.about === 'kind') return unservedCauses(history, complaint);
  if (!complaint.path) return wholeCauses(history, new Set(crds), complaint);
  const causes: Cause[] = [];
  for (const crd of crds) causes.push(...(await fieldCauses(history, crd, complaint)));
  return causes;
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
    title: cause.path || kind,
    detail: cause.message,
    severity: cause.severity,
  };
}

/** The changes in one project that would make the server complain so. Of equally likely ones, the later comes first. */
export async function findCauses(history: IndexedHistory, error: string, complaint: Complaint): Promise<ScoredHit[]> {
  const words = wordsOf(error);
  const { outlines, named } = suspects(history, error, complaint);
  const causes = await causesOf(
    history,
    outlines.map(({ name }) => name),
    complaint,
  );
  return causes.flatMap((cause) => {
    const position = history.releases.findIndex(({ tag }) => tag === cause.tag);
    const release = history.releases[position];
    if (!release || !cause.score) return [];
    const kind = outlines.find(({ name }) => name === cause.crd)?.kind ?? cause.crd;
    const likeness = 20 * overlap(words, cause.message) + position / history.releases.length;
    return {
      hit: hitOf(history.project.name, release, kind, cause),
      score: cause.score + likeness + (named ? 500 : 0),
    };
  });
}
