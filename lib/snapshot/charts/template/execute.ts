import { isObject } from '../../../base/json';
import type { ChartLine } from '../../../crd/chart';
import { functionNamed } from './functions';
import { type Block, type Node, type Operand, type Pipeline, parseTemplate } from './parse';
import type { Action } from './tokens';
import {
  bounded,
  entryOf,
  isUnknown,
  methodOf,
  numberOf,
  RenderFailure,
  type TemplateFunction,
  textOf,
  truthOf,
  UNKNOWN,
  type Value,
} from './values';

/** A named template, and the file that defines it. */
export interface Named {
  file: string;
  body: Node[];
}

export interface Environment {
  templates: ReadonlyMap<string, Named>;
  lookup: TemplateFunction;
  /** Which way to go at a condition whose value is unknown. */
  assume(condition: ChartLine): boolean;
  /** Counts down over all the templates of a chart. */
  budget: { steps: number };
}

/** The variables of a block, with those of the blocks around it as its prototype. The dot is the variable `.`. */
type Scope = Record<string, { value: Value }>;

const inner = (scope: Scope): Scope => Object.create(scope);
const MAX_DEPTH = 100;
const CHARACTERS_PER_STEP = 256;

/** One run of one template. */
export class Execution {
  /** The action that ran last, which after an error is the one that failed. */
  at: ChartLine;
  /** The template's own actions that wrote something unknown, each with its place in the output. */
  readonly unknownWrites: { line: ChartLine; start: number; text: string }[] = [];
  /** The blocks that did not run for a condition that is known to be false. */
  readonly skipped: { line: ChartLine; text: string }[] = [];
  /** The first `required` that lacked its value. */
  unmet?: ChartLine;
  private readonly local = new Map<string, Named>();
  private depth = 0;
  private output = '';

  constructor(
    private readonly environment: Environment,
    private file: string,
  ) {
    this.at = { file, line: 1, action: '' };
  }

  render({ file, body }: Named, dot: Value): string {
    const outer = { file: this.file, output: this.output };
    bounded(++this.depth, MAX_DEPTH);
    [this.file, this.output] = [file, ''];
    this.run(body, { '.': { value: dot }, $: { value: dot } });
    const { output } = this;
    [this.file, this.output] = [outer.file, outer.output];
    this.depth--;
    return output;
  }

  private spend(steps: number): void {
    this.environment.budget.steps -= steps;
    bounded(-this.environment.budget.steps, 0);
  }

  private include(name: Value, dot: Value): string {
    const named = this.local.get(textOf(name)) ?? this.environment.templates.get(textOf(name));
    // It may belong to a dependency that the repository does not hold.
    return named ? this.render(named, dot) : UNKNOWN;
  }

  private tpl(text: Value, dot: Value): string {
    const { body, defines } = parseTemplate(textOf(text));
    // Lines of the text are no lines of any file, so all that it does is told at the action that called it.
    const file = '';
    for (const [name, defined] of defines) this.local.set(name, { file, body: defined });
    return this.render({ file, body }, dot);
  }

  /** Whoever installed the chart gave this value, so rendering goes on with it unknown. */
  private required(value: Value): Value {
    if (value !== undefined && value !== null && value !== '') return value;
    this.unmet ??= this.at;
    return UNKNOWN;
  }

  private reach({ line, source }: Action): ChartLine {
    if (this.file) this.at = { file: this.file, line, action: source };
    return this.at;
  }

  private run(nodes: Node[], scope: Scope): 'break' | 'continue' | undefined {
    this.spend(nodes.length + 1);
    for (const node of nodes) {
      if (typeof node === 'string') {
        this.write(node);
        continue;
      }
      const line = this.reach(node.action);
      if ('body' in node) {
        const jump = node.kind === 'range' ? this.loop(node, inner(scope)) : this.branch(node, inner(scope));
        if (jump) return jump;
      } else if ('pipeline' in node) {
        const value = this.evaluate(node.pipeline, scope);
        if (node.pipeline.variables.length > 0) continue;
        const text = node.kind === 'template' ? this.include(node.name, value) : textOf(value);
        if (this.depth === 1 && text.includes(UNKNOWN))
          this.unknownWrites.push({ line, start: this.output.length, text });
        this.write(text);
      } else return node.kind;
    }
    return undefined;
  }

