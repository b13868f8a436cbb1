import clsx from 'clsx';
import type { ReactNode } from 'react';

const SIDES = [
  { title: 'Before', own: '-', other: '+', tint: 'bg-breaking-soft' },
  { title: 'After', own: '+', other: '-', tint: 'bg-safe-soft' },
] as const;

interface BeforeAndAfterProps {
  /** It has one of ` `, `-` and `+` before each line. */
  diff: string;
  /** Set where the value goes to another kind, so that the two sides share no line. */
  kinds?: readonly string[];
}

/** A manifest on both sides of the edit that a finding asks for. */
export function BeforeAndAfter({ diff, kinds }: BeforeAndAfterProps): ReactNode {
  return (
    <div className="grid overflow-hidden rounded-md border bg-subtle max-md:divide-y md:grid-cols-2 md:divide-x">
      {SIDES.map(({ title, own, other, tint }, side) => (
        <figure key={title} aria-label={`Your manifest ${title.toLowerCase()}`} className="relative min-w-0">
          <figcaption className="absolute top-1.5 right-2.5 text-muted text-xs leading-5">
            {kinds ? `${title}, in ${kinds[side]}` : title}
          </figcaption>
          <pre className="whitespace-pre-wrap py-1.5 font-mono text-xs leading-5 wrap-anywhere">
            {Array.from(diff.split('\n').entries(), ([index, line]) =>
              line[0] === other || (kinds && line[0] !== own) ? null : (
                <span key={index} className={clsx('block pr-14 pl-2.5', line[0] === own && tint)}>
                  {line.slice(1)}
                </span>
              ),
            )}
          </pre>
        </figure>
      ))}
    </div>
  );
}
