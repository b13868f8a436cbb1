import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import type { FieldLine } from '@/lib/formats/page/lines';
import type { Constraint, Part, Side } from '@/lib/formats/page/parts';

/** Deep fields stop moving right, so that they keep room on a narrow screen. */
export const indentOf = (depth: number): CSSProperties => ({
  paddingLeft: `min(calc(0.375rem + ${depth} * var(--indent)), 40%)`,
});

const onSide = (parts: Part[], side: Side | undefined): Part[] =>
  parts.filter((part) => !side || !part.only || part.only === side);

interface PartsProps {
  parts: Part[];
  /** Undefined shows both sides in one line. */
  side?: Side;
  className?: string;
}

export function Parts({ parts, side, className }: PartsProps): ReactNode {
  return Array.from(onSide(parts, side).entries(), ([index, { text, only }]) => {
    const Tag = only === 'old' ? 'del' : only === 'next' ? 'ins' : 'span';
    const edit = only === 'old' ? ['bg-deleted', side && 'no-underline'] : 'bg-inserted no-underline';
    return (
      <Tag key={index} className={clsx(className, only && ['rounded-xs box-decoration-clone px-0.5 text-fg', edit])}>
        {text}
      </Tag>
    );
  });
}

export function Constraints({ constraints, side }: { constraints: Constraint[]; side?: Side }): ReactNode {
  return constraints
    .filter(({ parts }) => onSide(parts, side).length > 0)
    .map(({ label, parts }) => (
      <div key={label} className="flex gap-2 font-mono">
        <span className="shrink-0 text-muted">{label}</span>
        <span className="flex min-w-0 flex-wrap gap-x-2.5 gap-y-0.5 text-fg">
          <Parts parts={parts} side={side} className={clsx(label === 'rule' && 'w-full')} />
        </span>
      </div>
    ));
}

interface FieldCellProps {
  line: FieldLine;
  name: string;
  side?: Side;
  /** A mark in the gutter. */
  sign?: ReactNode;
  /** Small facts after the type. */
  digest?: string;
  /** Keeps to the right end of the line. */
  end?: ReactNode;
  /** Lines under the name. */
  children?: ReactNode;
  className?: string;
}

/** One field on one side, or on both at once. */
export function FieldCell({ line, name, side, sign, digest, end, children, className }: FieldCellProps): ReactNode {
  const { open, depth } = line;
  return (
    <div style={indentOf(depth)} className={clsx('relative min-w-0 cursor-pointer pr-1.5', className)}>
      {sign && <span className="absolute top-1 left-1.5 font-mono font-semibold">{sign}</span>}
      <div className="flex min-h-7 items-start gap-2">
        <span
          data-toggle={open}
          className="-mr-1.5 flex h-7 w-5.5 shrink-0 items-center justify-center text-muted hover:text-fg"
        >
          {open !== undefined && <ChevronRight className={clsx('size-3.5', open && 'rotate-90')} />}
        </span>
        <span className="flex min-w-0 flex-1 items-baseline gap-x-2 py-1 font-mono text-muted text-xs leading-5 max-md:flex-wrap">
          <span className="max-w-full shrink-0 font-medium text-[0.8125rem] text-fg wrap-anywhere">{name}</span>
          <Parts parts={line.type} side={side} className="shrink-0" />
          <Parts parts={line.required} side={side} className="shrink-0 font-sans font-semibold" />
          {digest && <span className="truncate font-sans max-md:hidden">{digest}</span>}
        </span>
        {end && <span className="flex h-7 shrink-0 items-center gap-2">{end}</span>}
      </div>
      <div className="space-y-0.5 pb-1.5 pl-6 text-muted text-xs leading-5 wrap-anywhere empty:hidden">{children}</div>
    </div>
  );
}
