import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useComparison } from '../context';

export const ITEM_CLASS =
  'flex size-full gap-2 rounded-md px-2 -outline-offset-2 hover:bg-subtle aria-[current]:bg-accent-soft';

/** Opens or closes a part of the navigator. The address keeps it, so Back finds it as it was left. */
export function FoldButton({
  fold,
  open,
  children,
  ...button
}: { fold: string; open: boolean } & ComponentProps<'button'>): ReactNode {
  const { params, update } = useComparison();
  const { toggle = [] } = params;
  const toggled = toggle.includes(fold) ? toggle.filter((other) => other !== fold) : [...toggle, fold];
  return (
    <button
      type="button"
      aria-expanded={open}
      onClick={() => update({ toggle: toggled }, { replace: true })}
      className={clsx(ITEM_CLASS, 'items-center gap-1.5! whitespace-nowrap text-xs')}
      {...button}
    >
      <ChevronRight className={clsx('-ml-0.5 size-3.5 text-muted', open && 'rotate-90')} />
      {children}
    </button>
  );
}
