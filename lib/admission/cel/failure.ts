/** An evaluation that goes wrong on the server too. It is no `Error`: rules fail often, and stack traces are slow. */
export class Failure {
  constructor(readonly message: string) {}
}

/** An evaluation whose outcome on the server the model cannot tell. */
export class Undecided {
  constructor(readonly reason: string) {}
}

export const NO_OVERLOAD = 'no such overload';

export function fail(message: string): never {
  throw new Failure(message);
}

export function giveUp(reason: string): never {
  throw new Undecided(reason);
}
