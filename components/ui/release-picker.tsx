'use client';

import { Content, Portal, Root, Trigger } from '@radix-ui/react-popover';
import clsx from 'clsx';
import { Command } from 'cmdk';
import { Check, ChevronDown, Tag } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Release } from '@/lib/history/types';
import { Badge } from './badge';
import { Button } from './button';
import { SeverityCounts } from './severity';

type Choice = Pick<Release, 'tag' | 'date' | 'prerelease' | 'summary' | 'gap'>;

interface ReleasePickerProps {
  /** Such as "From". */
  label: string;
  /** Lowest first. */
  releases: readonly Choice[];
  value: string | undefined;
  onChange: (tag: string) => void;
}

function ReleaseOption({ release, chosen }: { release: Choice; chosen: boolean }): ReactNode {
  return (
    <>
      <Check className={clsx(!chosen && 'invisible')} />
      <span className="truncate font-mono text-xs">{release.tag}</span>
      {release.prerelease && <Badge>pre</Badge>}
      {release.gap && <Badge>gap</Badge>}
      <SeverityCounts summary={release.summary} limit={1} className="ml-auto" />
      <span className="shrink-0 text-muted text-xs tabular-nums">{release.date.slice(0, 10)}</span>
    </>
  );
}

export function ReleasePicker({ label, releases, value, onChange }: ReleasePickerProps): ReactNode {
  const [open, setOpen] = useState(false);
  const choose = (tag: string): void => {
    setOpen(false);
    onChange(tag);
  };
  return (
    <Root open={open} onOpenChange={setOpen}>
      <Trigger asChild>
        <Button className="min-w-0 shrink! max-sm:px-2">
          <Tag className="text-muted max-sm:hidden" />
          <span className="font-normal text-muted max-sm:sr-only">{label}</span>{' '}
          <span className="truncate font-mono text-xs">{value ?? 'Choose a release'}</span>
          <ChevronDown className="text-muted" />
        </Button>
      </Trigger>
      <Portal>
        <Content
          aria-label={`${label} release`}
          align="start"
          sideOffset={4}
          collisionPadding={16}
          className="card z-50 w-[min(24rem,calc(100vw-2rem))] overflow-hidden shadow-xl"
        >
          <Command
            label="Find a release"
            defaultValue={value}
            filter={(tag, search) => Number(tag.toLowerCase().includes(search.trim().toLowerCase()))}
          >
            <Command.Input placeholder="Find a release" className="h-10 w-full border-b px-3 outline-none" />
            <Command.List label="Releases" className="max-h-80 overflow-auto p-1">
              <Command.Empty className="p-4 text-center text-muted">No release has that in its tag.</Command.Empty>
              {releases.toReversed().map((release) => (
                <Command.Item
                  key={release.tag}
                  value={release.tag}
                  onSelect={() => choose(release.tag)}
                  className="flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 data-[selected=true]:bg-inset"
                >
                  <ReleaseOption release={release} chosen={release.tag === value} />
                </Command.Item>
              ))}
            </Command.List>
          </Command>
        </Content>
      </Portal>
    </Root>
  );
}
