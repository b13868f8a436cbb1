'use client';

import { useQueryClient } from '@tanstack/react-query';
import { RefreshCw, Rss, Share2, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useSite } from '@/components/site/context';
import { Button, buttonClass } from '@/components/ui/button';
import { CodeBlock } from '@/components/ui/code-block';
import { CopyButton } from '@/components/ui/copy-button';
import { Dialog } from '@/components/ui/dialog';
import { changes } from '@/lib/client/changes';
import { links } from '@/lib/history/links';
import { type ProjectMutation, Refusal, useChange } from './change';

function ShareDialog({ project, onClose }: { project: string; onClose: () => void }): ReactNode {
  const { asset, absolute } = useSite();
  const badge = asset(links.badge(project));
  const snippets = {
    'Badge for a README': `[![CRD changes](${badge})](${absolute(links.timeline(project))})`,
    'Atom feed of releases': asset(links.feed(project)),
  };
  return (
    <Dialog title={`Share ${project}`} open onOpenChange={onClose}>
      <div className="space-y-3">
        <picture className="block">
          <img src={badge} alt="The badge as it is now" height={20} />
        </picture>
        {Object.entries(snippets).map(([title, text]) => (
          <CodeBlock
            key={title}
            title={title}
            code={text}
            actions={<CopyButton size="small" variant="ghost" label="Copy" text={text} />}
          />
        ))}
      </div>
    </Dialog>
  );
}

function RemoveDialog({ project, onClose }: { project: string; onClose: () => void }): ReactNode {
  const { navigate } = useSite();
  const client = useQueryClient();
  const change = useChange(() => {
    client.invalidateQueries({ refetchType: 'none' });
    navigate(links.projects());
  });
  return (
    <Dialog title={`Remove ${project}?`} open onOpenChange={onClose}>
      <div className="space-y-4">
        <p>
          Its releases are deleted from crdlog, and links to them stop working. The repository itself is not touched.
        </p>
        <Refusal change={change} />
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>Keep it</Button>
          <Button variant="danger" disabled={change.busy} onClick={() => change.mutate(changes.remove(project))}>
            Remove the project
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

export function ProjectActions({ project, change }: { project: string; change: ProjectMutation }): ReactNode {
  const { asset, live } = useSite();
  const [dialog, setDialog] = useState<'share' | 'remove'>();
  const close = (): void => setDialog(undefined);
  return (
    <div className="flex gap-2">
      <a href={asset(links.feed(project))} className={buttonClass()}>
        <Rss />
        Feed
      </a>
      <Button onClick={() => setDialog('share')}>
        <Share2 />
        Share
      </Button>
      {live && (
        <>
          <Button disabled={change.busy} onClick={() => change.mutate(changes.sync(project))}>
            <RefreshCw />
            Sync
          </Button>
          <Button size="icon" aria-label="Remove" title="Remove" onClick={() => setDialog('remove')}>
            <Trash2 />
          </Button>
        </>
      )}
      {dialog === 'share' && <ShareDialog project={project} onClose={close} />}
      {dialog === 'remove' && <RemoveDialog project={project} onClose={close} />}
    </div>
  );
}
