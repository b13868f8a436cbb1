import { isObject } from '../../../base/json';
import { escapeField, RESERVED } from '../names';
import { fieldOf, typeOf } from './shape';
import { type Signature, signaturesOf } from './signatures';
import { type Call, complain, dottedName, type Loop, type Term, type TermOf, type Use, undeclared } from './tree';
import {
  Bindings,
  BOOL,
  type CelType,
  DYN,
  INT,
  isOptional,
  moreGeneral,
  optionalOf,
  paramOf,
  plain,
  sameType,
  showType,
} from './types';

interface Scope {
  name: string;
  type: CelType;
  outer?: Scope;
}

const TYPE_NAME =
  /^(?:bool|bytes|double|int|uint|string|list|map|null_type|type|optional_type|net\.(?:IP|CIDR)|google\.protobuf\.\w+)$/;

const LITERAL_TYPES: Record<string, string> = { boolean: 'bool', bigint: 'int', number: 'double', string: 'string' };

function literalType({ value, unsigned }: TermOf<'literal'>): CelType {
  if (value === null) return plain('null');
  return plain(unsigned ? 'uint' : (LITERAL_TYPES[typeof value] ?? 'bytes'));
}

/** Whether only a type of the same name can stand for it. */
const isSettled = (type: CelType | undefined): type is CelType =>
  type?.kind === 'plain' && type.name !== 'dyn' && type.name !== 'null';

export const mismatch = (expected: CelType, found: CelType): string =>
  `expected type '${showType(expected)}' but found '${showType(found)}'`;

/** Gives each term of an expression its type, as the newest server would, and notes what older ones lack. */
export class Checker {
  readonly #bindings = new Bindings();
  readonly #checked: Term[] = [];
  usesOldSelf = false;

  constructor(readonly uses: Use[]) {}

  run(root: Term, self: CelType, oldSelf: CelType): void {
    this.#check(root, { name: 'self', type: self, outer: { name: 'oldSelf', type: oldSelf } });
    for (const term of this.#checked) term.type = this.#bindings.resolve(term.type, DYN);
  }

  #check(term: Term, scope: Scope): CelType {
    term.type = this.#typeOf(term, scope);
    this.#checked.push(term);
    return term.type;
  }

