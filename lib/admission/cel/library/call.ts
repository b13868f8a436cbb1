import { spend } from '../budget';
import { fail, giveUp, NO_OVERLOAD } from '../failure';
import { Boxed, typeOf, type Value } from '../value';
import { CONVERSIONS, OPTIONALS } from './conversions';
import { LISTS } from './lists';
import { NAMED_FORMATS } from './named-formats';
import { NETWORK } from './network';
import { OPERATORS } from './operators';
import type { Overload } from './overload';
import { QUANTITIES } from './quantity';
import { SEMVER } from './semver';
import { STRINGS } from './strings';
import { TIME } from './time';

const LIBRARIES = [OPERATORS, CONVERSIONS, OPTIONALS, STRINGS, LISTS, TIME, NETWORK, QUANTITIES, SEMVER, NAMED_FORMATS];

const FUNCTIONS = new Map<string, Overload[]>();
for (const entry of LIBRARIES.flat()) FUNCTIONS.set(entry.name, [...(FUNCTIONS.get(entry.name) ?? []), entry]);

export const isFunction = (name: string): boolean => FUNCTIONS.has(name);

const lengthOf = (value: Value): number =>
  typeof value === 'string' || Array.isArray(value) || value instanceof Uint8Array ? value.length : 0;

export function callFunction(name: string, args: Value[]): Value {
  const signatures = FUNCTIONS.get(name) ?? giveUp(`it calls ${name}(), which crdlog does not know`);
  const found = signatures.find(
    ({ types }) =>
      types.length === args.length &&
      args.every((arg, index) => types[index] === 'any' || types[index] === typeOf(arg)),
  );
  if (!found) {
    const knownArity = signatures.some(({ types }) => types.length === args.length);
    return knownArity ? fail(NO_OVERLOAD) : giveUp(`it calls ${name}() in a way that crdlog does not know`);
  }
  spend(args.reduce<number>((total, arg) => total + lengthOf(arg), 0) / 10);
  const contents = args.map((arg, index) => (arg instanceof Boxed && found.types[index] !== 'any' ? arg.content : arg));
  return found.run(...(contents as never[]));
}
