import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { type ReactNode, useCallback, useEffect, useEffectEvent, useRef } from 'react';
import { moveFocus } from '../../ui/arrow-focus';

export interface ListItem {
  key: string;
  /** In pixels. Fixed heights let the server lay the first items out. */
  height: number;
}

interface WindowedListProps<Item> {
  label: string;
  items: readonly Item[];
  /** The index of the item to keep in sight, or -1. */
  current: number;
  /** The index of the list's one tab stop, where there is no current item. Arrows reach the others. */
  first?: number;
  /** False while the items are only those that came with the page. */
  complete: boolean;
  className?: string;
  children: (item: Item, tabIndex: 0 | -1) => ReactNode;
}

/** The height that is drawn before the browser has measured the real one. */
const FIRST_SCREEN = { width: 0, height: 600 };

/** A list of any length, of which only the items in sight are in the document. */
export function WindowedList<Item extends ListItem>(props: WindowedListProps<Item>): ReactNode {
  const { items, current, complete, first = 0 } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const stop = current < 0 ? first : current;
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => items[index]?.height ?? 0,
    getItemKey: useCallback((index: number) => items[index]?.key ?? index, [items]),
    rangeExtractor: useCallback(
      (range: Parameters<typeof defaultRangeExtractor>[0]) =>
        [...new Set([...defaultRangeExtractor(range), stop])].filter((index) => items[index]).sort((a, b) => a - b),
      [stop, items],
    ),
    initialRect: FIRST_SCREEN,
    overscan: 5,
    useFlushSync: false,
  });

  const follow = useEffectEvent(() => current >= 0 && virtualizer.scrollToIndex(current));
  const currentKey = items[current]?.key;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a fold that opens above the item must not scroll the list
  useEffect(() => void follow(), [currentKey, complete]);

  return (
    <div ref={scroller} className={clsx('scroll-hint overflow-y-auto', props.className)}>
      <ul
        aria-label={props.label}
        onKeyDown={moveFocus}
        className="relative"
        style={{ height: virtualizer.getTotalSize() }}
      >
        {virtualizer.getVirtualItems().map(({ index, key, start, size }) => (
          <li
            key={key}
            aria-setsize={items.length}
            aria-posinset={index + 1}
            className="absolute inset-x-0"
            style={{ top: start, height: size }}
          >
            {props.children(items[index] as Item, index === stop ? 0 : -1)}
          </li>
        ))}
      </ul>
    </div>
  );
}
