/** Costs and sizes stop at the largest unsigned 64-bit integer, which also stands for a size that nothing bounds. */
export const UNBOUNDED = 2 ** 64;

/** In place of a minor version: a server that knows no more sizes than the oldest, and charges all that the newest does. */
export const PESSIMIST = 0;

/** The least and the most items, entries or bytes of a value. */
export interface Size {
  min: number;
  max: number;
}

export const UNKNOWN: Size = { min: 0, max: UNBOUNDED };

export const capped = (amount: number): number => Math.min(amount, UNBOUNDED);
export const exactly = (size: number): Size => ({ min: size, max: size });
export const upTo = (max: number): Size => ({ min: 0, max: capped(max) });
export const either = (a: Size, b: Size): Size => ({ min: Math.min(a.min, b.min), max: Math.max(a.max, b.max) });

/**
 * The way from `self` to a value, by which the server finds its size. The server keeps it in a Go slice, and two
 * trails that extend the same one share a cell while it has room: the later overwrites the earlier. Its estimates
 * depend on that, so this does the same.
 */
export class Trail {
  static readonly NONE = new Trail([], 0, 0);

  private constructor(
    readonly cells: string[],
    readonly length: number,
    readonly room: number,
  ) {}

  followedBy(step: string): Trail {
    const full = this.length === this.room;
    const cells = full ? this.cells.slice(0, this.length) : this.cells;
    cells[this.length] = step;
    return new Trail(cells, this.length + 1, full ? this.room * 2 || 1 : this.room);
  }

  /** Without the variable that it starts from, which the server takes for `self` whatever it is. */
  get steps(): string[] {
    return this.cells.slice(1, this.length);
  }
}
