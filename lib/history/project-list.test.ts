import { expect, it } from 'vitest';
import { mainGroupOf, pageOf } from './project-list';

it.each([
  [['db.acme.io'], 'db.acme.io'],
  [['acme.io', 'db.acme.io'], 'acme.io'],
  [['a.cloud.acme.io', 'b.cloud.acme.io', 'other.dev'], 'cloud.acme.io'],
  [['acme.io', 'other.io'], 'acme.io'],
  [[], ''],
])('lists a project with the groups %j under %j', (groups, main) => {
  expect(mainGroupOf({ groups })).toBe(main);
});

it('pages a list that is at hand by API group, then by name', () => {
  const all = Object.entries({ a: [], b: ['z.io'], c: ['a.io'], d: ['x.a.io', 'y.a.io'] }).map(([name, groups]) => ({
    name,
    groups,
    kinds: [],
  }));
  expect(pageOf(all, { by: 'group', offset: 1 }).projects.map(({ name }) => name)).toEqual(['d', 'b', 'a']);
});
