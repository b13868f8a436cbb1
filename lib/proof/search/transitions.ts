import { evaluateRule } from '../../admission/cel/rule';
import { applyDefaults } from '../../admission/defaults';
import { validateValue } from '../../admission/validate';
import type { Json } from '../../base/json';
import type { CelRule, Schema } from '../../crd/schema';
import { singleEdits } from './edits';
import { faultCount, Generator, settle } from './generator';
import { hintsOf, withRules } from './hints';
import type { Pair } from './pair';
import { shrink } from './shrink';
import { type Aim, RANDOM_TRIES, values, type Witness } from './witnesses';

/** A rule such as `self == oldSelf` names no field of the object that it compares, and any of them may differ. */
function unnamedFields(schema: Schema, named: ReadonlySet<string>): string[] {
  const fields = [...((schema.items ?? schema).properties ?? [])];
  const inRule = fields.filter(([name]) => named.has(name));
  if (inRule.length === 0) return fields.slice(0, 4).map(([name]) => name);
  return inRule.flatMap(([, field]) => unnamedFields(field, named));
}

/** Pairs of values such that the old node allows the one to replace the other, and a new transition rule does not. */
export function findTransitions({ old, next }: Required<Pair>, rule: CelRule, aimed: Aim['aimed']): Witness[] {
  const generator = new Generator();
  const hints = withRules(hintsOf({ validations: [rule] }), old);
  for (const name of unnamedFields(old, hints.names)) hints.names.add(name);
  const serves = (value: Json, update: Json): boolean => {
    const { result } = evaluateRule(rule, next, settle(next, update), settle(next, value));
    if (result !== 'fail' && result !== 'error') return false;
    const allowed = validateValue(old, applyDefaults(old, update).value, {
      previous: applyDefaults(old, value).value,
      ratchet: false,
    });
    return (
      !allowed.violations.length && !allowed.unevaluated.length && !faultCount(old, value) && !faultCount(next, value)
    );
  };
  const earlier: Json[] = [];
  const found: Witness[] = [];
  let tries = 0;
  for (const candidate of values({ old, next }, {}, hints, generator, { aimed })) {
    if (candidate === undefined || candidate === null) continue;
    const partners =
      earlier.length <= 60 && typeof candidate !== 'object' ? earlier : [...earlier.slice(0, 1), ...earlier.slice(-1)];
    const pairs = partners.flatMap((partner) => [
      ...[...singleEdits(partner, candidate)].map((update) => ({ value: partner, update })),
      { value: candidate, update: partner },
    ]);
    const pair = pairs.find(({ value, update }) => serves(value, update));
    earlier.push(candidate);
    if (pair) {
      const small = shrink(
        [pair.value, pair.update],
        (less) => Array.isArray(less) && less.length === 2 && serves(less[0] ?? null, less[1] ?? null),
      );
      const [value = null, update = null] = small as Json[];
      found.push({ value, update });
    }
    tries += pairs.length;
    if (found.length >= 3 || tries > (found.length ? 60 : 3 * RANDOM_TRIES)) break;
  }
  return found;
}
