import { fitsInt64 } from '../../syntax/time';
import { fail } from '../failure';
import { Boxed, type Unboxed, type Value } from '../value';

/** One signature of a function. A method's receiver is its first argument: the server has checked how it is called. */
export interface Overload {
  name: string;
  types: readonly (keyof Unboxed)[];
  run: (...args: never[]) => Value;
}

/** `run` gets the contents of boxed arguments, except where the type is `any`. */
export const overload = <const T extends readonly (keyof Unboxed)[]>(
  name: string,
  types: T,
  run: (...args: { [I in keyof T]: Unboxed[T[I]] }) => Value,
): Overload => ({ name, types, run: run as unknown as Overload['run'] });

export const int = (value: bigint): bigint => (fitsInt64(value) ? value : fail('integer overflow'));

export const uint = (value: bigint): Boxed =>
  BigInt.asUintN(64, value) === value ? new Boxed('uint', value) : fail('unsigned integer overflow');
