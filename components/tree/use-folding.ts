import { useMemo, useState } from 'react';
import { type Folding, type Row, revealing } from './rows';

export interface FoldingActions {
  /** Opens or closes a field, or shows what a fold hides. */
  toggle(row: Row): void;
  reset(base: Folding['base']): void;
}

const fresh = (base: Folding['base']): Folding => ({ base, toggled: new Map(), revealed: new Set() });

/** What is open in a tree. A newly selected field is brought into sight, and a new search starts afresh. */
export function useFolding(selected: string | undefined, search: string): [Folding, FoldingActions] {
  const showSelected = (from: Folding): Folding => (selected === undefined ? from : revealing(from, selected));
  const [folding, setFolding] = useState(() => showSelected(fresh('changes')));
  const [seen, setSeen] = useState({ selected, search });
  if (seen.selected !== selected || seen.search !== search) {
    setSeen({ selected, search });
    if (seen.search === search) setFolding(showSelected(folding));
    else setFolding(search ? fresh('changes') : showSelected(fresh('changes')));
  }
  const actions = useMemo<FoldingActions>(
    () => ({
      toggle: (row) =>
        setFolding((now) =>
          row.kind === 'fold'
            ? { ...now, revealed: new Set([...now.revealed, ...row.paths]) }
            : { ...now, toggled: new Map(now.toggled).set(row.key, !row.open) },
        ),
      reset: (base) => setFolding(fresh(base)),
    }),
    [],
  );
  return [folding, actions];
}
