import { notedPlace } from './notes';
import type { Places } from './places';
import { fieldsUnder, isAbove, nameOf } from './tree';
import type { Match, Orphan } from './types';
import { weigh } from './weigh';

/** By how much a place in another object must beat one in the field's own. */
const HOME_ADVANTAGE = 0.15;

/** Whether an object went and left most of its fields in its parent. */
export function isDissolved({ node, home }: Orphan): boolean {
  const fields = node.old?.properties && node.parent?.id === home.id ? fieldsUnder(node, 'old') : [];
  if (fields.length === 0) return false;
  const arrivals = new Set(home.children.filter(({ old }) => !old).map((field) => nameOf(field).flat));
  return fields.filter((field) => arrivals.has(nameOf(field).flat)).length > 0.6 * fields.length;
}

/** The places that a field may have gone to, best first. */
export function candidatesFor(orphan: Orphan, places: Places): Match[] {
  const { home } = orphan;
  const noted = notedPlace(orphan);
  const others = [...places.for(orphan)].filter((place) => place !== noted && place !== home && !isAbove(place, home));
  const found = [noted && weigh(orphan, noted, true), ...others.map((place) => weigh(orphan, place))]
    .filter((match) => match !== undefined)
    .sort((a, b) => b.score - a.score);
  const stays = ({ target }: Match): boolean => isAbove(home, target);
  const fitting = found.filter(({ conversion }) => conversion?.kind !== 'manual');
  const atHome = fitting.find(stays)?.score ?? -1;
  // An object is a vague answer where a field of it takes the value as it is.
  const isVague = (match: Match): boolean =>
    !fitting.includes(match) && fitting.some(({ target }) => isAbove(match.target, target));
  return found.filter(
    (match) => match.basis === 'note' || (!isVague(match) && (stays(match) || match.score > atHome + HOME_ADVANTAGE)),
  );
}
