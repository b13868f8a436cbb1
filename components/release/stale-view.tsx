import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Empty } from '@/components/ui/states';
import type { ReleaseDetail } from '@/lib/history/backend';
import type { StaleExample } from '@/lib/report/types';
import { FileList } from './sources-view';

export function StaleView({ detail, examples }: { detail: ReleaseDetail; examples: StaleExample[] }): ReactNode {
  const { tag } = detail.release;
  if (!examples.length)
    return (
      <div className="card">
        <Empty title="No stale examples" icon={<CircleCheck className="text-safe" />}>
          The repository has no sample manifest at {tag} that its own CRDs reject or prune.
        </Empty>
      </div>
    );
  const entries = examples.map(({ file, line, kind, name, verdict, message }) => ({
    file,
    line,
    id: `${kind} ${name}`,
    note: (
      <>
        <p className="mb-1 flex flex-wrap items-center gap-x-2 font-medium">
          <Badge tone="breaking">{verdict}</Badge>
          {kind} <span className="font-normal text-muted">{name}</span>
        </p>
        <p className="font-mono text-xs">{message}</p>
      </>
    ),
  }));
  return (
    <div className="space-y-3">
      <p className="text-muted">
        The repository's own CRDs at {tag} reject these sample manifests, or silently drop fields from them. Whoever
        copies one gets the same.
      </p>
      <FileList title="Stale examples" detail={detail} entries={entries} />
    </div>
  );
}