  #typeOf(term: Term, scope: Scope): CelType {
    switch (term.kind) {
      case 'literal':
        return literalType(term);
      case 'ident':
        return this.#lookUp(term.name, scope) ?? complain(term.offset, undeclared(term.name));
      case 'select':
        return this.#select(term, scope);
      case 'call':
        return this.#call(term, scope);
      case 'loop':
        return this.#loop(term, scope);
      default:
        return this.#collection(term, scope);
    }
  }

  #lookUp(name: string, scope: Scope): CelType | undefined {
    if (name === 'oldSelf') this.usesOldSelf = true;
    for (let here: Scope | undefined = scope; here; here = here.outer) if (here.name === name) return here.type;
    return TYPE_NAME.test(name) ? plain('type', plain(name)) : undefined;
  }

  #expect(term: Term, type: CelType): void {
    if (!this.#bindings.fit([type], [term.type])) complain(term.offset, mismatch(type, term.type));
  }

  #select(term: TermOf<'select'>, scope: Scope): CelType {
    const name = dottedName(term);
    if (name && (TYPE_NAME.test(name) || name === 'google.protobuf.NullValue.NULL_VALUE')) {
      Object.assign(term, { kind: 'ident', name });
      return this.#lookUp(name, scope) ?? INT;
    }
    const operand = this.#bindings.resolve(this.#check(term.operand, scope));
    const type = this.#field(isOptional(operand) ? paramOf(operand) : operand, term);
    if (term.mode === 'test') return BOOL;
    return isOptional(operand) || term.mode === 'optional' ? optionalOf(type) : type;
  }

  #field(holder: CelType, { field, offset }: TermOf<'select'>): CelType {
    if (holder.name === 'map') return paramOf(holder, 1);
    if (holder.kind === 'variable') this.#bindings.fit([DYN], [holder]);
    if (holder.kind === 'variable' || holder.name === 'dyn') return DYN;
    if (!holder.shape) complain(offset, `type '${showType(holder)}' does not support field selection`);
    const name = RESERVED.has(field) ? `__${field}__` : field;
    const shape = fieldOf(holder.shape, name);
    const message = `undefined field '${field}'`;
    if (!shape) {
      const { properties } = holder.shape.node;
      const among = Object.keys(isObject(properties) ? properties : {}).flatMap((key) => escapeField(key) ?? []);
      complain(offset, message, { field: name, among });
    }
    if (name !== field)
      this.uses.push({ feature: 'reservedWords', offset, message, missing: { field, among: [name] } });
    return typeOf(shape, `${holder.name}.${name}`);
  }

  #call(call: Call, scope: Scope): CelType {
    const types = call.args.map((arg) => this.#check(arg, scope));
    const prefix = call.target && dottedName(call.target);
    if (prefix && signaturesOf(`${prefix}.${call.name}`).length)
      Object.assign(call, { name: `${prefix}.${call.name}`, target: undefined });
    if (call.target) types.unshift(this.#check(call.target, scope));
    if (call.name === '_&&_' || call.name === '_||_') for (const arg of call.args) this.#expect(arg, BOOL);
    const declared = signaturesOf(call.name);
    if (declared.length === 0) complain(call.offset, undeclared(call.name));

    let result: CelType | undefined;
    for (const signature of declared) {
      const type = signature.method === (call.target !== undefined) && this.#apply(signature, types);
      if (!type) continue;
      call.signatures.push(signature);
      result = result && !sameType(result, type) ? DYN : type;
    }
    // Signatures are listed oldest first. A server that lacks the whole function says so, whatever its arguments.
    const feature = (call.signatures[0] ?? declared[0])?.feature;
    if (feature) {
      const message =
        declared[0]?.feature === feature
          ? undeclared(prefix && !call.target ? prefix : call.name)
          : this.#noOverload(call, types);
      this.uses.push({ feature, offset: call.offset, message });
    }
    if (!result) complain(call.offset, this.#noOverload(call, types));
    return result;
  }

  /** The result of a signature, if it takes arguments of these types. */
  #apply({ params, result, generic }: Signature, types: CelType[]): CelType | undefined {
    // Most signatures of an operator are ruled out at a glance, and most comparisons are of two like scalars.
    const [first, second] = types;
    const wanted = params[0];
    if (isSettled(first) && wanted?.kind === 'plain' && wanted.name !== first.name) return undefined;
    if (wanted?.kind === 'variable' && params[1]?.name === wanted.name && result.name === 'bool' && types.length === 2)
      if (isSettled(first) && first.params.length === 0 && first.name === second?.name) return result;
    if (!generic) return this.#bindings.fit(types, params) ? result : undefined;
    const [a, b] = [this.#bindings.fresh(), this.#bindings.fresh()];
    const renewed = (type: CelType): CelType => {
      if (type.kind === 'variable') return type.name === 'A' ? a : b;
      return type.params.length ? { ...type, params: type.params.map(renewed) } : type;
    };
    return this.#bindings.fit(types, params.map(renewed)) ? this.#bindings.resolve(renewed(result)) : undefined;
  }

  #noOverload({ name, target }: Call, types: CelType[]): string {
    const shown = types.map((type) => showType(this.#bindings.resolve(type, DYN)));
    return `found no matching overload for '${name}' applied to '${target ? `${shown.shift()}.` : ''}(${shown.join(', ')})'`;
  }

  #collection({ kind, entries }: TermOf<'list' | 'map'>, scope: Scope): CelType {
    const join = (earlier: CelType | undefined, type: CelType): CelType => {
      if (!earlier) return type;
      return this.#bindings.fit([earlier], [type]) ? moreGeneral(earlier, type) : DYN;
    };
    let keys: CelType | undefined;
    let values: CelType | undefined;
    for (const { key, value, optional } of entries) {
      if (key) keys = join(keys, this.#check(key, scope));
      const type = this.#check(value, scope);
      if (optional && !isOptional(type) && type.name !== 'dyn')
        complain(value.offset, mismatch(optionalOf(type), type));
      values = join(values, optional ? paramOf(type) : type);
    }
    values ??= this.#bindings.fresh();
    return kind === 'list' ? plain(kind, values) : plain(kind, keys ?? this.#bindings.fresh(), values);
  }

  #variablesOf({ range, variables }: Loop): CelType[] {
    const type = this.#bindings.resolve(range.type);
    if (type.name === 'map') return [...type.params];
    if (type.name === 'list') return variables.length === 2 ? [INT, paramOf(type)] : [paramOf(type)];
    if (type.name !== 'dyn' && type.kind !== 'variable')
      complain(
        range.offset,
        `expression of type '${showType(type)}' cannot be range of a comprehension (must be list, map, or dynamic)`,
      );
    this.#bindings.fit([DYN], [type]);
    return [];
  }

  #loop(loop: Loop, scope: Scope): CelType {
    this.#check(loop.range, scope);
    const withTotal: Scope = { name: loop.total, type: this.#check(loop.start, scope), outer: scope };
    const types = this.#variablesOf(loop);
    const inner = loop.variables.reduce(
      (outer, name, index) => ({ name, type: types[index] ?? DYN, outer }),
      withTotal,
    );
    this.#check(loop.condition, inner);
    this.#check(loop.step, inner);
    this.#expect(loop.step, withTotal.type);
    return this.#bindings.resolve(this.#check(loop.result, withTotal));
  }
}
