import { ITEM, type PathStep } from '../../crd/path';
import type { AlignedNode } from '../align';
import { sameSchema } from '../equal';
import { sharedKinds } from '../kinds';
import { candidatesFor, isDissolved } from './candidates';
import { reshapings } from './in-place';
import { describedAsHolding } from './notes';
import type { Places } from './places';
import { isOnlyOne } from './traits';
import { childAt, fieldsUnder, isAbove } from './tree';
import type { Match, Orphan } from './types';

/** By how much a match must beat the next one to be more than a suggestion. */
const MARGIN = 0.06;
/** Matches that are closer than this cannot be told apart. */
const TIE = 0.015;
const MOST_SUGGESTED = 2;
/** How far into an object that went its fields are followed. Types that recur are not entered at all. */
const DEEPEST = 3;

const twinAt = (node: AlignedNode, step: PathStep | undefined): AlignedNode | undefined =>
  childAt(node, step)?.next && childAt(node, step);

/** Gives fields their places across one whole schema, the best matches first, so that a place is taken once. */
export class Matching {
  readonly matches = new Map<AlignedNode, Match[]>();
  /** The fields for which nothing was found. */
  readonly unplaced: Orphan[] = [];
  /** By place: the match that fills it. */
  readonly #claims = new Map<AlignedNode, Match>();
  /** The places whose every field is filled too. */
  readonly #filled = new Set<AlignedNode>();
  /** The pairs whose fields have yet to be lined up. */
  readonly #inside: Match[] = [];
  /** The objects that have a place of the same name, which went to another. Their fields would only repeat that. */
  readonly #outbid = new Set<AlignedNode>();
  readonly #reshaped: [source: AlignedNode, target: AlignedNode, trusted: boolean][] = [];

  constructor(readonly places: Places) {}

  #holder(place: AlignedNode): Match | undefined {
    for (let above = place.parent; above; above = above.parent)
      if (this.#filled.has(above)) return this.#claims.get(above);
    return this.#claims.get(place);
  }

