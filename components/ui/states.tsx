import clsx from 'clsx';
import { CircleAlert, Inbox, Info, LoaderCircle, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button';
import { Prose } from './prose';

interface EmptyProps {
  title: string;
  icon?: ReactNode;
  /** What is going on, and what to do next. */
  children?: ReactNode;
  action?: ReactNode;
}

export function Empty({ title, icon = <Inbox />, children, action }: EmptyProps): ReactNode {
  return (
    <div className="flex flex-col items-center gap-2 px-4 py-12 text-center">
      <span className="text-muted [&>svg]:size-6">{icon}</span>
      <p className="font-semibold text-base">{title}</p>
      {children && <div className="max-w-xl text-muted wrap-anywhere">{children}</div>}
      {action && <div className="mt-2 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}

export function Loading({ children }: { children: ReactNode }): ReactNode {
  return (
    <p role="status" className="flex items-center justify-center gap-2 px-4 py-12 text-muted">
      <LoaderCircle className="motion-safe:animate-spin" />
      {children}
    </p>
  );
}

export function Failed({ title, error, retry }: { title: string; error: Error; retry?: () => void }): ReactNode {
  return (
    <div role="alert">
      <Empty
        title={title}
        icon={<CircleAlert className="text-breaking" />}
        action={retry && <Button onClick={() => retry()}>Try again</Button>}
      >
        <Prose text={error.message} />
      </Empty>
    </div>
  );
}

const NOTICES = {
  info: { icon: <Info className="mt-0.5 text-accent" />, look: 'border-accent/25 bg-accent-soft' },
  caution: { icon: <TriangleAlert className="mt-0.5 text-caution" />, look: 'border-caution/30 bg-caution-soft' },
  breaking: { icon: <CircleAlert className="mt-0.5 text-breaking" />, look: 'border-breaking/30 bg-breaking-soft' },
};

export function Notice({ tone = 'info', children }: { tone?: keyof typeof NOTICES; children: ReactNode }): ReactNode {
  return (
    <div className={clsx('flex gap-2 rounded-md border px-3 py-2', NOTICES[tone].look)}>
      {NOTICES[tone].icon}
      <div className="min-w-0 flex-1 wrap-anywhere">{children}</div>
    </div>
  );
}
