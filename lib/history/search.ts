import { UserError } from '../base/error';
import { code, counted } from '../base/prose';
import type { SearchHit } from './backend';
import { findCauses, type ScoredHit, suspects } from './errors/causes';
import type { FieldLife } from './field-indexer';
import { everyDefinition, type IndexedHistory, livesAt } from './fields';
import { links } from './links';
import { type Complaint, readComplaints } from './server-error';
import { latestRelease } from './tags';
import type { Release } from './types';

export const MAX_QUERY_LENGTH = 2000;
const MAX_HITS = 30;
const MAX_COMPLAINTS = 8;
/** Less than the step from one kind of match to the next, so that it only orders equals. */
const CURRENT_PROJECT_BONUS = 9;

const plain = (path: string): string => path.toLowerCase().replace(/\[\d*\]/g, '');

/** How well a word names something: wholly, by its start, by a part, or not at all. */
function matchOf(word: string, name: string): number {
  const lower = name.toLowerCase();
  return lower === word ? 100 : lower.startsWith(word) ? 60 : lower.includes(word) ? 40 : 0;
}

/** A word must reach into the field's own name, or everything under a match would match too. */
function pathMatchOf(word: string, path: string): number {
  if (path === word) return 110;
  const start = path.lastIndexOf(word);
  const end = start + word.length;
  if (start < 0 || end <= path.lastIndexOf('.')) return 0;
  const whole = start === 0 || path[start - 1] === '.';
  return whole && end === path.length ? 90 : whole ? 50 : 30;
}

/** The latest release if it has the thing, else the last that had it, with the one that removed it. */
function whereLast(
  releases: Release[],
  has: (position: number) => boolean,
): { seen: string; gone?: Pick<SearchHit, 'tag' | 'removed'> } {
  const latest = latestRelease(releases);
  if (latest && !latest.gap && has(releases.indexOf(latest))) return { seen: latest.tag };
  const lastFull = releases.findLastIndex((release, position) => !release.prerelease && !release.gap && has(position));
  const last = lastFull < 0 ? releases.findLastIndex((_, position) => has(position)) : lastFull;
  const next = releases.slice(last + 1).find((release) => !release.prerelease && !release.gap);
  return { seen: releases[last]?.tag ?? '', gone: next && { tag: next.tag, removed: true } };
}

type Outlines = Release['definitions'];

function kindHits(
  { project: { name: project }, releases }: IndexedHistory,
  words: string[],
  among: Outlines,
): ScoredHit[] {
  return among.flatMap(({ name, kind }) => {
    const own = words.map((word) => Math.max(matchOf(word, kind), matchOf(word, name) * 0.6));
    if (!own.some(Boolean) || words.some((word, index) => !own[index] && !matchOf(word, project))) return [];
    const { seen, gone } = whereLast(
      releases,
      (at) => releases[at]?.definitions.some((it) => it.name === name) ?? false,
    );
    const href = links.release(project, seen, { crd: name });
    const hit: SearchHit = { type: 'kind', project, kind, title: kind, detail: code(name), href, ...gone };
    return { hit, score: Math.max(...own) + (gone ? 15 : 20) };
  });
}

/** The best-matching paths, each with its lives in all API versions. */
function matchingFields(lives: FieldLife[], words: string[], owner: string): { score: number; lives: FieldLife[] }[] {
  const matches = new Map<string, { score: number; lives: FieldLife[] }>();
  const needed = words.filter((word) => !owner.includes(word));
  for (const life of lives) {
    if (/(\[\]|\*)$/.test(life.path)) continue;
    const path = plain(life.path);
    const best = Math.max(...words.map((word) => pathMatchOf(word, path)));
    if (!best || !needed.every((word) => path.includes(word))) continue;
    const match = matches.get(life.path) ?? { score: best - Math.min(path.split('.').length, 9), lives: [] };
    match.lives.push(life);
    matches.set(life.path, match);
  }
  return [...matches.values()].sort((a, b) => b.score - a.score).slice(0, MAX_HITS);
}

