import { appendStep, type FieldPath, ITEM, type PathStep, VALUE } from '../crd/path';
import { childOf, type Schema, valuesOf } from '../crd/schema';
import { type Keyword, sameKeyword, sameSchema } from './equal';

/** One place in two schemas. It states facts and gives no verdict. All is worked out on first use. */
export class AlignedNode {
  #children?: AlignedNode[];
  #edits?: Keyword[];
  #same?: boolean;
  #path?: FieldPath;
  #id?: string;

  constructor(
    readonly old: Schema | undefined,
    readonly next: Schema | undefined,
    readonly parent?: AlignedNode,
    readonly step?: PathStep,
  ) {}

  get path(): FieldPath {
    this.#path ??= this.parent && this.step !== undefined ? [...this.parent.path, this.step] : [];
    return this.#path;
  }

  /** The formatted path. */
  get id(): string {
    this.#id ??= this.parent && this.step !== undefined ? appendStep(this.parent.id, this.step) : '';
    return this.#id;
  }

  get wasRequired(): boolean {
    return typeof this.step === 'string' && (this.parent?.old?.required?.includes(this.step) ?? false);
  }

  get isRequired(): boolean {
    return typeof this.step === 'string' && (this.parent?.next?.required?.includes(this.step) ?? false);
  }

  /** Whether this node and all under it are the same on both sides. */
  get same(): boolean {
    this.#same ??= this.wasRequired === this.isRequired && (this.parent?.same || sameSchema(this.old, this.next));
    return this.#same;
  }

  /** The node's own keywords that differ. Its children, and which of them are required, are not among them. */
  get edits(): Keyword[] {
    const { old, next } = this;
    this.#edits ??= !old || !next || this.same ? [] : editsBetween(old, next);
    return this.#edits;
  }

  /** What happened to the node itself. A `same` node may still have changes under it. */
  get state(): 'added' | 'removed' | 'changed' | 'same' {
    if (!this.old) return 'added';
    if (!this.next) return 'removed';
    return this.edits.length || this.wasRequired !== this.isRequired ? 'changed' : 'same';
  }

  /** The fields of both sides by name, then list items, then map values. */
  get children(): AlignedNode[] {
    const { old, next } = this;
    this.#children ??= stepsUnder(old, next).map((step) => this.descend(step, childOf(old, step), childOf(next, step)));
    return this.#children;
  }

  /** A node one step down that pairs any two schemas, for a field that is matched other than by its name. */
  descend(step: PathStep, old: Schema | undefined, next: Schema | undefined): AlignedNode {
    return new AlignedNode(old, next, this, step);
  }
}

function describesChildren(keyword: Keyword, old: Schema, next: Schema): boolean {
  if (keyword === 'additionalProperties')
    return typeof old.additionalProperties !== 'boolean' && typeof next.additionalProperties !== 'boolean';
  return keyword === 'properties' || keyword === 'items' || keyword === 'required';
}

function editsBetween(old: Schema, next: Schema): Keyword[] {
  const edits: Keyword[] = [];
  let keyword: Keyword;
  for (keyword in old)
    if (!describesChildren(keyword, old, next) && !sameKeyword(keyword, old[keyword], next[keyword]))
      edits.push(keyword);
  for (keyword in next)
    if (!(keyword in old) && next[keyword] !== undefined && !describesChildren(keyword, old, next)) edits.push(keyword);
  return edits;
}

function stepsUnder(old: Schema | undefined, next: Schema | undefined): PathStep[] {
  const steps: PathStep[] = old?.properties ? [...old.properties.keys()] : [];
  for (const name of next?.properties?.keys() ?? []) if (!old?.properties?.has(name)) steps.push(name);
  // Generators write fields in order, and a call of `sort` costs more than this look.
  if (steps.some((step, i) => step < (steps[i - 1] ?? ''))) steps.sort();
  if (old?.items || next?.items) steps.push(ITEM);
  if (valuesOf(old) || valuesOf(next)) steps.push(VALUE);
  return steps;
}

/** Lines two schemas up as one tree, which the rules and the side-by-side view both read. */
export const align = (old: Schema | undefined, next: Schema | undefined): AlignedNode => new AlignedNode(old, next);
