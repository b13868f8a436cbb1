import { Box, Braces, FolderGit2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Prose } from '@/components/ui/prose';
import { SeverityMark } from '@/components/ui/severity';
import type { SearchHit } from '@/lib/history/backend';

const ICONS = { project: FolderGit2, kind: Box, field: Braces, change: Braces };

export function HitRow({ hit }: { hit: SearchHit }): ReactNode {
  const Icon = ICONS[hit.type];
  const isPath = hit.type === 'field' || hit.type === 'change';
  const owner = hit.type === 'project' ? [] : isPath ? [hit.project, hit.kind] : [hit.project];
  return (
    <>
      {hit.severity ? (
        <SeverityMark severity={hit.severity} className="mt-0.5" />
      ) : (
        <Icon className="mt-0.5 text-muted" />
      )}
      <div className="min-w-0 flex-1 space-y-0.5">
        <div className="flex flex-wrap items-center gap-x-2">
          <span className={isPath ? 'font-medium font-mono text-[13px] wrap-anywhere' : 'font-medium'}>
            {hit.title}
          </span>
          {hit.tag && (
            <Badge tone={hit.removed ? 'breaking' : 'accent'}>{hit.removed ? `removed in ${hit.tag}` : hit.tag}</Badge>
          )}
        </div>
        <p className="line-clamp-3 text-muted text-xs leading-5">
          {owner.map((name) => `${name} · `).join('')}
          <Prose text={hit.detail} />
        </p>
      </div>
    </>
  );
}
