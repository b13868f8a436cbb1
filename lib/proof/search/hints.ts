import { walkExpr } from '../../admission/cel/ast';
import { unescapeField } from '../../admission/cel/names';
import { parseCel } from '../../admission/cel/parse';
import { isNumeric } from '../../base/json';
import { childrenOf, type Schema } from '../../crd/schema';

/** What a node's rules talk about, and so what is worth varying in its values. */
export interface Hints {
  names: Set<string>;
  strings: Set<string>;
  numbers: Set<number>;
  patterns: Set<string>;
  /** Functions and operators. */
  calls: Set<string>;
}

export const noHints = (): Hints => ({
  names: new Set(),
  strings: new Set(),
  numbers: new Set(),
  patterns: new Set(),
  calls: new Set(),
});

function addRule(hints: Hints, rule: string): void {
  const expr = parseCel(rule);
  if (!expr) return;
  walkExpr(expr, (node) => {
    const [argument] =
      node.kind === 'call' && ['matches', 'find', 'findAll'].includes(node.name) ? node.args.slice(-1) : [];
    if (argument?.kind === 'literal' && typeof argument.value === 'string') hints.patterns.add(argument.value);
    if (node.kind === 'select') hints.names.add(unescapeField(node.field));
    if (node.kind === 'call') hints.calls.add(node.name);
    if (node.kind === 'binary') hints.calls.add(node.operator);
    if (node.kind !== 'literal') return;
    if (isNumeric(node.value)) hints.numbers.add(Number(node.value));
    else if (typeof node.value === 'string' && !hints.patterns.has(node.value)) hints.strings.add(node.value);
  });
}

const branchesOf = ({ allOf = [], anyOf = [], oneOf = [], not }: Schema): Schema[] => [
  ...allOf,
  ...anyOf,
  ...oneOf,
  ...(not ? [not] : []),
];

function addKeywords(hints: Hints, schema: Schema): void {
  for (const name of [...(schema.required ?? []), ...(schema.properties?.keys() ?? [])]) hints.names.add(name);
  for (const value of schema.enum ?? []) {
    if (typeof value === 'string') hints.strings.add(value);
    else if (isNumeric(value)) hints.numbers.add(Number(value));
  }
  for (const bound of Object.values(schema)) if (typeof bound === 'number') hints.numbers.add(bound);
  if (schema.pattern) hints.patterns.add(schema.pattern);
  for (const inner of [...branchesOf(schema), ...childrenOf(schema).map(([, child]) => child)])
    addKeywords(hints, inner);
}

/** `base`, with the hints of the CEL rules, combinators and list keys of `schemas`. */
export function withRules(base: Hints, ...schemas: (Schema | undefined)[]): Hints {
  const ruled = schemas.filter((schema): schema is Schema =>
    Boolean(schema?.validations || schema?.listMapKeys || (schema && branchesOf(schema).length)),
  );
  if (!ruled.length) return base;
  const hints = {
    names: new Set(base.names),
    strings: new Set(base.strings),
    numbers: new Set(base.numbers),
    patterns: new Set(base.patterns),
    calls: new Set(base.calls),
  };
  for (const schema of ruled) {
    for (const { rule } of schema.validations ?? []) addRule(hints, rule);
    for (const branch of branchesOf(schema)) addKeywords(hints, branch);
    for (const key of schema.listMapKeys ?? []) hints.names.add(key);
  }
  return hints;
}

/** The hints of every keyword of a constraint that a value is to violate. */
export function hintsOf(constraint: Schema): Hints {
  const hints = withRules(noHints(), constraint);
  addKeywords(hints, constraint);
  return hints;
}
