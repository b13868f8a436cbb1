'use client';

import { ChevronDown, Tag } from 'lucide-react';
import { lazy, type ReactNode, useState } from 'react';
import { Button } from './button';
import { Deferred } from './deferred';
import type { Choice } from './release-menu';

const loadMenu = (): Promise<typeof import('./release-menu')> => import('./release-menu');
const ReleaseMenu = lazy(loadMenu);

interface ReleasePickerProps {
  /** Such as "From". */
  label: string;
  /** Lowest first. */
  releases: readonly Choice[];
  value: string | undefined;
  onChange: (tag: string) => void;
}

/** A button that opens a searchable list of releases. The list's code is fetched on first use. */
export function ReleasePicker({ onChange, ...props }: ReleasePickerProps): ReactNode {
  const [openAt, setOpenAt] = useState<HTMLElement>();
  const close = (): void => setOpenAt(undefined);
  const choose = (tag: string): void => {
    close();
    onChange(tag);
  };
  return (
    <>
      <Button
        aria-haspopup="dialog"
        aria-expanded={Boolean(openAt)}
        // A failure shows when the menu is opened.
        onPointerEnter={() => loadMenu().catch(() => undefined)}
        onClick={(event) => setOpenAt(openAt ? undefined : event.currentTarget)}
        className="min-w-0 shrink! max-sm:px-2"
      >
        <Tag className="text-muted max-sm:hidden" />
        <span className="font-normal text-muted max-sm:sr-only">{props.label}</span>{' '}
        <span className="truncate font-mono text-[0.8125rem]">{props.value ?? 'Choose a release'}</span>
        <ChevronDown className="text-muted" />
      </Button>
      {openAt && (
        <Deferred what="the list of releases" floating>
          <ReleaseMenu {...props} button={openAt} onChoose={choose} onClose={close} />
        </Deferred>
      )}
    </>
  );
}
