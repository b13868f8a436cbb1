import { Link } from 'lucide-react';
import type { ReactNode } from 'react';
import { CopyButton } from '../ui/copy-button';

/** Copies a row's link. Only the active row's button is a tab stop, so Tab leaves a tree of any length at once. */
export function RowLink({ path, link, active }: { path: string; link: () => string; active: boolean }): ReactNode {
  return (
    <CopyButton
      variant="ghost"
      size="small-icon"
      label={`Copy link to ${path || 'the root'}`}
      icon={<Link className="size-3.5" />}
      text={link}
      tabIndex={active ? 0 : -1}
      className="pointer-fine:opacity-0 focus:opacity-100 group-hover/row:opacity-100 group-aria-selected/row:opacity-100"
    />
  );
}
