'use client';

import type { ComponentProps, MouseEvent, ReactNode } from 'react';
import { useSite } from './context';

export interface LinkProps extends ComponentProps<'a'> {
  /** A path made by `links`. */
  href: string;
  replace?: boolean;
}

const asksForAnotherTab = (event: MouseEvent): boolean =>
  event.button !== 0 || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;

/** A link within the site. It prefetches nothing, since a timeline has thousands. */
export function Link({ href, replace, onClick, ...anchor }: LinkProps): ReactNode {
  const site = useSite();
  function follow(event: MouseEvent<HTMLAnchorElement>): void {
    onClick?.(event);
    if (event.defaultPrevented || anchor.target || asksForAnotherTab(event)) return;
    event.preventDefault();
    site.navigate(href, { replace });
  }
  return <a {...anchor} href={site.resolve(href)} onClick={follow} />;
}
