import type { AlignedNode } from '../align';
import { overlap, shapeOf } from '../likeness';
import { type Evidence, evidenceFor, scoreOf } from './evidence';
import { isManual } from './form';
import { isGeneric, keyWords, readName } from './names';
import { censusOf, fieldsOf, isOnlyOne } from './traits';
import { namedAt, nameOf, rootOf } from './tree';
import type { Match, Orphan } from './types';

type Belief = 'certain' | 'likely' | undefined;

/** Names that differ at most by a word such as `Ref` or `Config`. */
const SAME_NAME = 0.85;

const believe = (certain: boolean, likely: boolean): Belief => (certain ? 'certain' : likely ? 'likely' : undefined);

function asNewSibling(
  { name, recalled, text, shape, distinctive, sameValues }: Evidence,
  { old = {} }: AlignedNode,
): Belief {
  const [said, built] = [text ?? 0, distinctive ? (shape ?? 0) : 0];
  const certain =
    (name >= SAME_NAME && (name === 1 || text === undefined || said >= 0.4)) ||
    said >= 0.9 ||
    (name >= 0.5 && (said >= 0.75 || built >= 0.85));
  const likely =
    name >= 0.75 ||
    (name >= 0.45 && (text === undefined || said >= 0.3 || recalled === 1 || (shape ?? 0) >= 0.7)) ||
    said >= 0.55 ||
    built >= 0.7 ||
    ((shape ?? 0) >= 0.85 && [...(old.properties?.keys() ?? [])].some((field) => !isGeneric(readName(field)))) ||
    sameValues;
  return believe(certain, likely);
}

/** Fields that go to one object together vouch for each other. */
const inCompany = ({ name, company }: Evidence): boolean => name === 1 && company >= 3;

/** Into new parents, or out of old ones. */
function asRegrouped(evidence: Evidence, { node: source, lostParents }: Orphan): Belief {
  const { name, text, shape, distinctive, sameValues, generic, context, up, down, changesItem } = evidence;
  const [said, built] = [text ?? 0, distinctive ? (shape ?? 0) : 0];
  const [oneStep, together] = [up + down === 1, inCompany(evidence)];
  // A `name` that leaves the object which gave it its meaning is another field, however alike the two are described.
  if (generic && !together && up > (lostParents.length ? 1 : 0)) return undefined;
  const unopposed = text === undefined ? oneStep && (!generic || together) : said >= (together ? 0.4 : 0.55);
  const certain = (name >= SAME_NAME && (unopposed || built >= 0.85)) || (name >= 0.5 && said >= 0.9);
  const near = !changesItem && up + down <= 2;
  const named = name >= 0.75 && (!generic || context > 0 || (text === undefined && oneStep && near));
  const likely =
    together ||
    (named && (near || said >= 0.2 || built >= 0.5 || (text === undefined && isOnlyOne(source)))) ||
    (name >= 0.25 && (said >= (generic || changesItem ? 0.5 : 0.35) || built >= (name >= 0.6 ? 0.7 : 0.85))) ||
    (name >= 0.6 && context > 0 && near) ||
    said >= 0.7 ||
    (sameValues && said >= 0.3);
  return believe(certain, likely);
}

/** Out of one object and into another. Every reference has a `namespace`, so more has to agree. */
function asCrossed(evidence: Evidence, { node, lostParents }: Orphan, target: AlignedNode): Belief {
  const { name, text, shape, distinctive, sameValues, generic, context, up, down, changesItem } = evidence;
  const [said, built] = [text ?? 0, distinctive ? (shape ?? 0) : 0];
  const agrees = name >= 0.75 ? text === undefined || said >= 0.3 || built >= 0.5 : name >= 0.3 && said >= 0.6;
  if (!(agrees || (said >= 0.8 && !generic) || (sameValues && said >= 0.3))) return undefined;
  // A type that recurs, as a toleration does, moves as a whole or not at all.
  if (lostParents.length > 0 && node.parent && !isOnlyOne(namedAt(node.parent)) && !isOnlyOne(node)) return undefined;
  const unmistakable = name >= 0.75 && (said >= 0.8 || built >= 0.8);
  if (changesItem && up + down > 4 && !unmistakable) return undefined;
  const isOnly = isOnlyOne(node) && !generic;
  // What is inside an object that went has to go somewhere, while a surviving object may simply have lost a field.
  const related = generic ? context === 1 && lostParents.length > 0 && name >= 0.75 : context >= 0.5;
  const near = !generic && up + down <= (changesItem ? 3 : 4) && (lostParents.length > 0 || said >= 0.5);
  const alike = near || (unmistakable && !generic && lostParents.length > 0);
  // Each component has its own `tolerations`, and those of a new one are not those of one that went.
  const isOnlyPlace = censusOf(rootOf(target).next ?? {}).uses.get(String(target.step)) === 1;
  return believe(isOnly && name >= SAME_NAME && said >= 0.8, isOnly || related || (alike && isOnlyPlace));
}

