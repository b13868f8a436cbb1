import { validateValue } from '../admission/validate';
import type { Json } from '../crd/json';
import type { Schema } from '../crd/schema';
import { confirm, type Harm } from './confirm';
import { keywordsFollow } from './logic/implied';
import { type Aim, findWitnesses, type Witness } from './search/witnesses';
import { allValues, asStored, HARMLESS, hasLogic, pairAt, proven } from './site';
import type { Judgement, Proof, Site } from './types';

/**
 * Judges new keywords of a node against all that the old CRD says of it. A value that the old node accepts and the
 * keywords refuse is harm enough, even where no whole manifest can be built around it. Combinators need the manifest.
 */
export function judgeKeywords(site: Site, constraint: Schema): Judgement {
  const pair = pairAt(site);
  const violates = (value: Json): boolean =>
    validateValue(constraint, asStored(site, pair.next, value)).violations.length > 0;
  const refusesNull = pair.old.nullable && pair.next.nullable && constraint.enum && !pair.old.enum;
  const harmed = (value: Json): boolean => (value === null ? Boolean(refusesNull) : violates(value));
  const listed = allValues(pair.old);
  if (listed && !listed.some(harmed)) return HARMLESS;
  const structural = constraint.listType ?? constraint.embeddedResource ?? constraint.uniqueItems;
  if (!structural && !refusesNull && keywordsFollow(site.node, constraint, site.old.prunes)) return HARMLESS;

  const combined = hasLogic(constraint);
  const plain = !combined && !structural && !constraint.format && !hasLogic(pair.old);
  if (plain && !site.proofs) return { outcome: 'harmful' };
  const search = (aim: Aim): Witness[] =>
    findWitnesses(pair, constraint, harmed, { omit: constraint.required, ...aim });
  const witnesses = search({ anyWillDo: !site.proofs && !combined, firstClean: true });
  const harm: Harm = ({ keyword }) =>
    combined || keyword in constraint || Boolean(structural) || (keyword === 'type' && 'intOrString' in constraint);
  const prove = (): Proof | undefined =>
    witnesses.length ? (confirm(site, witnesses, harm) ?? confirm(site, search({}), harm)) : undefined;
  if (combined) return proven(prove());
  if (!witnesses.length) return { outcome: plain ? 'harmful' : 'undecided' };
  return { outcome: 'harmful', proof: site.proofs ? prove() : undefined };
}
