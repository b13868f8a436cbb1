import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compilePattern } from '../../admission/pattern';
import { findString } from './find';

test('finds the shortest text that one pattern matches and another does not', () => {
  expect(findString({ matching: ['^[0-9]+(ms|h|d)$'], notMatching: ['^\\d+(ms|h)$'] })).toEqual({ text: '1d' });
});

test('counts lengths in code points', () => {
  expect(findString({ matching: ['^😀+$'], notMatching: [], minLength: 2, maxLength: 2 })).toEqual({ text: '😀😀' });
  expect(findString({ matching: ['^(ab)+$'], notMatching: [], minLength: 3, maxLength: 3 })).toBe('none');
});

test('knows the letters beyond ASCII that fold to ASCII ones', () => {
  expect(findString({ matching: ['(?i)^k$'], notMatching: ['^[kK]$'] })).toEqual({ text: '\u212a' });
});

test('gives up on an automaton that explodes, and on a pattern that is not RE2', () => {
  expect(findString({ matching: ['^[ab]*a[ab]{24}$'], notMatching: ['^[ab]*a[ab]{24}c?$'] })).toBe('unknown');
  expect(findString({ matching: ['(?=a)'], notMatching: [] })).toBe('unknown');
});

test('agrees with the matcher on every short text', () => {
  const piece = fc.constantFrom(
    'a',
    'b',
    '.',
    '[^a]',
    '^',
    '$',
    '\\b',
    '\\B',
    '(?m:^)',
    '(?m:$)',
    '(?i:A)',
    '\\n',
    ' ',
  );
  const { pattern } = fc.letrec((tie) => ({
    pattern: fc.oneof(
      { maxDepth: 3 },
      piece,
      fc.tuple(tie('pattern'), tie('pattern'), tie('pattern')).map((parts) => parts.join('')),
      fc.tuple(tie('pattern'), tie('pattern')).map(([a, b]) => `(${a}|${b})`),
      fc.tuple(tie('pattern'), fc.constantFrom('*', '+', '?', '{2}')).map(([a, times]) => `(?:${a})${times}`),
    ),
  }));
  const letters = ['', 'a', 'b', 'A', ' ', '\n'];
  const texts = [...new Set(letters.flatMap((a) => letters.flatMap((b) => letters.map((c) => a + b + c))))];
  fc.assert(
    fc.property(pattern, pattern, (wanted, unwanted) => {
      const fits = (text) => compilePattern(wanted)(text) && !compilePattern(unwanted)(text);
      const answer = findString({ matching: [wanted], notMatching: [unwanted] });
      if (answer === 'none') expect(texts.filter(fits)).toEqual([]);
      else expect(fits(answer.text)).toBe(true);
    }),
    { seed: 7, numRuns: 300 },
  );
});
