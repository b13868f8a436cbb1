import { UserError } from '../base/error';
import { code } from '../base/prose';
import { isWithin } from '../crd/path';
import { SEVERITIES } from '../rules/finding';
import type { FieldEvent, FieldHistory } from './backend';
import type { FieldLife } from './field-indexer';
import { knownPath } from './field-paths';
import { everyDefinition, type IndexedHistory, indexed, lastPosition, livesAt } from './fields';
import { ambiguous, definitionsCalled, suggestion } from './names';
import { nameFamilies } from './renames';
import { mainLine, type Step, stepsThrough, UNDONE } from './steps';
import { latestRelease } from './tags';
import type { FindingBrief, History, Release } from './types';

/** A path that the field had, and the positions of the first and last release whose changes to it count. */
interface Track {
  path: string;
  first: number;
  last: number;
  lives: FieldLife[];
}

const versionsAt = (tracks: Track[], position: number): string[] => [
  ...new Set(
    tracks.flatMap(({ lives }) => lives.filter((life) => livesAt(life, position)).map((life) => life.version)),
  ),
];

/** Follows a path through the moves of the field or of its parents, forwards and backwards in time. */
function tracksOf(path: string, lives: FieldLife[], moves: (Step & { position: number })[]): Track[] {
  const trackOf = (at: string, first: number, last: number): Track => ({
    path: at,
    first,
    last,
    lives: lives.filter((life) => life.path === at),
  });
  const tracks = [trackOf(path, 0, Number.POSITIVE_INFINITY)];
  // The list grows while it is walked.
  for (const track of tracks)
    for (const { path: source, movedTo: target, position } of moves) {
      if (!source || !target || position < track.first || position > track.last) continue;
      const other = isWithin(track.path, source)
        ? trackOf(target + track.path.slice(source.length), position, Number.POSITIVE_INFINITY)
        : isWithin(track.path, target) && trackOf(source + track.path.slice(target.length), 0, position);
      if (other && other.lives.length > 0 && !tracks.some((known) => known.path === other.path)) tracks.push(other);
    }
  return tracks;
}

/** How a change bears on a field. A change to a parent counts only where it made the field come or go. */
function scopeOf(change: FindingBrief, path: string, cameOrWent: string[]): FieldEvent['scope'] | undefined {
  const places = change.path === null ? [''] : [change.path, change.movedTo ?? change.path];
  if (places.includes(path)) return 'field';
  if (places.some((place) => isWithin(place, path))) return 'inside';
  if (change.rule === 'crd-renamed') return 'parent';
  const inVersion = change.version === null ? cameOrWent.length > 0 : cameOrWent.includes(change.version);
  const reshapes =
    change.path === null ? /^(crd|version)-(added|removed)$/.test(change.rule) : change.severity !== 'docs';
  return inVersion && reshapes && places.some((place) => isWithin(path, place)) ? 'parent' : undefined;
}

const SCOPES: FieldEvent['scope'][] = ['field', 'parent', 'inside'];

/** One event for a change that is the same in several API versions. */
function eventsOf(changes: Step[], tracks: Track[], before: number, position: number): FieldEvent[] {
  const events = new Map<string, FieldEvent>();
  for (const track of tracks) {
    const [had, has] = [versionsAt([track], before), versionsAt([track], position)];
    if (position < track.first || position > track.last || had.length + has.length === 0) continue;
    const cameOrWent = [...had, ...has].filter((version) => had.includes(version) !== has.includes(version));
    for (const change of changes) {
      const { id: _id, tag: _tag, group: _group, harm: _harm, version, ...told } = change;
      const scope = scopeOf(change, track.path, cameOrWent);
      if (!scope) continue;
      const event = events.get(change.message) ?? { ...told, versions: [], scope };
      if (version && !event.versions.includes(version)) event.versions.push(version);
      events.set(change.message, event);
    }
  }
  const rank = (event: FieldEvent): number => SCOPES.indexOf(event.scope) * 10 + SEVERITIES.indexOf(event.severity);
  return [...events.values()].sort((a, b) => rank(a) - rank(b));
}

