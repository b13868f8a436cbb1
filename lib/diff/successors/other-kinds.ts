import { memoiseObject } from '../../base/memo';
import type { Schema } from '../../crd/schema';
import { type AlignedNode, align } from '../align';
import { overlap } from '../likeness';
import { formOf, isManual } from './form';
import { isGeneric } from './names';
import { follow, pointersIn } from './notes';
import { censusOf, DEPRECATION, fieldsOf, shapeLikeness, textLikeness } from './traits';
import { nameOf, rootOf } from './tree';
import type { Match, Orphan, OtherKind } from './types';

interface Abroad {
  kind: OtherKind;
  place: AlignedNode;
}

const treeOf = memoiseObject(({ old, next }: OtherKind) => align(old, next));

const plainFields = (node: AlignedNode, depth: number): AlignedNode[] =>
  (depth ? node.children : [])
    .filter(({ step, next }) => next && typeof step === 'string' && step !== 'status')
    .flatMap((field) => [field, ...plainFields(field, depth - 1)]);

/** The fields near the top of each kind, by name. */
const fieldsByName = memoiseObject((kinds: readonly OtherKind[]) => {
  const byName = new Map<unknown, Abroad[]>();
  for (const kind of kinds)
    for (const place of plainFields(treeOf(kind), 3))
      if (!byName.get(place.step)?.push({ kind, place })) byName.set(place.step, [{ kind, place }]);
  return byName;
});

const formAt = (source: AlignedNode, place: AlignedNode): ReturnType<typeof formOf> =>
  formOf({ name: nameOf(source), schema: source.old ?? {} }, { name: nameOf(place), schema: place.next ?? {} });

const matchAt = (source: AlignedNode, { kind, place }: Abroad, rest: Pick<Match, 'certain' | 'basis'>): Match => ({
  source,
  to: place.id,
  crd: kind.crd,
  conversion: formAt(source, place).conversion,
  score: rest.certain ? 0.85 : 0.5,
  ...rest,
});

/** Kinds often share a type, as a template and what it makes do. What one of them drops has not moved to the other. */
function sharesType({ home }: Orphan, { place }: Abroad): boolean {
  const own = (schema: Schema = {}): Set<string> => fieldsOf(schema).own;
  return [home.old, home.next].some((side) => overlap(own(side), own(place.parent?.next)) >= 0.4);
}

function byNote({ node }: Orphan, kinds: readonly OtherKind[], namesakes: readonly Abroad[]): Match | undefined {
  const description = node.old?.description ?? '';
  const notice = description.slice(Math.max(0, description.search(DEPRECATION)));
  const tokens = DEPRECATION.test(description) ? notice.split(/\W+/) : [];
  const [kind, rival] = kinds.filter((other) => tokens.includes(other.kind) || tokens.includes(`${other.kind}s`));
  if (!kind || rival) return undefined;
  const [place = namesakes.find((namesake) => namesake.kind === kind)?.place] = pointersIn(description)
    .map((steps) => steps.filter((step) => step !== 'spec' && step !== kind.kind.toLowerCase()))
    .flatMap((steps) => (steps.length && follow(treeOf(kind), ['spec', ...steps])) || []);
  return place && matchAt(node, { kind, place }, { certain: false, basis: 'note' });
}

/** The one field of another kind that is unmistakably the same, and that the field's own kind no longer has anywhere. */
function twinOf(orphan: Orphan, namesakes: readonly Abroad[]): (Abroad & { text: number; built: number }) | undefined {
  const { old = {}, step } = orphan.node;
  const twins = namesakes.flatMap((namesake) => {
    const { next = {} } = namesake.place;
    const text = textLikeness(old, next) ?? 0;
    const built = fieldsOf(old).nested.size >= 6 ? (shapeLikeness(old, next) ?? 0) : 0;
    const alike = built >= 0.8 || (text >= 0.8 && !namesake.place.old && !isGeneric(nameOf(orphan.node)));
    return alike && !isManual(formAt(orphan.node, namesake.place)) ? { ...namesake, text, built } : [];
  });
  const fresh = twins.filter(({ place }) => !place.old);
  const [twin, rival] = fresh.length ? fresh : twins;
  if (!twin || rival || sharesType(orphan, twin)) return undefined;
  return censusOf(rootOf(orphan.node).next ?? {}).uses.has(String(step)) ? undefined : twin;
}

/** Where fields that have no place in their own kind went. */
export function matchesAbroad(orphans: readonly Orphan[], kinds: readonly OtherKind[], own: string): Match[] {
  const namesakesOf = ({ node }: Orphan): Abroad[] =>
    (fieldsByName(kinds).get(node.step) ?? []).filter(({ kind }) => kind.crd !== own);
  const others = kinds.filter(({ crd }) => crd !== own);
  const matches = new Map<AlignedNode, Match>();
  const add = (match: Match | undefined): unknown =>
    match && !matches.has(match.source) && matches.set(match.source, match);
  for (const orphan of orphans) add(byNote(orphan, others, namesakesOf(orphan)));
  for (const orphan of orphans) {
    const twin = twinOf(orphan, namesakesOf(orphan));
    if (!twin) continue;
    const { kind, place, text, built } = twin;
    const companions = orphans
      .filter((other) => other !== orphan && other.node.parent === orphan.node.parent)
      .flatMap((other) => {
        const beside = namesakesOf(other).find((namesake) => namesake.place.parent === place.parent);
        return beside && !isManual(formAt(other.node, beside.place)) ? { node: other.node, beside } : [];
      });
    // A field that the other kind always had is the successor only if a whole group of fields is there.
    if (place.old && companions.length === 0) continue;
    const certain = !place.old && kind.old !== undefined && Math.min(text, built) >= 0.7;
    add(matchAt(orphan.node, twin, { certain, basis: 'likeness' }));
    for (const { node, beside } of companions) add(matchAt(node, beside, { certain: false, basis: 'likeness' }));
  }
  return [...matches.values()];
}