/** `passwordSecretRef` for `password`. */
function refersTo(target: AlignedNode, source: AlignedNode): boolean {
  const [whole, part] = [nameOf(target).flat, nameOf(source).flat];
  return (
    whole.startsWith(part) && /^s?(?:secret|configmap)?(?:key)?(?:ref|secret|from)$/.test(whole.slice(part.length))
  );
}

/** A field whose values would have to be rewritten by hand. Only its name or its description can say so. */
function asRewritten(evidence: Evidence): Belief {
  const { name, recalled, explained, text = 0, up, down, generic } = evidence;
  if (up + down > 0)
    return believe(false, up * down === 0 && (inCompany(evidence) || (!generic && name >= SAME_NAME && text >= 0.4)));
  const named = name >= 0.6 && ((recalled >= 0.8 && explained >= 0.65) || text >= 0.4);
  return believe(false, named || text >= 0.7 || (explained === 1 && text >= 0.4));
}

/** A field that was there all along. Its look-alikes are usually its peers, so the names must all but agree. */
function asExisting(evidence: Evidence, source: AlignedNode, target: AlignedNode): Belief {
  const { name, recalled, explained, text, shape, distinctive, up, down, generic, changesItem, form } = evidence;
  const said = text ?? 0;
  const described = recalled === 1 && (explained === 1 ? said >= 0.25 : name >= 0.5 && said >= 0.75);
  // A field often becomes required once the old way to say the same is gone.
  if (down === 0 && up <= 1 && target.isRequired && !target.wasRequired && recalled === 1 && said >= 0.25 && name < 1)
    return 'likely';
  if (up + down === 0) {
    const tookOverSwitch = form.conversion?.kind === 'values' && form.conversion.values.length === 1;
    const likely = name >= 0.8 || described || (tookOverSwitch && source.old?.type === 'boolean');
    return believe(name === 1 && (form.conversion !== undefined || said >= 0.8), likely);
  }
  if (up > 0 || changesItem || isManual(form) || name < SAME_NAME) return undefined;
  const built = distinctive && (shape ?? 0) >= 0.8;
  if (generic) return believe(false, down === 1 && (said >= 0.6 || inCompany(evidence)));
  const named = text === undefined ? keyWords(nameOf(source)).length > 1 : said >= 0.4;
  return believe(false, named || built || inCompany(evidence));
}

/** A path that existed, and gave up its own shape for this one. */
function tookShape({ old }: AlignedNode, target: AlignedNode, { up, down, distinctive }: Evidence): boolean {
  if (!old || !target.old || !target.next || up + down > 0 || !distinctive) return false;
  const now = overlap(shapeOf(old), shapeOf(target.next));
  return now >= 0.7 && now - overlap(shapeOf(old), shapeOf(target.old)) >= 0.4;
}

function beliefIn(orphan: Orphan, target: AlignedNode, evidence: Evidence): Belief {
  const { node } = orphan;
  const { up, down, shape, name, generic, form } = evidence;
  if (tookShape(node, target, evidence)) return 'certain';
  if (up + down === 0 && isManual(form) && refersTo(target, node)) return 'likely';
  if (target.old) return asExisting(evidence, node, target);
  if (isManual(form)) return asRewritten(evidence);
  if (shape !== undefined && shape < 0.25)
    return believe(false, name >= SAME_NAME && !generic && (up * down === 0 || (shape > 0 && isOnlyOne(node))));
  if (up + down === 0) return asNewSibling(evidence, node);
  return up && down ? asCrossed(evidence, orphan, target) : asRegrouped(evidence, orphan);
}

/** What to make of one place as a field's successor, before any rival is heard. `noted`: a description points to it. */
export function weigh(orphan: Orphan, target: AlignedNode, noted = false): Match | undefined {
  const evidence = evidenceFor(orphan, target);
  if (!evidence) return undefined;
  const { form, shape, changesItem, name, text = 0 } = evidence;
  const belief = beliefIn(orphan, target, evidence);
  if (!belief && !noted) return undefined;
  const keepsFields =
    shape === undefined
      ? !fieldsOf(orphan.node.old ?? {}).own.size
      : shape >= (name >= 0.75 && text >= 0.75 ? 0.25 : 0.6);
  const convinced = belief === 'certain' || (noted && name >= SAME_NAME && !evidence.generic);
  const score = scoreOf(evidence);
  return {
    source: orphan.node,
    to: target.id,
    target,
    certain: convinced && orphan.trusted && form.exact && keepsFields && !changesItem,
    conversion: form.conversion,
    basis: noted ? 'note' : 'likeness',
    score: noted ? 0.85 + 0.15 * score : target.old && belief !== 'certain' ? 0.85 * score : score,
  };
}
