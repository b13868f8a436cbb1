'use client';

import type { ReactNode } from 'react';
import { FilterInput } from '@/components/site/filter-input';
import type { PageParams } from '@/components/site/params';
import { Select } from '@/components/ui/input';
import type { TimelineParams } from '@/lib/history/links';
import type { TimelineWindow, TrackFilter } from '@/lib/history/timeline';

/** With fewer definitions, all are in sight at once. */
const WORTH_FILTERING = 12;

export function TrackFilters({
  timeline: { groups },
  page,
}: {
  timeline: TimelineWindow;
  page: PageParams<TimelineParams>;
}): ReactNode {
  const { q, group, breaking } = page.params;
  const total = groups.reduce((sum, { definitions }) => sum + definitions, 0);
  if (total < WORTH_FILTERING && !q && !group && !breaking) return null;
  const filter = (patch: TrackFilter): void => page.update({ ...patch, page: undefined }, { replace: true });
  return (
    <search className="flex flex-wrap items-center gap-x-3 gap-y-2 border-b px-3 py-2">
      <FilterInput
        label="Filter definitions"
        value={q}
        onChange={(text) => filter({ q: text })}
        className="w-full sm:w-64"
      />
      {groups.length > 1 && (
        <Select
          aria-label="API group"
          value={group ?? ''}
          onChange={({ target }) => filter({ group: target.value || undefined })}
          className="max-w-full sm:max-w-80"
        >
          <option value="">All {groups.length} API groups</option>
          {groups.map(({ name, definitions }) => (
            <option key={name} value={name}>{`${name} (${definitions})`}</option>
          ))}
        </Select>
      )}
      <label className="flex h-6 cursor-pointer items-center gap-1.5 text-xs">
        <input
          type="checkbox"
          checked={breaking ?? false}
          onChange={() => filter({ breaking: !breaking || undefined })}
          className="accent-primary"
        />
        Only those that broke
      </label>
    </search>
  );
}