  /** A suggestion gives way to what is certain, and a field that was already there can replace several. */
  #mayTake({ target, certain, basis }: Match): boolean {
    const holder = target && this.#holder(target);
    if (!holder || holder.basis === 'configured') return !holder;
    const mayShare = basis === 'note' ? holder.basis === 'note' : Boolean(target.old) && !holder.certain;
    return mayShare || (certain && !holder.certain);
  }

  take(match: Match): void {
    const { source, target } = match;
    const ousted = target && this.#claims.get(target);
    if (ousted && !ousted.certain && match.certain && ousted.basis !== 'note')
      this.matches.set(ousted.source, this.matches.get(ousted.source)?.filter((other) => other !== ousted) ?? []);
    const known = this.matches.get(source) ?? [];
    this.matches.set(source, [...known, match]);
    if (!target) return;
    this.#claims.set(target, match);
    if (known.length === 0 && match.conversion?.kind !== 'manual') this.#inside.push(match);
  }

  /** Notes a field that keeps its name, for a look at its form once the moved fields have their places. */
  keep(source: AlignedNode, target: AlignedNode, trusted = true): void {
    this.#reshaped.push([source, target, trusted]);
  }

  /** Pairs the fields inside a moved object by name, and answers with those that are left over. */
  #lineUp(source: AlignedNode, target: AlignedNode, match: Match): Orphan[] {
    if (sameSchema(source.old, target.next)) {
      this.#filled.add(target);
      return [];
    }
    const [item, nextItem] = [source.children.find(({ step, old }) => step === ITEM && old), twinAt(target, ITEM)];
    if (Boolean(item) !== Boolean(nextItem)) return this.#lineUp(item ?? source, nextItem ?? target, match);
    if (!source.old || !target.next || sharedKinds(source.old, target.next).length === 0) return [];
    return source.children.flatMap((child) => {
      if (!child.old || this.matches.has(child)) return [];
      const twin = twinAt(target, child.step);
      if (!twin)
        return typeof child.step === 'string'
          ? { node: child, home: target, lostParents: [], trusted: match.certain }
          : [];
      if (!this.#claims.has(twin)) this.#claims.set(twin, match);
      this.keep(child, twin, match.certain);
      return this.#lineUp(child, twin, match);
    });
  }

  #assign(orphans: readonly Orphan[]): void {
    const wishes = new Map(orphans.map((orphan) => [orphan.node, candidatesFor(orphan, this.places)]));
    const ranked = [...wishes.values()].flat().sort((a, b) => b.score - a.score);
    const suitors = new Map<AlignedNode | undefined, Match[]>();
    for (const match of ranked) if (!suitors.get(match.target)?.push(match)) suitors.set(match.target, [match]);
    const settled = new Set<AlignedNode>();
    for (const match of ranked) {
      const { source, target, score } = match;
      if (source.step === target?.step) this.#outbid.add(source);
      if (settled.has(source) || !this.#mayTake(match)) continue;
      settled.add(source);
      const isClose = (other: Match): boolean =>
        other !== match && score - other.score < (other.certain ? MARGIN : TIE);
      // A place that another field has a better claim to is no rival.
      const isOpen = (other: Match): boolean =>
        this.#mayTake(other) && (suitors.get(other.target)?.[0]?.score ?? 0) <= score;
      const rivals = (wishes.get(source) ?? []).filter(
        (other) => isClose(other) && isOpen(other) && !isAbove(other.target, target),
      );
      const contested = suitors
        .get(target)
        ?.some((other) => isClose(other) && !settled.has(other.source) && wishes.get(other.source)?.[0] === other);
      const tied = rivals.filter((other) => score - other.score < TIE && !isAbove(target, other.target));
      if (tied.length >= MOST_SUGGESTED) continue;
      const certain = match.certain && rivals.length === 0 && !contested;
      for (const taken of [match, ...tied]) if (this.#mayTake({ ...taken, certain })) this.take({ ...taken, certain });
    }
  }

  #lastResort(orphan: Orphan): void {
    const guess = { source: orphan.node, certain: false, basis: 'likeness', score: 0.3 } as const;
    const target = describedAsHolding(orphan, this.places);
    if (isDissolved(orphan) && orphan.node.children.length > 1) this.take({ ...guess, to: orphan.home.id });
    else if (target && !this.#holder(target)?.certain)
      this.take({ ...guess, to: target.id, target, conversion: { kind: 'manual' } });
  }

  /** Places the fields, then the fields inside them that did not come along, and so on down. */
  run(removed: readonly Orphan[]): void {
    const nextInside = (): Orphan[] =>
      this.#inside.splice(0).flatMap((match) => (match.target ? this.#lineUp(match.source, match.target, match) : []));
    for (let orphans = [...removed, ...nextInside()]; orphans.length > 0 || this.#reshaped.length > 0; ) {
      const open = orphans.filter(({ node }) => !this.matches.has(node));
      this.#assign(open.filter((orphan) => !isDissolved(orphan)));
      const left = open.filter(({ node }) => !this.matches.has(node));
      for (const orphan of left) this.#lastResort(orphan);
      this.unplaced.push(...left.filter(({ node }) => !this.matches.has(node)));
      for (const [source, target, trusted] of this.#reshaped.splice(0)) {
        const found = this.matches.has(source) ? [] : reshapings(source, target, (place) => !this.#claims.has(place));
        for (const match of found) this.take({ ...match, certain: match.certain && trusted });
      }
      orphans = [...nextInside(), ...left.filter(({ node }) => !this.#outbid.has(node)).flatMap(fieldsLeftBy)];
    }
  }
}

function fieldsLeftBy({ node, home, lostParents, trusted }: Orphan): Orphan[] {
  if (lostParents.length >= DEEPEST || (lostParents.length > 0 && !isOnlyOne(node))) return [];
  return fieldsUnder(node, 'old').map((field) => ({
    node: field,
    home,
    lostParents: [...lostParents, String(node.step)],
    trusted,
  }));
}
