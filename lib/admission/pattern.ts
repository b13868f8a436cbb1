import { RE2JS, RE2JSException } from 're2js';
import { spendEffort } from '../base/effort';
import { memoiseText } from '../base/memo';

/** Undefined when Go's regexp package would refuse the pattern. */
export const compileRegex = memoiseText((pattern: string): RE2JS | undefined => {
  try {
    return RE2JS.compile(pattern);
  } catch (error) {
    if (error instanceof RE2JSException) return undefined;
    throw error;
  }
});

/** A test for `pattern` anywhere in a text, in time linear in the text. Undefined when the pattern is not RE2. */
export function compilePattern(pattern: string): ((text: string) => boolean) | undefined {
  const regex = compileRegex(pattern);
  if (!regex) return undefined;
  return (text) => {
    spendEffort(text.length + pattern.length);
    return regex.test(text);
  };
}
