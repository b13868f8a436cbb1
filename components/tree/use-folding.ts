import { useEffect, useMemo, useState } from 'react';
import { type Folding, freshFolding, type Row, revealing } from '@/lib/formats/page/rows';

export interface FoldingActions {
  /** Opens or closes a field, or shows what a fold hides. */
  toggle(row: Row): void;
  reset(base: Folding['base']): void;
}

interface FoldingOptions {
  /** Names a tree that is to stay as the reader left it, when they come back to it. */
  id?: string;
  /** The fields to bring into sight: the selected one, and where it moved. */
  shown: string[];
  search: string;
  /** When it changes, `shown` is brought into sight again. */
  visit?: number;
}

const leftAs = new Map<string | undefined, Folding>();

/** What is open in a tree. A newly selected field is brought into sight, and a new search starts afresh. */
export function useFolding({ id, shown, search, visit }: FoldingOptions): [Folding, FoldingActions] {
  const [folding, setFolding] = useState(() => revealing((!search && leftAs.get(id)) || freshFolding(), ...shown));
  const target = JSON.stringify([shown, visit]);
  const [seen, setSeen] = useState({ target, search });
  if (seen.target !== target || seen.search !== search) {
    setSeen({ target, search });
    if (seen.search === search) setFolding(revealing(folding, ...shown));
    else setFolding(search ? freshFolding() : revealing(freshFolding(), ...shown));
  }
  useEffect(() => {
    if (id && !search) leftAs.set(id, folding);
  }, [id, search, folding]);
  const actions = useMemo<FoldingActions>(
    () => ({
      toggle: (row) =>
        setFolding((now) =>
          row.kind === 'fold'
            ? { ...now, revealed: new Set([...now.revealed, ...row.paths]) }
            : { ...now, toggled: new Map(now.toggled).set(row.key, !row.open) },
        ),
      reset: (base) => setFolding(freshFolding(base)),
    }),
    [],
  );
  return [folding, actions];
}
