import clsx from 'clsx';
import { Search } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

const FIELD = 'h-8 min-w-0 rounded-md border bg-canvas px-2.5 text-sm';

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return <input spellCheck={false} autoComplete="off" className={clsx(FIELD, className)} {...props} />;
}

export function Select({ className, ...props }: ComponentProps<'select'>): ReactNode {
  return <select className={clsx(FIELD, className)} {...props} />;
}

export function SearchInput({ label, className, ...props }: { label: string } & ComponentProps<'input'>): ReactNode {
  return (
    <span className={clsx('relative flex', className)}>
      <Search className="pointer-events-none absolute top-2 left-2.5 text-muted" />
      <Input type="search" aria-label={label} placeholder={label} className="w-full pl-8" {...props} />
    </span>
  );
}
