import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { buttonClass } from '../ui/button';
import { Link } from './link';

interface PagerProps {
  /** Such as "definitions". */
  what: string;
  /** From 1. */
  page: number;
  perPage: number;
  total: number;
  hrefOf(page: number | undefined): string;
}

/** Says which part of a long list is shown, and leads to the others. */
export function Pager({ what, page, perPage, total, hrefOf }: PagerProps): ReactNode {
  if (total <= perPage) return null;
  const [first, last, all] = [(page - 1) * perPage + 1, Math.min(page * perPage, total), total].map((count) =>
    count.toLocaleString('en'),
  );
  return (
    <nav aria-label={`Pages of ${what}`} className="flex items-center gap-2 border-t px-3 py-2">
      <span role="status" className="mr-auto text-muted text-xs tabular-nums">
        {`${first} to ${last} of ${all} ${what}`}
      </span>
      {page > 1 && (
        <Link href={hrefOf(page > 2 ? page - 1 : undefined)} className={buttonClass({ size: 'small' })}>
          <ChevronLeft />
          Previous
        </Link>
      )}
      {page * perPage < total && (
        <Link href={hrefOf(page + 1)} className={buttonClass({ size: 'small' })}>
          Next
          <ChevronRight />
        </Link>
      )}
    </nav>
  );
}
