import { Anchor, Content, Portal, Root } from '@radix-ui/react-popover';
import clsx from 'clsx';
import { Command } from 'cmdk';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { absenceOf } from '@/lib/history/tags';
import type { Release } from '@/lib/history/types';
import { Badge } from './badge';
import { SeverityCounts } from './severity';

export type Choice = Pick<Release, 'tag' | 'date' | 'prerelease' | 'headline' | 'deleted' | 'leftSeries' | 'gap'>;

interface ReleaseMenuProps {
  label: string;
  releases: readonly Choice[];
  value: string | undefined;
  button: HTMLElement;
  onChoose: (tag: string) => void;
  onClose: () => void;
}

function ReleaseOption({ release, chosen }: { release: Choice; chosen: boolean }): ReactNode {
  return (
    <>
      <Check className={clsx(!chosen && 'invisible')} />
      <span className="truncate font-mono text-xs">{release.tag}</span>
      {release.prerelease && <Badge>pre</Badge>}
      {release.deleted && <Badge>{absenceOf(release)}</Badge>}
      {release.gap && <Badge>gap</Badge>}
      <SeverityCounts summary={release.headline.counts} limit={1} className="ml-auto" />
      <span className="shrink-0 text-muted text-xs tabular-nums">{release.date.slice(0, 10)}</span>
    </>
  );
}

export default function ReleaseMenu({
  label,
  releases,
  value,
  button,
  onChoose,
  onClose,
}: ReleaseMenuProps): ReactNode {
  return (
    <Root open onOpenChange={onClose}>
      <Anchor virtualRef={{ current: button }} />
      <Portal>
        <Content
          aria-label={`${label} release`}
          align="start"
          sideOffset={4}
          collisionPadding={16}
          // The button closes the menu by itself, and would else open it again.
          onInteractOutside={(event) => button.contains(event.target as Node) && event.preventDefault()}
          onCloseAutoFocus={() => document.activeElement === document.body && button.focus()}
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
                  onSelect={() => onChoose(release.tag)}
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
