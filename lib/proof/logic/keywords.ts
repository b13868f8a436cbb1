import { formatCheck } from '../../admission/formats';
import { validateValue } from '../../admission/validate';
import { canonicalJson, isNumeric, type Json } from '../../base/json';
import { type Schema, valuesOf } from '../../crd/schema';
import { type Kind, kindsOf } from '../../diff/kinds';
import { itemOf, knownItems } from './items';
import { fieldOf, isOpen, kindOf, type Side, type Subject, wholeKey } from './subject';
import { numberOf, sizeOf } from './terms';
import type { Term, World } from './world';

const MOST_COUNTED = 8;

/** Formats whose every value is also one of a wider format. */
const WIDER_FORMAT = new Map([
  ['uuid3', 'uuid'],
  ['uuid4', 'uuid'],
  ['uuid5', 'uuid'],
  ['isbn10', 'isbn'],
  ['isbn13', 'isbn'],
  ['k8sshortname', 'k8slongname'],
]);

function formatImplies(old: string | undefined, next: string): boolean {
  const [before, after] = [old ?? '', next].map((format) => format.replaceAll('-', ''));
  return !formatCheck(next) || after === 'password' || before === after || WIDER_FORMAT.get(before ?? '') === after;
}

const describeSchema = (schema: Schema): string =>
  JSON.stringify(schema, (_, value: unknown) =>
    value instanceof Map ? [...value] : typeof value === 'bigint' ? `${value}n` : value,
  );

export const equalsNumber = (world: World, term: Term, value: number): boolean =>
  world.below(term, value, false) && !world.below(term, value, true);

const between = (world: World, term: Term, low: number | undefined, high: number | undefined): boolean =>
  (low === undefined || !world.below(term, low, true)) && (high === undefined || world.below(term, high, false));

export const isTrue = (world: World, { key, old }: Subject): boolean =>
  world.choose(
    `true ${key}`,
    [true, false].filter((value) => old.enum?.includes(value) ?? true),
  );

/** Decides, in one world, whether a subject meets the keywords of a schema. CEL rules are not among them. */
export class KeywordJudge {
  constructor(
    private readonly world: World,
    private readonly side: Side,
  ) {}

  holds(schema: Schema, subject: Subject): boolean {
    if (subject.fixed !== undefined) return validateValue(schema, subject.fixed).violations.length === 0;
    const kind = kindOf(this.world, subject);
    const meets = (branch: Schema): boolean => this.holds(branch, subject);
    return (
      (!(schema.type || schema.intOrString) || kindsOf(schema).includes(kind)) &&
      (!schema.enum || this.#isListed(subject, kind, schema.enum)) &&
      this.#holdsForKind(schema, subject, kind) &&
      (schema.allOf?.every(meets) ?? true) &&
      (schema.anyOf?.some(meets) ?? true) &&
      (!schema.oneOf || schema.oneOf.filter(meets).length === 1) &&
      (!schema.not || !meets(schema.not))
    );
  }

  /** A fact that nothing is known of, except that it is the same wherever it is asked. */
  #unknown(subject: Subject, fact: unknown): boolean {
    return this.world.choose(`${wholeKey(subject, this.side)} ${canonicalJson(fact)}`, [true, false]);
  }

  #isListed(subject: Subject, kind: Kind, values: Json[]): boolean {
    if (kind !== 'string') return values.some((value) => this.#equals(subject, kind, value));
    const texts = values.filter((value) => typeof value === 'string');
    return this.world.isAmong(sizeOf(subject, this.side), texts);
  }

  #equals(subject: Subject, kind: Kind, value: Json): boolean {
    if (kind === 'boolean') return isTrue(this.world, subject) === value;
    if (kind === 'object' || kind === 'array') return this.#unknown(subject, { equals: value });
    return isNumeric(value) && equalsNumber(this.world, numberOf(subject), Number(value));
  }

  #holdsForKind(schema: Schema, subject: Subject, kind: Kind): boolean {
    const { world } = this;
    if (kind === 'boolean') return true;
    if (kind === 'integer' || kind === 'fraction') return this.#holdsForNumber(schema, subject, kind);
    // An untyped value has one size term for all kinds, which is enough since it has one kind in each world.
    const size = sizeOf(subject, this.side);
    if (kind === 'array')
      return between(world, size, schema.minItems, schema.maxItems) && this.#holdsForItems(schema, subject);
    if (kind === 'string') {
      const { pattern, format } = schema;
      const formatted = !format || formatImplies(subject.old.format, format) || this.#unknown(subject, { format });
      return (
        formatted &&
        between(world, size, schema.minLength, schema.maxLength) &&
        (!pattern || world.matches(size, pattern))
      );
    }
    const field = (name: string): Subject | undefined => fieldOf(world, subject, name, this.side);
    return (
      (schema.required?.every(field) ?? true) &&
      this.#holdsForKeyCount(schema, subject) &&
      [...(schema.properties ?? [])].every(([name, constraint]) => {
        const value = field(name);
        return !value || this.holds(constraint, value);
      })
    );
  }

  /** A few fixed fields are counted one by one, so that rules about which of them are set bear on the count. */
  #holdsForKeyCount({ minProperties, maxProperties }: Schema, subject: Subject): boolean {
    if (minProperties === undefined && maxProperties === undefined) return true;
    const names = [...new Set([subject.old, subject.next].flatMap((side) => [...(side?.properties?.keys() ?? [])]))];
    if (isOpen(subject) || valuesOf(subject.old) || names.length > MOST_COUNTED)
      return between(this.world, sizeOf(subject, this.side), minProperties, maxProperties);
    const count = names.filter((name) => fieldOf(this.world, subject, name, this.side)).length;
    return count >= (minProperties ?? 0) && count <= (maxProperties ?? Infinity);
  }

  #holdsForNumber({ minimum, maximum, multipleOf, ...schema }: Schema, subject: Subject, kind: Kind): boolean {
    const term = numberOf(subject);
    if (minimum !== undefined && this.world.below(term, minimum, !schema.exclusiveMinimum)) return false;
    if (maximum !== undefined && !this.world.below(term, maximum, schema.exclusiveMaximum ?? false)) return false;
    if (multipleOf === undefined) return true;
    const step = subject.old.multipleOf ?? (kind === 'integer' ? 1 : Number.NaN);
    return (
      (Number.isInteger(multipleOf) && Number.isInteger(step / multipleOf)) || this.#unknown(subject, { multipleOf })
    );
  }

  #holdsForItems({ items }: Schema, list: Subject): boolean {
    if (!items) return true;
    const label = describeSchema(items);
    if (!this.#unknown(list, { items: label })) {
      this.world.assume(!this.holds(items, itemOf(this.world, list, `${this.side} ${label}`)));
      return false;
    }
    for (const item of knownItems(this.world, list)) this.world.assume(this.holds(items, item));
    return true;
  }
}