  private write(text: string): void {
    this.output += text;
    bounded(this.output.length);
  }

  private branch(block: Block, scope: Scope): 'break' | 'continue' | undefined {
    const line = this.at;
    const value = this.evaluate(block.pipeline, scope);
    const known = truthOf(value);
    const taken = known ?? this.environment.assume(line);
    if (known === false || (known && block.otherwise.length > 0)) this.skipped.push({ line, text: block.text });
    if (taken && block.kind === 'with') scope['.'] = { value };
    return this.run(taken ? block.body : block.otherwise, scope);
  }

  private itemsOf(value: Value, line: ChartLine): [Value, Value][] {
    if (isUnknown(value)) return this.environment.assume(line) ? [[UNKNOWN, UNKNOWN]] : [];
    if (Array.isArray(value)) return [...value.entries()];
    if (isObject(value)) return Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
    this.spend(numberOf(value));
    return Array.from({ length: numberOf(value) }, (_, i) => [i, i]);
  }

  private loop({ pipeline, body, otherwise, text }: Block, scope: Scope): 'break' | 'continue' | undefined {
    const line = this.at;
    const items = this.itemsOf(this.evaluate({ ...pipeline, variables: [] }, scope), line);
    if (items.length === 0) this.skipped.push({ line, text });
    for (const [key, value] of items) {
      const turn = Object.assign(inner(scope), { '.': { value } });
      for (const [i, name] of pipeline.variables.toReversed().entries()) turn[name] = { value: i ? key : value };
      if (this.run(body, turn) === 'break') break;
    }
    return items.length === 0 ? this.run(otherwise, scope) : undefined;
  }

  private evaluate({ variables, declares, commands }: Pipeline, scope: Scope): Value {
    let piped: Value[] = [];
    for (const [head, ...rest] of commands) piped = [head && this.command(head, rest, piped, scope)];
    const [value] = piped;
    for (const name of variables) {
      const declared = declares ? undefined : scope[name];
      if (declared) declared.value = value;
      else scope[name] = { value };
    }
    return value;
  }

  private command(head: Operand, operands: Operand[], piped: Value[], scope: Scope): Value {
    if (head.kind === 'literal') return head.value;
    if (head.kind === 'function' && (head.name === 'and' || head.name === 'or'))
      return this.shortCircuit(head.name === 'or', operands, piped, scope);
    const args = [...operands.map((operand) => this.command(operand, [], [], scope)), ...piped];
    if (head.kind === 'function') return this.call(head.name, args);
    const start = head.kind === 'group' ? this.evaluate(head.pipeline, scope) : scope[head.name]?.value;
    return head.fields.reduce<Value>((here, field, i) => {
      if (i > 0 && (here === undefined || here === null)) throw new RenderFailure(`nil pointer evaluating ${field}`);
      if (typeof here === 'boolean') throw new RenderFailure(`can't evaluate field ${field} in type bool`);
      const method = methodOf(here, field);
      return method ? method(...(i === head.fields.length - 1 ? args : [])) : entryOf(here, field);
    }, start);
  }

  /** An operand that settles the answer does so even after an unknown one. */
  private shortCircuit(stopsAt: boolean, operands: Operand[], piped: Value[], scope: Scope): Value {
    let unknown = false;
    let value: Value;
    for (const operand of [...operands, ...piped.map(() => undefined)]) {
      value = operand ? this.command(operand, [], [], scope) : piped[0];
      if (truthOf(value) === stopsAt) return value;
      unknown ||= truthOf(value) === undefined;
    }
    return unknown ? UNKNOWN : value;
  }

  private call(name: string, args: Value[]): Value {
    const lengthOf = (value: Value): number => (typeof value === 'string' || Array.isArray(value) ? value.length : 0);
    this.spend(args.reduce<number>((steps, arg) => steps + lengthOf(arg) / CHARACTERS_PER_STEP, 1));
    if (name === 'include') return this.include(args[0], args[1]);
    if (name === 'tpl') return this.tpl(args[0], args[1]);
    if (name === 'required') return this.required(args[1]);
    const call = name === 'lookup' ? this.environment.lookup : functionNamed(name);
    return call ? call(...args) : UNKNOWN;
  }
}
