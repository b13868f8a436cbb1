/** A failure that the user can act on. Its message says what went wrong and what to do next, and is shown as is. */
export class UserError extends Error {
  override readonly name = 'UserError';

  constructor(
    message: string,
    readonly kind: 'invalid' | 'not-found' | 'forbidden' | 'unavailable' = 'invalid',
    /** A sentence that only a terminal adds, since it names commands, flags or what visitors need not know. */
    readonly inTerminal?: string,
  ) {
    super(message);
  }
}

/** An error's text for a terminal or a log. */
export const fullMessage = (error: Error): string =>
  isUserError(error) && error.inTerminal ? `${error.message} ${error.inTerminal}` : error.message;

/** Whether the same request may well succeed later. */
export const isUnavailable = (error: unknown): error is UserError & { kind: 'unavailable' } =>
  isUserError(error) && error.kind === 'unavailable';

/** By name, since the server and the pages are bundled apart and each has its own class. */
export const isUserError = (error: unknown): error is UserError => error instanceof Error && error.name === 'UserError';
