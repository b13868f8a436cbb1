import { counted } from '../../base/prose';
import type { Schema } from '../../crd/schema';
import { judgeKeywords } from '../../proof/judge-keywords';
import { fieldExample, INTEGER, STRING } from '../example';
import { crdDocs, type Rule, type Ruling } from '../rule';
import { judged } from '../wording';

interface Bound {
  keyword: 'minimum' | 'maximum' | 'multipleOf' | `${'min' | 'max'}${'Length' | 'Items' | 'Properties'}`;
  exclusive?: 'exclusiveMinimum' | 'exclusiveMaximum';
  /** Completes "must …". */
  demand(value: number, exclusive: boolean): string;
  offenders: string;
}

const sizeBounds = (suffix: 'Length' | 'Items' | 'Properties', unit: string, fewer: string, more: string): Bound[] => [
  { keyword: `min${suffix}`, demand: (value) => `have at least ${counted(value, unit)}`, offenders: fewer },
  { keyword: `max${suffix}`, demand: (value) => `have at most ${counted(value, unit)}`, offenders: more },
];

const BOUNDS: Bound[] = [
  {
    keyword: 'minimum',
    exclusive: 'exclusiveMinimum',
    demand: (value, open) => `be ${open ? 'above' : 'at least'} ${value}`,
    offenders: 'a lower value',
  },
  {
    keyword: 'maximum',
    exclusive: 'exclusiveMaximum',
    demand: (value, open) => `be ${open ? 'below' : 'at most'} ${value}`,
    offenders: 'a higher value',
  },
  { keyword: 'multipleOf', demand: (value) => `be a multiple of ${value}`, offenders: 'another value' },
  ...sizeBounds('Length', 'character', 'a shorter value', 'a longer value'),
  ...sizeBounds('Items', 'item', 'fewer', 'more'),
  ...sizeBounds('Properties', 'key', 'fewer', 'more'),
];

function demandOf({ keyword, exclusive, demand }: Bound, schema: Schema): string | undefined {
  const value = schema[keyword];
  return value === undefined ? undefined : demand(value, Boolean(exclusive && schema[exclusive]));
}

export const boundChanged: Rule = {
  id: 'bound-changed',
  title: 'Bound changed',
  severity: 'breaking',
  explanation:
    'The API server refuses numbers, lengths and sizes outside their bounds. A new bound is harmless where the enum, the pattern or a rule already kept every value inside it.',
  remedy: 'Bring the value inside the new bound.',
  reference: crdDocs('validation'),
  examples: [
    fieldExample('breaking', 'A higher minimum', ['replicas', INTEGER], { minimum: 0 }, { minimum: 1 }),
    fieldExample('breaking', 'A list gets a limit', ['hosts', { type: 'array', items: STRING }], {}, { maxItems: 2 }),
    fieldExample(
      'safe',
      'A limit that the pattern already meets',
      ['country', { ...STRING, pattern: '^[A-Z]{2}$' }],
      {},
      { maxLength: 8 },
    ),
    fieldExample('safe', 'A higher maximum', ['replicas', INTEGER], { maximum: 5 }, { maximum: 10 }),
  ],
  field(change, context) {
    if (change.kind !== 'edited' || !change.node.edits.some((edit) => /^(min|max|exclusive|multipleOf)/.test(edit)))
      return undefined;
    const { node, old, next } = change;
    return BOUNDS.flatMap((bound): Ruling[] => {
      const { keyword, exclusive, offenders } = bound;
      const [was, is] = [demandOf(bound, old), demandOf(bound, next)];
      if (was === is) return [];
      if (!is) return [{ detail: keyword, severity: 'safe', change: `no longer has to ${was}` }];
      const nonEmpty = /^min[LIP]/.test(keyword) && next[keyword] === 1;
      const constraint: Schema = {
        [keyword]: next[keyword],
        ...(exclusive && next[exclusive] && { [exclusive]: true }),
      };
      return [
        {
          detail: keyword,
          change: was ? `had to ${was} and must now ${is}` : nonEmpty ? 'may no longer be empty' : `must now ${is}`,
          remedy: nonEmpty
            ? `Give it a value${node.isRequired ? '' : ', or leave it out'}.`
            : `Give it a value that ${is.replace(/^be/, 'is').replace(/^have/, 'has')}.`,
          ...judged(
            judgeKeywords({ ...context, node }, constraint),
            `Manifests with ${nonEmpty ? 'an empty value' : offenders} are rejected.`,
          ),
        },
      ];
    });
  },
};
