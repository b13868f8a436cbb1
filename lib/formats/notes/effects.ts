import { groupBy } from '../../base/group';
import { counted } from '../../base/prose';
import { isWithin } from '../../crd/path';
import type { ResolvedChange } from '../../report/changes';
import type { Finding } from '../../rules/finding';
import { HARMS, IMPACTS } from '../../rules/harm';
import { tellChange } from './entry';
import { destinationTest, type Scope } from './scopes';
import { blocks, cappedList, folded, type Writing } from './writing';

const OPEN_HIGH = 15;
/** Changes of medium impact fill the open list up to this length. */
const OPEN_IN_ALL = 10;
/** So many befores and afters stand in the open. */
const FEW_REWRITES = 3;
const OPEN_DEPRECATIONS = 3;

/** Whether another change of the scope says the same more exactly, or the table has said it. */
function echoTest(scope: Scope): (change: ResolvedChange) => boolean {
  const isDestination = destinationTest(scope);
  const defaults = scope.changes.flatMap(({ findings }) => findings.filter(({ rule }) => rule === 'default-changed'));
  const hasInnerDefault = ({ crd, path }: Finding): boolean =>
    defaults.some((inner) => inner.crd === crd && inner.path !== path && isWithin(inner.path ?? '', path ?? ''));
  return ({ harm, findings }) =>
    (harm === 'default-changed' && findings.every(hasInnerDefault)) ||
    ((harm === 'newly-required' || harm === 'default-added') && findings.every(isDestination));
}

/** One fold for each way of being hit, whose title gives the reason. */
function foldsOf(changes: readonly ResolvedChange[], writing: Writing): string[] {
  return Array.from(groupBy(changes, ({ impact, harm }) => `${impact} ${harm}`).values(), (alike) => {
    const [{ impact, harm }] = alike;
    const list = cappedList(alike, writing.listed, ({ findings }) =>
      tellChange(findings, writing, { open: true, brief: impact === 'low' }),
    );
    return folded(`${counted(alike.length, 'change')} of ${impact} impact. ${HARMS[harm][1]}`, list);
  });
}

/** What can hit people, apart from fields that moved or went: the likeliest in the open, and the rest folded. */
export function effectsOf(scope: Scope, writing: Writing): string {
  const { effects = [], deprecations = [] } = scope.shelves;
  const ranked = effects.toSorted((a, b) => IMPACTS.indexOf(a.impact) - IMPACTS.indexOf(b.impact));
  const isEcho = echoTest(scope);
  const candidates = ranked.filter((change) => !isEcho(change));
  // A default changes behaviour with no error to tell of it, so the refusals before it must not crowd it out.
  const isSilent = ({ harm }: ResolvedChange, index: number): boolean =>
    harm === 'default-changed' && index < 4 * OPEN_HIGH;
  const open = candidates.filter((change, index) =>
    change.impact === 'high'
      ? index < OPEN_HIGH || isSilent(change, index)
      : change.impact === 'medium' &&
        index < OPEN_IN_ALL &&
        (change.harm !== 'undecided' || candidates.length <= OPEN_IN_ALL),
  );
  const isShort = open.filter(({ findings }) => findings.some(({ rewrite }) => rewrite)).length <= FEW_REWRITES;
  const notices = (limit: number): string =>
    cappedList(deprecations, limit, ({ findings }) => tellChange(findings, writing));
  return blocks(
    cappedList(open, writing.told, ({ findings }) => tellChange(findings, writing, { open: isShort })),
    deprecations.length <= OPEN_DEPRECATIONS && notices(writing.told),
    ...foldsOf(
      ranked.filter((change) => !open.includes(change)),
      writing,
    ),
    deprecations.length > OPEN_DEPRECATIONS &&
      folded(counted(deprecations.length, 'deprecation'), notices(writing.listed)),
  );
}
