import { describe, expect, test } from 'vitest';
import { readSchema } from '../../crd/schema';
import { CEL_SCHEMA, CEL_SELF, FAILING_RULES, TRUE_RULES } from '../testing/cel-cases';
import { parseCel } from './parse';
import { evaluateRule } from './rule';

const run = (rule: string) => evaluateRule({ rule }, readSchema(CEL_SCHEMA), CEL_SELF);
const integer = { type: 'integer' };

test.each(TRUE_RULES)('holds: %s', (rule) => expect(run(rule)).toEqual({ result: 'pass' }));
test.each(FAILING_RULES)('goes wrong: %s', (rule) => expect(run(rule).result).toBe('error'));

describe('a rule that the model cannot follow is unknown', () => {
  const digits = '[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]';
  test.each([
    ['an unknown function', 'self.name.shout() == ""'],
    ['an unknown variable', 'request.user == ""'],
    ['bad syntax', 'self.name =='],
    ['deep nesting', `${'('.repeat(5000)}true${')'.repeat(5000)}`],
    ['a long chain', `${'!'.repeat(50_000)}true`],
    ['a loop without end', `${`${digits}.all(n, `.repeat(12)}true${')'.repeat(12)}`],
    ['a string that keeps growing', `'ab'${`.replace('', '${'x'.repeat(99)}')`.repeat(9)} == ''`],
    ['a list that keeps growing', `[[1]]${'.map(l, l + l + l + l)'.repeat(30)}.size() == 1`],
  ])('%s', (_, rule) => expect(run(rule).result).toBe('unknown'));
});

test('a transition rule runs only on an update, unless the old value is optional', () => {
  const growing = { rule: 'self >= oldSelf' };
  expect(evaluateRule(growing, integer, 1).result).toBe('skipped');
  expect(evaluateRule(growing, integer, 1, 2)).toEqual({ result: 'fail', message: 'failed rule: self >= oldSelf' });
  const optional = { rule: 'self >= oldSelf.orValue(5)', optionalOldSelf: true };
  expect(evaluateRule(optional, integer, 1).result).toBe('fail');
  expect(evaluateRule(optional, integer, 1, 0).result).toBe('pass');
});

test('a message expression gives the message, unless it goes wrong or gives no single line', () => {
  const messageOf = (messageExpression: string) =>
    evaluateRule({ rule: 'false', message: 'fixed', messageExpression }, integer, 0).message;
  expect(messageOf("'got ' + string(self)")).toBe('got 0');
  expect(['string(1 / self)', "'a\\nb'", "' '"].map(messageOf)).toEqual(['fixed', 'fixed', 'fixed']);
});

test('the tree keeps macros and optional syntax as written', () => {
  expect(parseCel('self.?a.all(x, -1 < x)')).toMatchObject({
    kind: 'call',
    name: 'all',
    target: { kind: 'select', field: 'a', optional: true },
    args: [{ kind: 'ident' }, { kind: 'binary', operator: '<', left: { kind: 'literal', value: -1n } }],
  });
});
