import { expect, it } from 'vitest';
import { crd, snapshotOf } from '../crd/testing/widgets';
import { INTEGER, object, STRING } from '../rules/example';
import { compareSnapshots } from './compare';

const claim = (status) => object({ spec: object({}), status: object(status) });
const LIMIT = { ...INTEGER, description: 'The limit, or 0 for none.' };

it.each([
  ['low', 'count', INTEGER, { ...INTEGER, minimum: 0 }],
  ['low', 'workers', INTEGER, { ...INTEGER, minimum: 1 }],
  ['medium', 'replicas', INTEGER, { ...INTEGER, minimum: 1 }],
  ['medium', 'limit', LIMIT, { ...LIMIT, minimum: 1 }],
  ['medium', 'workers', INTEGER, { ...INTEGER, minimum: 2 }],
  ['low', 'name', STRING, { ...STRING, minLength: 1 }],
  ['low', 'url', STRING, { ...STRING, pattern: '^https?://.+$' }],
  ['medium', 'label', STRING, { ...STRING, pattern: '^[a-c]+$' }],
  ['high', 'mode', { ...STRING, enum: ['a', 'b'] }, { ...STRING, enum: ['a'] }],
  ['high', 'options', object({ a: STRING }), object({})],
  ['medium', 'claim', claim({ phase: STRING }), claim({})],
])('gives a %s impact to an edit of %s', (impact, name, old, next) => {
  const [before, after] = [old, next].map((schema) => snapshotOf(crd(object({ [name]: schema }))));
  const { changes } = compareSnapshots(before, after, { from: 'old', to: 'new', proofs: false });
  expect(changes).toMatchObject([{ severity: 'breaking', impact }]);
});
