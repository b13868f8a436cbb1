import { distance } from 'fastest-levenshtein';
import { UserError } from '../base/error';
import { code, listOf } from '../base/prose';

/** " Did you mean `a` or `b`?", or nothing where there is no name to offer. */
export function suggestion(wanted: string, names: Iterable<string>): string {
  const nearest = [...new Set(names)]
    .map((name) => ({ name, apart: distance(wanted.toLowerCase(), name.toLowerCase()) }))
    .sort((a, b) => a.apart - b.apart)
    .slice(0, 3);
  return nearest.length
    ? ` Did you mean ${listOf(
        nearest.map(({ name }) => code(name)),
        3,
        'or',
      )}?`
    : '';
}

interface Named {
  name: string;
  kind: string;
  claimKind?: string;
}

/** The definitions that go by a name, a kind, a claim's kind or a plural, in any case. */
export function definitionsCalled<T extends Named>(
  definitions: readonly T[],
  wanted: string,
  where: string,
): [T, ...T[]] {
  const lower = wanted.toLowerCase();
  const exact = definitions.filter(({ name }) => name === lower);
  const [first, ...others] = exact.length
    ? exact
    : definitions.filter(
        ({ name, kind, claimKind }) =>
          [kind, claimKind].some((it) => it?.toLowerCase() === lower) || name.startsWith(`${lower}.`),
      );
  if (first) return [first, ...others];
  const names = definitions.map(({ name, kind }) => (wanted.includes('.') ? name : kind));
  throw new UserError(`${where} has no definition ${code(wanted)}.${suggestion(wanted, names)}`, 'not-found');
}

export function definitionCalled<T extends Named>(definitions: readonly T[], wanted: string, where: string): T {
  const found = definitionsCalled(definitions, wanted, where);
  if (found.length > 1) throw ambiguous(wanted, found);
  return found[0];
}

export const ambiguous = (wanted: string, found: readonly { name: string }[]): UserError =>
  new UserError(
    `${code(wanted)} could be ${listOf(
      found.map(({ name }) => code(name)),
      6,
      'or',
    )}. Give the whole name.`,
  );
