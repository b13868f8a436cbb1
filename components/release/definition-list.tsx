'use client';

import type { ReactNode } from 'react';
import { Link } from '@/components/site/link';
import type { PageParams } from '@/components/site/params';
import { Select } from '@/components/ui/input';
import type { ReleaseParams } from '@/lib/history/links';
import type { Release } from '@/lib/history/types';

interface ListProps {
  definitions: Release['definitions'];
  current: string | undefined;
  page: PageParams<ReleaseParams>;
}

const chosen = (crd: string): ReleaseParams => ({ crd, version: undefined, path: undefined, q: undefined });

/** A release's kinds by API group: a list beside the schema, or a menu on a narrow screen. */
export function DefinitionList({ definitions, current, page }: ListProps): ReactNode {
  const groups = [...new Set(definitions.map(({ group }) => group))]
    .sort()
    .map((group) => ({ group, members: definitions.filter((definition) => definition.group === group) }));
  return (
    <>
      <Select
        aria-label="Definition"
        value={current ?? ''}
        onChange={(event) => page.update(chosen(event.target.value))}
        className="w-full lg:hidden"
      >
        {!current && <option value="">Choose a definition</option>}
        {groups.map(({ group, members }) => (
          <optgroup key={group} label={group}>
            {members.map(({ name, kind }) => (
              <option key={name} value={name}>
                {kind}
              </option>
            ))}
          </optgroup>
        ))}
      </Select>
      <nav
        aria-label="Definitions"
        className="sticky top-4 max-h-[calc(100vh-2rem)] space-y-3 overflow-auto max-lg:hidden"
      >
        {groups.map(({ group, members }) => (
          <div key={group}>
            <p className="truncate px-2 py-1 text-muted text-xs" title={group}>
              {group}
            </p>
            {members.map(({ name, kind }) => (
              <Link
                key={name}
                href={page.hrefWith(chosen(name))}
                title={name}
                aria-current={name === current || undefined}
                className="block truncate rounded-md px-2 py-1.5 -outline-offset-2 hover:bg-subtle aria-[current]:bg-inset aria-[current]:font-semibold"
              >
                {kind}
              </Link>
            ))}
          </div>
        ))}
      </nav>
    </>
  );
}
