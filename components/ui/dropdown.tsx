import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useRef } from 'react';
import { moveFocus } from './arrow-focus';
import { buttonClass } from './button';

interface DropdownProps {
  label: ReactNode;
  /** For the panel: its width, and the edge that it keeps to. On a phone it spans the nearest positioned ancestor. */
  className?: string;
  children: ReactNode;
}

/** A small button that opens a panel of links or text. It needs no script of its own, so it is never late. */
export function Dropdown({ label, className, children }: DropdownProps): ReactNode {
  const details = useRef<HTMLDetailsElement>(null);
  const close = (): void => details.current?.removeAttribute('open');
  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    moveFocus(event);
    if (event.key !== 'Escape') return;
    close();
    details.current?.querySelector('summary')?.focus();
  }
  return (
    <details
      ref={details}
      tabIndex={-1}
      onKeyDown={onKeyDown}
      onBlur={(event) => event.currentTarget.contains(event.relatedTarget) || close()}
      onClick={(event) => (event.target as Element).closest('a') && close()}
      className="shrink-0 outline-none sm:relative"
    >
      <summary className={clsx(buttonClass({ variant: 'ghost', size: 'small' }), 'list-none')}>
        {label}
        <ChevronDown className="size-3.5" />
      </summary>
      <div className={clsx('card absolute z-30 mt-1 max-h-96 overflow-y-auto shadow-xl max-sm:inset-x-0', className)}>
        {children}
      </div>
    </details>
  );
}
