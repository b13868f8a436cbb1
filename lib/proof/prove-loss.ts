import { pruneValue } from '../admission/prune';
import type { Json } from '../base/json';
import { ANYTHING } from '../diff/fields';
import { kindsOf } from '../diff/kinds';
import { confirm } from './confirm';
import { optionalSearch } from './effort';
import { faultCount, Generator } from './search/generator';
import { noHints } from './search/hints';
import type { Witness } from './search/witnesses';
import { pairAt } from './site';
import type { EditedField, Proof } from './types';

/** A manifest that sets the node, or with `extra` a key in it that no schema names, and loses it. */
export const provePruned = optionalSearch((site: EditedField, extra?: boolean): Proof | undefined => {
  if (!site.proofs) return undefined;
  const pair = { old: pairAt(site).old, next: site.node.next && pairAt(site).next };
  const generator = new Generator();
  const [kind] = kindsOf(pair.old);
  const hints = noHints();
  const container = !pair.old.enum && (kind === 'object' || kind === 'array');
  const unnamed = {
    key: 'example',
    value:
      generator.valid(
        { old: typeof pair.old.additionalProperties === 'object' ? pair.old.additionalProperties : ANYTHING },
        hints,
      ) ?? null,
  };
  const candidates = extra
    ? [generator.valid(pair, hints, unnamed)]
    : [container ? generator.draft(pair, hints, kind, false, undefined, 1) : undefined, generator.valid(pair, hints)];
  const others = (): Json[] => (container || extra ? [] : generator.scalars(pair, hints).slice(1, 5));
  const usable = (values: (Json | undefined)[]): Witness[] =>
    values.flatMap((value) => (value === undefined || faultCount(pair.old, value) ? [] : [{ value }]));
  return confirm(site, usable(candidates), 'pruned') ?? confirm(site, usable(others()), 'pruned');
});

/** A manifest in which the node has one of `values`, and that is refused or loses something for it. */
export const proveWith = optionalSearch((site: EditedField, values: readonly Json[]): Proof | undefined => {
  const { old, next } = pairAt(site);
  const witnesses = values.filter((value) => !faultCount(old, value)).map((value) => ({ value }));
  const loses = values.some((value) => pruneValue(next, value).pruned.length > 0);
  return confirm(site, witnesses, loses ? 'pruned' : ({ path }) => path.length >= site.node.path.length);
});
