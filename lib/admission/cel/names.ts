export const RESERVED: ReadonlySet<string> = new Set(
  'true false null in as break const continue else for function if import let loop package namespace return var void while'.split(
    ' ',
  ),
);

const SYMBOLS = new Map([
  ['underscores', '__'],
  ['dot', '.'],
  ['dash', '-'],
  ['slash', '/'],
]);

/** The field that a name in a rule stands for: `x__dash__y` is `x-y`, and `__namespace__` is `namespace`. */
export function unescapeField(name: string): string {
  if (!name.includes('__')) return name;
  return name.replace(/__([^_]+)__/g, (escaped, word: string) =>
    escaped === name && RESERVED.has(word) ? word : (SYMBOLS.get(word) ?? escaped),
  );
}

const ESCAPES = new Map([...SYMBOLS].map(([word, symbol]) => [symbol, `__${word}__`]));

/** The name by which a rule reads a field. Undefined for a field that no rule can read. */
export function escapeField(field: string): string | undefined {
  if (RESERVED.has(field)) return `__${field}__`;
  if (!/^[A-Za-z_./-][\w./-]*$/.test(field)) return undefined;
  return field.replace(/__|[./-]/g, (symbol) => ESCAPES.get(symbol) ?? symbol);
}
