import { UserError } from '../base/error';

/** The database is out of reach or locked for now. The same work may well succeed later. */
export class Outage extends UserError {
  constructor(message: string, inTerminal?: string) {
    super(message, 'unavailable', inTerminal);
  }
}

export const projectRemoved = (): UserError =>
  new UserError('The project was removed while it was being read.', 'unavailable');

export const newerStore = (place: string, setting: string): UserError =>
  new UserError(
    `The store in ${place} was written by a newer crdlog, and is left untouched. Upgrade crdlog, or point ${setting} elsewhere.`,
    'unavailable',
  );
