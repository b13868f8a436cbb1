/** A failure that the user can act on. Its message says what went wrong and what to do next, and is shown as is. */
export class UserError extends Error {
  override readonly name = 'UserError';

  constructor(
    message: string,
    readonly kind: 'invalid' | 'not-found' | 'forbidden' | 'unavailable' = 'invalid',
    /** A sentence that only a terminal adds, since it names commands or flags. */
    readonly inTerminal?: string,
  ) {
    super(message);
  }
}

/** By name, since the server and the pages are bundled apart and each has its own class. */
export const isUserError = (error: unknown): error is UserError => error instanceof Error && error.name === 'UserError';
