'use client';

import type { ReactNode, SubmitEvent } from 'react';
import { Refusal, useChange } from '@/components/projects/change';
import { GlobFields, globsIn } from '@/components/projects/glob-fields';
import { ProjectJob } from '@/components/projects/job-list';
import { useSite } from '@/components/site/context';
import { Link } from '@/components/site/link';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Prose } from '@/components/ui/prose';
import { isPackageSource } from '@/lib/base/remote';
import { changes } from '@/lib/client/changes';
import type { ReleaseDetail } from '@/lib/history/backend';
import { filePage } from '@/lib/history/forge';
import { links } from '@/lib/history/links';
import type { Project } from '@/lib/history/types';
import { SourceFile } from './definition-header';

interface Entry {
  file: string;
  line?: number;
  /** Tells apart the entries of one file. */
  id: string;
  note: ReactNode;
}

export function FileList({
  title,
  detail,
  entries,
}: {
  title: string;
  detail: ReleaseDetail;
  entries: Entry[];
}): ReactNode {
  if (!entries.length) return null;
  return (
    <section aria-label={title} className="card">
      <h2 className="card-header font-semibold">
        {title} <Badge>{entries.length}</Badge>
      </h2>
      <ul className="divide-y divide-line-soft">
        {entries.map(({ file, line, id, note }) => (
          <li key={`${file} ${line} ${id}`} className="grid items-baseline gap-x-6 gap-y-1 px-3 py-2 md:grid-cols-2">
            <SourceFile
              file={line && line > 1 ? `${file}:${line}` : file}
              url={filePage(detail.project, detail.release.tag, file, line)}
            />
            <div className="min-w-0 wrap-anywhere">{note}</div>
          </li>
        ))}
      </ul>
    </section>
  );
}

function GlobsForm({ project }: { project: Project }): ReactNode {
  const { live } = useSite();
  const change = useChange();
  function save(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    change.mutate(changes.setGlobs(project.name, globsIn(new FormData(event.currentTarget))));
  }
  return (
    <section aria-label="Globs" className="card">
      <h2 className="card-header font-semibold">Globs</h2>
      <div className="space-y-3 p-3">
        <form onSubmit={save} className="space-y-3">
          <p className="text-muted">
            They choose the files and tags that are read, for every release of {project.name}.
          </p>
          <GlobFields globs={project.globs} readOnly={!live} withAssets={!isPackageSource(project.source)} />
          {live && (
            <Button type="submit" variant="primary" disabled={change.busy}>
              Save and read again
            </Button>
          )}
        </form>
        <Refusal change={change} />
        <ProjectJob project={project.name} change={change}>
          Saved. Every release was read again under these globs.
        </ProjectJob>
      </div>
    </section>
  );
}

/** Where each definition came from, what was passed over and why, and the way to change that. */
export function SourcesView({ detail }: { detail: ReleaseDetail }): ReactNode {
  const { project, release } = detail;
  const sources = detail.sources.map(({ name, ...source }) => ({
    ...source,
    id: name,
    note: (
      <Link href={links.release(project.name, release.tag, { crd: name })} className="link">
        {name}
      </Link>
    ),
  }));
  const problems = detail.problems.map(({ message, ...place }) => ({
    ...place,
    id: message,
    note: <Prose text={message} />,
  }));
  const skipped = detail.skipped.map(({ file, reason }) => ({ file, id: reason, note: <Prose text={reason} /> }));
  return (
    <div className="space-y-4">
      <FileList title="Problems" detail={detail} entries={problems} />
      <FileList title="Source files" detail={detail} entries={sources} />
      <FileList title="Passed over" detail={detail} entries={skipped} />
      <GlobsForm project={project} />
    </div>
  );
}
