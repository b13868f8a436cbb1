import { appendStep, type FieldPath, type PathStep } from '../crd/path';
import { childOf, childrenOf, type Schema, valuesOf } from '../crd/schema';
import { type Keyword, sameKeyword, sameSchema } from './equal';

/** One place in two schemas. It states facts and gives no verdict. Children are worked out on first use. */
export class AlignedNode {
  #children?: AlignedNode[];
  #edits?: Keyword[];
  #same?: boolean;

  constructor(
    readonly old: Schema | undefined,
    readonly next: Schema | undefined,
    readonly parent?: AlignedNode,
    readonly path: FieldPath = [],
    /** The formatted path. */
    readonly id: string = '',
  ) {}

  get step(): PathStep | undefined {
    return this.path.at(-1);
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
    this.#edits ??=
      !old || !next || this.same
        ? []
        : ([...new Set([...Object.keys(old), ...Object.keys(next)])] as Keyword[]).filter(
            (keyword) => !describesChildren(keyword, old, next) && !sameKeyword(keyword, old[keyword], next[keyword]),
          );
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
    this.#children ??= [...new Set([...childrenOf(this.old), ...childrenOf(this.next)].map(([step]) => step))]
      .sort(byStep)
      .map((step) => this.descend(step, childOf(this.old, step), childOf(this.next, step)));
    return this.#children;
  }

  /** A node one step down that pairs any two schemas, for a field that is matched other than by its name. */
  descend(step: PathStep, old: Schema | undefined, next: Schema | undefined): AlignedNode {
    return new AlignedNode(old, next, this, [...this.path, step], appendStep(this.id, step));
  }
}

function describesChildren(keyword: Keyword, old: Schema, next: Schema): boolean {
  if (keyword === 'additionalProperties')
    return [old, next].every((side) => valuesOf(side) || side.additionalProperties === undefined);
  return keyword === 'properties' || keyword === 'items' || keyword === 'required';
}

function byStep(a: PathStep, b: PathStep): number {
  if (typeof a === 'string' && typeof b === 'string') return a < b ? -1 : 1;
  const rank = (step: PathStep): number => (typeof step === 'string' ? 0 : step.each === 'item' ? 1 : 2);
  return rank(a) - rank(b);
}

/** Lines two schemas up as one tree, which the rules and the side-by-side view both read. */
export const align = (old: Schema | undefined, next: Schema | undefined): AlignedNode => new AlignedNode(old, next);
