import { validateValue } from '../admission/validate';
import { GAVE_UP } from '../base/effort';
import type { Json } from '../base/json';
import { memo } from '../base/memo';
import { type Schema, valuesOf } from '../crd/schema';
import { isResourceField } from '../diff/fields';
import { confirm, type Harm } from './confirm';
import { optionalStage, stage } from './effort';
import { fingerprint } from './fingerprint';
import { decideKeywords, isRuledFromAbove } from './logic/implied';
import { type Aim, findWitnesses, type Witness } from './search/witnesses';
import { allValues, asStored, HARMLESS, hasLogic, pairAt, proven } from './site';
import type { EditedField, Judgement, Proof } from './types';

/** What is found at the node itself, before any manifest is built around it. */
interface Evidence {
  harmless?: boolean | typeof GAVE_UP;
  witnesses?: Witness[] | typeof GAVE_UP;
}

const gathered = memo<Evidence>(2000);

/** One edit of a plain value recurs in many places, and what is found of it holds wherever no rule above bears on it. */
function evidenceFor({ node, old, next, proofs }: EditedField, constraint: Schema): Evidence {
  const sides = [node.old, node.next];
  const isPlain = sides.every((side) => side && !side.properties && !side.items && !valuesOf(side));
  if (!isPlain || !node.parent || isResourceField(node) || isRuledFromAbove(node)) return {};
  const prints = [node.old ?? {}, node.next ?? {}, constraint].map(fingerprint);
  return gathered([proofs, old.prunes, next.prunes, ...prints].join(), () => ({}));
}

/**
 * Judges new keywords of a node against all that the old CRD says of it. A value that the old node accepts and the
 * keywords refuse is harm enough, even where no whole manifest can be built around it. Combinators need the manifest.
 */
export function judgeKeywords(site: EditedField, constraint: Schema): Judgement {
  const pair = pairAt(site);
  const violates = (value: Json): boolean =>
    validateValue(constraint, asStored(site, pair.next, value)).violations.length > 0;
  const refusesNull = pair.old.nullable && pair.next.nullable && constraint.enum && !pair.old.enum;
  const harmed = (value: Json): boolean => (value === null ? Boolean(refusesNull) : violates(value));
  const structural = constraint.listType ?? constraint.embeddedResource ?? constraint.uniqueItems;
  const known = evidenceFor(site, constraint);
  known.harmless ??=
    stage(() => allValues(pair.old)?.some(harmed)) === false ||
    (!structural && !refusesNull && decideKeywords(site.node, constraint, site.old.prunes));
  if (known.harmless === true) return HARMLESS;

  const combined = hasLogic(constraint);
  // For simple keywords the logic is exact, so failing to show them harmless shows that they do harm.
  const isExact = !combined && !structural && !constraint.format && !hasLogic(pair.old) && known.harmless === false;
  if (isExact && !site.proofs) return { outcome: 'harmful' };
  const search = (aim: Aim): Witness[] =>
    findWitnesses(pair, constraint, harmed, { omit: constraint.required, ...aim });
  known.witnesses ??= stage(() => search({ anyWillDo: !site.proofs && !combined, firstClean: true }));
  const witnesses = known.witnesses === GAVE_UP ? [] : known.witnesses;
  const harm: Harm = ({ keyword }) =>
    combined || keyword in constraint || Boolean(structural) || (keyword === 'type' && 'intOrString' in constraint);
  const prove = (): Proof | undefined =>
    witnesses.length ? (confirm(site, witnesses, harm) ?? confirm(site, search({}), harm)) : undefined;
  if (combined || (!witnesses.length && !isExact)) return proven(stage(prove), known.harmless, known.witnesses);
  return { outcome: 'harmful', proof: site.proofs ? optionalStage(prove) : undefined };
}
