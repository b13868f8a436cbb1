import { RE2JS, RE2JSSyntaxException } from 're2js';
import { memoiseText } from '../../base/memo';

/** Why Go's regexp package refuses a pattern, in its words. */
export const patternError = memoiseText((pattern: string): string | undefined => {
  try {
    RE2JS.compile(pattern);
    return undefined;
  } catch (error) {
    if (error instanceof RE2JSSyntaxException) return error.message;
    throw error;
  }
});
