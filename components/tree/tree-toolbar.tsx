'use client';

import { ChevronsDownUp, ChevronsUpDown } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { code } from '@/lib/base/prose';
import { FilterInput } from '../site/filter-input';
import { Button } from '../ui/button';
import { Prose } from '../ui/prose';
import { Empty, Notice } from '../ui/states';
import type { FoldingActions } from './use-folding';
import { useShortcuts } from './use-shortcuts';

interface TreeToolbarProps {
  search: string;
  onSearch: (search: string) => void;
  reset: FoldingActions['reset'];
  children?: ReactNode;
}

export function TreeToolbar({ search, onSearch, reset, children }: TreeToolbarProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useShortcuts({ f: () => input.current?.focus() });
  return (
    <div className="flex flex-wrap items-center gap-x-1 gap-y-2 border-b px-3 py-1.5">
      <FilterInput
        ref={input}
        label="Find a field"
        value={search}
        onChange={(text = '') => onSearch(text)}
        className="mr-1 max-w-72 flex-1 basis-28"
      />
      <Button variant="ghost" size="icon" aria-label="Expand all" title="Expand all" onClick={() => reset('expanded')}>
        <ChevronsUpDown />
      </Button>
      <Button
        variant="ghost"
        size="icon"
        aria-label="Collapse all"
        title="Collapse all"
        onClick={() => reset('collapsed')}
      >
        <ChevronsDownUp />
      </Button>
      {children}
    </div>
  );
}

export function NoMatch({ search, onClear }: { search: string; onClear: () => void }): ReactNode {
  return (
    <Empty title="No field matches" action={<Button onClick={onClear}>Clear the search</Button>}>
      <Prose text={`No name or path in this schema has ${code(search)} in it.`} />
    </Empty>
  );
}

export function MissingField({ path }: { path: string }): ReactNode {
  return (
    <div className="border-b p-3">
      <Notice>
        <Prose text={`There is no field ${code(path)} here. It may belong to another API version or release.`} />
      </Notice>
    </div>
  );
}