async function fieldHits(history: IndexedHistory, words: string[], among: Outlines): Promise<ScoredHit[]> {
  const { releases } = history;
  const project = history.project.name;
  const hits: ScoredHit[] = [];
  for (const { name: crd, kind } of among) {
    const prefix = `${kind.toLowerCase()}.`;
    const unprefixed = words.map((word) =>
      word.startsWith(prefix) && word !== prefix ? word.slice(prefix.length) : word,
    );
    const owner = `${project} ${kind} ${crd}`.toLowerCase();
    for (const { score, lives } of matchingFields(await history.fields(crd), unprefixed, owner)) {
      const { seen, gone } = whereLast(releases, (at) => lives.some((life) => livesAt(life, at)));
      const at = releases.findIndex(({ tag }) => tag === seen);
      const life = lives.findLast((candidate) => livesAt(candidate, at));
      if (!life) continue;
      const href = links.release(project, seen, { crd, version: life.version, path: life.path });
      const hit: SearchHit = { type: 'field', project, kind, title: life.path, detail: code(life.type), href, ...gone };
      hits.push({ hit, score: score - (gone ? 0.5 : 0) });
    }
  }
  return hits;
}

async function nameHits(history: IndexedHistory, words: string[]): Promise<ScoredHit[]> {
  const { name, source } = history.project;
  const score = Math.min(
    ...words.map((word) => Math.max(matchOf(word, name), source.includes('://') ? matchOf(word, source) : 0)),
  );
  const detail = counted(history.releases.length, 'release');
  const hit: SearchHit = { type: 'project', project: name, title: name, detail, href: links.timeline(name) };
  const definitions = everyDefinition(history.releases);
  return [
    ...(score ? [{ hit, score: score + 40 }] : []),
    ...kindHits(history, words, definitions),
    ...(await fieldHits(history, words, definitions)),
  ];
}

async function errorHits(history: IndexedHistory, error: string, complaints: Complaint[]): Promise<ScoredHit[]> {
  const hits: ScoredHit[] = [];
  for (const complaint of complaints) hits.push(...(await findCauses(history, error, complaint)));
  if (hits.length) return hits;
  // Where no change explains an error, the field or the kind itself is the next best thing.
  for (const complaint of complaints) {
    const { outlines } = suspects(history, error, complaint);
    if (complaint.path) hits.push(...(await fieldHits(history, [plain(complaint.path)], outlines)));
    else if (complaint.subject?.kind) hits.push(...kindHits(history, [plain(complaint.subject.kind)], outlines));
  }
  return hits;
}

/** Finds projects, kinds and fields by name, or for a pasted error the changes that cause it. Best first. */
export async function search(
  histories: AsyncIterable<IndexedHistory> | IndexedHistory[],
  query: string,
  current?: string,
): Promise<SearchHit[]> {
  if (query.length > MAX_QUERY_LENGTH)
    throw new UserError(
      `A search may have ${counted(MAX_QUERY_LENGTH, 'character')} at most. Paste only the line that names the field.`,
    );
  const complaints = readComplaints(query).slice(0, MAX_COMPLAINTS);
  const words = plain(query)
    .split(/\s+/)
    .map((word) => word.replace(/^\./, ''))
    .filter(Boolean);
  if (!words.length) return [];

  const scored: ScoredHit[] = [];
  for await (const history of histories) {
    const found = complaints.length ? await errorHits(history, query, complaints) : await nameHits(history, words);
    const bonus = history.project.name === current ? CURRENT_PROJECT_BONUS : 0;
    scored.push(...found.map(({ hit, score }) => ({ hit, score: score + bonus + (hit.type === 'change' ? 200 : 0) })));
  }
  const hits = scored.sort((a, b) => b.score - a.score).map(({ hit }) => hit);
  return [...new Map(hits.map((hit) => [`${hit.href} ${hit.detail}`, hit])).values()].slice(0, MAX_HITS);
}
