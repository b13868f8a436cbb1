import type { ReactNode } from 'react';

// In UTC and one language, so that the server and the browser write the same.
const DAY = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeZone: 'UTC' });

export function Day({ iso, className }: { iso: string; className?: string }): ReactNode {
  return (
    <time dateTime={iso} className={className}>
      {DAY.format(new Date(iso))}
    </time>
  );
}
