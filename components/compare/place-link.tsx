import type { ReactNode } from 'react';
import type { CompareParams } from '@/lib/history/links';
import { Link, type LinkProps } from '../site/link';
import { useComparison } from './context';

/** A link to a place in this comparison. It lands there even when the address names that place already. */
export function PlaceLink({ to, ...link }: { to: CompareParams } & Omit<LinkProps, 'href' | 'onClick'>): ReactNode {
  const { hrefWith, onVisit } = useComparison();
  return <Link href={hrefWith(to)} onClick={onVisit} {...link} />;
}
