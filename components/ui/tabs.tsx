import clsx from 'clsx';
import type { ReactNode } from 'react';

/** A row of links that each show one view. Give each link `tabClass` and the current one `aria-current="page"`. */
export function Tabs({
  label,
  children,
  className,
}: {
  label: string;
  children: ReactNode;
  className?: string;
}): ReactNode {
  return (
    <nav
      aria-label={label}
      className={clsx('flex items-center gap-1 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]', className)}
    >
      {children}
    </nav>
  );
}

export const tabClass =
  'flex h-10 shrink-0 items-center gap-2 border-b-2 border-transparent px-2 text-muted -outline-offset-2 hover:border-line hover:text-fg sm:px-3 aria-[current=page]:border-accent aria-[current=page]:font-semibold aria-[current=page]:text-fg';

interface SegmentedProps<Value> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string }[];
  onChange: (value: Value) => void;
  className?: string;
}

/** A choice among a few options that are all in sight. */
export function Segmented<Value extends string>(props: SegmentedProps<Value>): ReactNode {
  return (
    <fieldset aria-label={props.label} className={clsx('flex h-8 shrink-0 rounded-md bg-inset', props.className)}>
      {props.options.map(({ value, label }) => (
        <button
          key={value}
          type="button"
          aria-pressed={value === props.value}
          onClick={() => props.onChange(value)}
          className="whitespace-nowrap rounded-md border border-transparent px-2.5 font-medium text-muted text-xs hover:text-fg aria-pressed:border-line aria-pressed:bg-canvas aria-pressed:text-fg"
        >
          {label}
        </button>
      ))}
    </fieldset>
  );
}
