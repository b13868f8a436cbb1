'use client';

import { Check, Copy, TriangleAlert } from 'lucide-react';
import { type ComponentProps, type ReactNode, useEffect, useState } from 'react';
import { Button } from './button';

interface CopyButtonProps extends Omit<ComponentProps<typeof Button>, 'children'> {
  /** A function, where the text is costly to make or its code is loaded on demand. */
  text: string | (() => string | Promise<string>);
  /** Shown beside the icon, or as the name of an icon-sized button. */
  label: string;
  icon?: ReactNode;
}

const OUTCOMES = {
  copied: { icon: <Check strokeWidth={3} />, message: 'Copied' },
  failed: { icon: <TriangleAlert className="text-caution" />, message: 'Not copied: it needs HTTPS and permission' },
};

export function CopyButton({ text, label, icon = <Copy />, ...props }: CopyButtonProps): ReactNode {
  const [outcome, setOutcome] = useState<keyof typeof OUTCOMES>();
  useEffect(() => {
    const timer = outcome && setTimeout(() => setOutcome(undefined), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy(): Promise<void> {
    try {
      // Safari allows copying only during the click, so the clipboard is handed a promise of the text.
      const content = Promise.resolve(typeof text === 'string' ? text : text());
      await navigator.clipboard.write([new ClipboardItem({ 'text/plain': content })]);
      setOutcome('copied');
    } catch {
      setOutcome('failed');
    }
  }

  const shown = outcome && OUTCOMES[outcome];
  const iconOnly = props.size?.endsWith('icon');
  return (
    <Button
      aria-label={label}
      title={shown?.message ?? (iconOnly ? label : undefined)}
      onClick={copy}
      {...props}
      // The word needs more room than the icon had.
      style={shown && iconOnly ? { width: 'auto', paddingInline: '0.375rem' } : undefined}
    >
      {shown?.icon ?? icon}
      {shown ? <span aria-hidden>{shown.message}</span> : !iconOnly && label}
      <span aria-live="polite" className="sr-only fixed top-0">
        {shown?.message}
      </span>
    </Button>
  );
}
