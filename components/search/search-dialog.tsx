'use client';

import { Content, Overlay, Portal, Root, Title } from '@radix-ui/react-dialog';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Command } from 'cmdk';
import { LoaderCircle, Search } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useState } from 'react';
import { useLocation, useSite } from '@/components/site/context';
import { read } from '@/components/site/queries';
import { useSettled } from '@/components/site/use-settled';
import { Empty, Failed } from '@/components/ui/states';
import type { SearchHit } from '@/lib/history/backend';
import { matchRoute } from '@/lib/history/links';
import { condenseError } from '@/lib/history/server-error';
import { HitRow } from './hit-row';

const TYPING_PAUSE_MS = 150;
/** Short enough for an address, however many of its characters need escaping. */
const SENT_LENGTH = 1500;

function Help(): ReactNode {
  return (
    <div className="space-y-2 p-4 text-muted">
      <p>Find a project, a kind or a field, even one that was removed long ago.</p>
      <p>
        Or paste an error from the API server, such as <code className="code-span">unknown field "spec.size"</code>, to
        find the release that caused it.
      </p>
    </div>
  );
}

const keyOf = (hit: SearchHit): string => `${hit.href} ${hit.detail}`;

export function SearchDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { backend, navigate } = useSite();
  const route = matchRoute(useLocation().pathname);
  const [text, setText] = useState('');
  const [highlighted, setHighlighted] = useState('');
  const [opensFirst, setOpensFirst] = useState(false);
  const typed = useMemo(() => condenseError(text.trim(), SENT_LENGTH), [text]);
  const query = useSettled(typed, TYPING_PAUSE_MS);
  const result = useQuery({
    ...read(backend, 'search', query, route && 'project' in route ? route.project : undefined),
    enabled: query !== '',
    placeholderData: keepPreviousData,
  });
  const hits = (query && result.data) || [];
  const values = hits.map(keyOf);
  const outdated = query !== typed || result.isPlaceholderData || result.isLoading;
  const busy = result.isFetching || outdated;

  function open(hit: SearchHit): void {
    onClose();
    navigate(hit.href);
  }

  /** The hits on show still answer the text before, so Enter waits for the new ones. */
  function holdEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || !outdated) return;
    event.preventDefault();
    setOpensFirst(true);
  }

  useEffect(() => {
    if (!opensFirst || outdated) return;
    setOpensFirst(false);
    if (hits[0]) open(hits[0]);
  });

  return (
    <Root open onOpenChange={onClose}>
      <Portal>
        <Overlay className="fixed inset-0 z-40 bg-scrim" />
        <Content
          aria-describedby={undefined}
          className="card fixed inset-x-3 top-3 z-50 mx-auto max-w-2xl overflow-hidden shadow-xl sm:top-[10vh]"
        >
          <Title className="sr-only">Search</Title>
          <Command
            label="Search"
            shouldFilter={false}
            vimBindings={false}
            value={values.includes(highlighted) ? highlighted : (values[0] ?? '')}
            onValueChange={setHighlighted}
            onKeyDown={holdEnter}
          >
            <div className="flex items-center gap-3 border-b px-4 text-muted">
              {busy ? <LoaderCircle className="motion-safe:animate-spin" /> : <Search />}
              <Command.Input
                value={text}
                onValueChange={(value) => {
                  setText(value);
                  setOpensFirst(false);
                }}
                placeholder="A project, kind or field, or an error"
                className="h-12 min-w-0 flex-1 text-base text-fg outline-none"
              />
            </div>
            <Command.List label="Results" className="max-h-[65vh] scroll-py-1.5 overflow-auto has-[[cmdk-item]]:p-1.5">
              {hits.map((hit) => (
                <Command.Item
                  key={keyOf(hit)}
                  value={keyOf(hit)}
                  onSelect={() => open(hit)}
                  className="flex cursor-pointer gap-3 rounded-md px-2.5 py-2 data-[selected=true]:bg-inset"
                >
                  <HitRow hit={hit} />
                </Command.Item>
              ))}
            </Command.List>
            {!query && <Help />}
            {result.error && <Failed title="The search failed" error={result.error} retry={result.refetch} />}
            <div role="status">
              {query && !busy && result.data?.length === 0 && (
                <Empty title="Nothing found" icon={<Search />}>
                  No release of any project here has it. For an error, its kind must be one that a project here defines.
                  For a field, try the last part of its path alone.
                </Empty>
              )}
            </div>
          </Command>
        </Content>
      </Portal>
    </Root>
  );
}
