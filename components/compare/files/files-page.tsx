'use client';

import { skipToken, useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { ArrowRight, Link as LinkIcon, Lock, Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { links } from '@/lib/history/links';
import { useAnalyse } from '../../check/analysis';
import { useLocation, useSite } from '../../site/context';
import { useDraft } from '../../site/use-draft';
import { Button } from '../../ui/button';
import { CopyButton } from '../../ui/copy-button';
import { DownloadButton } from '../../ui/download-button';
import { Loading } from '../../ui/states';
import { ComparisonView } from '../comparison-view';
import { filesAt, fragmentFor, namesFiles } from './address';
import { BUNDLE_FILE, type FilePair, writeBundle } from './bundle';
import { FilesForm } from './files-form';
import { compareFiles, type PastedComparison } from './pasted-source';

function FilesBar({ source, files, onEdit }: PastedComparison & { onEdit: () => void }): ReactNode {
  const { absolute } = useSite();
  const { href } = useLocation();
  return (
    <>
      <h1 className="font-semibold text-base">Compare files</h1>
      <p className="flex min-w-0 max-w-72 items-center gap-1.5 font-mono text-muted text-xs">
        <span className="truncate">{source.from}</span>
        <ArrowRight className="size-3.5" />
        <span className="truncate">{source.to}</span>
      </p>
      <Button onClick={onEdit}>
        <Pencil />
        Change the files
      </Button>
      {source.pasted?.linked ? (
        <CopyButton label="Copy a link that holds both files" icon={<LinkIcon />} text={() => absolute(href)} />
      ) : (
        <>
          <DownloadButton file={BUNDLE_FILE} text={() => writeBundle(files)}>
            Save as a file
          </DownloadButton>
          <p className="max-w-44 text-muted text-xs">Too large for a link: this address works only in this browser.</p>
        </>
      )}
    </>
  );
}

const keyOf = (fragment: string): string[] => ['pasted', fragment];

/** The form, or the comparison that the address's fragment stands for. */
export function CompareFilesPage(): ReactNode {
  const { navigate } = useSite();
  const { hash } = useLocation();
  const analyse = useAnalyse();
  const client = useQueryClient();
  const draft = useDraft<FilePair>('compared files');
  const shown = useQuery({
    queryKey: keyOf(hash),
    queryFn: namesFiles(hash) ? async () => compareFiles(analyse, await filesAt(hash, draft.value), hash) : skipToken,
    staleTime: Number.POSITIVE_INFINITY,
    retry: false,
  });
  // Compared before the address changes, so that a file which cannot be read is reported beside the form.
  const comparing = useMutation({
    async mutationFn(files: FilePair) {
      const fragment = await fragmentFor(files);
      client.setQueryData(keyOf(fragment), await compareFiles(analyse, files, fragment));
      navigate(links.compareFiles() + fragment, { replace: fragment === hash });
    },
  });

  if (shown.data) {
    const { source, files } = shown.data;
    const edit = (): void => {
      // A link's files take the form over only now, and that can be undone.
      draft.replace(files);
      navigate(links.compareFiles());
    };
    return (
      <ComparisonView key={source.project} source={source}>
        <FilesBar {...shown.data} onEdit={edit} />
      </ComparisonView>
    );
  }
  if (shown.isLoading) return <Loading>Comparing the files…</Loading>;
  return (
    <div className="page space-y-4 pt-5">
      <div className="space-y-2">
        <h1 className="font-semibold text-2xl tracking-tight">Compare files</h1>
        <p className="flex gap-1.5 text-muted">
          <Lock className="mt-0.5" />
          The files are compared in your browser and never sent anywhere.
        </p>
      </div>
      <FilesForm
        draft={draft}
        error={comparing.error ?? shown.error}
        comparing={comparing.isPending}
        onCompare={comparing.mutate}
      />
    </div>
  );
}