/** No finding tells of a field that was there from the start, or that came or went inside a larger change. */
function unreported(crd: string, path: string, had: string[], has: string[], first: boolean): FieldEvent[] {
  if (had.length > 0 === has.length > 0) return [];
  const event = { crd, path, versions: [...had, ...has], scope: 'field' as const };
  const name = code(path);
  if (had.length)
    return [{ ...event, rule: 'field-removed', severity: 'caution', message: `${name} is no longer declared.` }];
  const message = first ? `${name} is there from the first release.` : `${name} is first declared.`;
  return [{ ...event, rule: 'field-added', severity: 'safe', message }];
}

/** The definition that is meant, and every name that it has had. */
function definitionMeant(
  history: History,
  wanted: string,
  steps: Step[],
): { crd: string; kind: string; names: string[] } {
  const definitions = everyDefinition(history.releases);
  const familyOf = nameFamilies(steps);
  const found = definitionsCalled(definitions, wanted, history.project.name);
  if (new Set(found.map(({ name }) => familyOf(name))).size > 1) throw ambiguous(wanted, found);
  const { name: crd, kind } = found.at(-1) ?? found[0];
  return { crd, kind, names: definitions.map(({ name }) => name).filter((name) => familyOf(name) === familyOf(crd)) };
}

/** Every change to a field, across releases, moves and renames of its definition. The field need not exist any more. */
export async function fieldHistory(
  source: History | IndexedHistory,
  wanted: string,
  typed: string,
): Promise<FieldHistory> {
  const history = indexed(source);
  const { releases } = history;
  const positions = new Map(releases.map(({ tag }, position) => [tag, position]));
  const positionOf = (release: { tag: string } | undefined): number => positions.get(release?.tag ?? '') ?? -1;

  let chain: Release[] = mainLine(releases);
  let steps = await stepsThrough(history, chain);
  const { crd, kind, names } = definitionMeant(history, wanted, steps);
  const lives = (await Promise.all(names.map((name) => history.fields(name)))).flat();
  const path = knownPath(lives, typed);
  if (!path) {
    const nearest = suggestion(
      typed,
      lives.flatMap((life) => life.path || []),
    );
    throw new UserError(`${kind} has never had a field ${code(typed)}.${nearest}`, 'not-found');
  }

  const ownLives = lives.filter((life) => life.path === path);
  const hasIt = (release: Release | undefined): boolean => ownLives.some((life) => livesAt(life, positionOf(release)));
  if (!chain.some(hasIt)) {
    chain = releases;
    steps = await stepsThrough(history, chain);
  }
  const changes = steps.filter((step) => step.rule !== UNDONE && names.includes(step.crd));
  const moves = changes.filter((step) => step.movedTo).map((step) => ({ ...step, position: positionOf(step) }));
  const tracks = tracksOf(path, lives, moves);

  const told = chain.flatMap((release, index) => {
    const [before, position] = [positionOf(chain[index - 1]), positionOf(release)];
    const events = eventsOf(
      changes.filter(({ tag }) => tag === release.tag),
      tracks,
      before,
      position,
    );
    const shown = tracks.find((track) => versionsAt([track], position).length)?.path ?? path;
    if (events.every(({ scope }) => scope === 'inside'))
      events.unshift(...unreported(crd, shown, versionsAt(tracks, before), versionsAt(tracks, position), index === 0));
    return events.length ? [{ tag: release.tag, date: release.date, baseline: release.baseline, events }] : [];
  });

  const latest = latestRelease(releases);
  const lastSeen =
    (hasIt(latest) ? latest : chain.findLast((release) => !release.gap && hasIt(release))) ??
    releases[Math.max(...ownLives.map(lastPosition))];
  return {
    crd,
    kind,
    path,
    aliases: tracks.slice(1).map((track) => track.path),
    lastSeen: { tag: lastSeen?.tag ?? '', versions: versionsAt(tracks.slice(0, 1), positionOf(lastSeen)) },
    exists: hasIt(latest),
    releases: told,
  };
}
