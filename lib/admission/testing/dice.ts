import fc from 'fast-check';

/** Random choices, for generators whose later choices depend on the earlier ones. */
export class Dice {
  constructor(readonly numbers: Iterator<number>) {}

  below(count: number): number {
    return this.numbers.next().value % count;
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)] as T;
  }
}

export const dice: fc.Arbitrary<Dice> = fc.infiniteStream(fc.nat()).map((numbers) => new Dice(numbers));
