import { Fragment, type ReactNode, useState } from 'react';
import { Button } from '../ui/button';

interface LongListProps<T> {
  items: readonly T[];
  /** How many are drawn until the reader asks for all. */
  first: number;
  children: (item: T) => ReactNode;
}

/** The items of a list that can be too long to draw on each keystroke. Each child is an `li`. */
export function LongList<T>({ items, first, children }: LongListProps<T>): ReactNode {
  const [all, setAll] = useState(false);
  const shown = all ? items : items.slice(0, first);
  return (
    <>
      {Array.from(shown.entries(), ([index, item]) => (
        <Fragment key={index}>{children(item)}</Fragment>
      ))}
      {shown.length < items.length && (
        <li className="p-2">
          <Button size="small" onClick={() => setAll(true)}>
            Show all {items.length}
          </Button>
        </li>
      )}
    </>
  );
}
