'use client';

import { useQuery } from '@tanstack/react-query';
import { lazy, type ReactNode } from 'react';
import { useSite } from '@/components/site/context';
import { Loaded } from '@/components/site/loaded';
import type { PageParams } from '@/components/site/params';
import { read } from '@/components/site/queries';
import { Deferred } from '@/components/ui/deferred';
import { Empty, Notice } from '@/components/ui/states';
import { storageVersion, versionOf } from '@/lib/crd/definition';
import { installedDefinition, type SnapshotDefinition } from '@/lib/crd/snapshot';
import type { ReleaseDetail } from '@/lib/history/backend';
import type { ReleaseParams } from '@/lib/history/links';
import { DefinitionHeader } from './definition-header';
import { DefinitionList } from './definition-list';
import { FieldHistoryPanel } from './field-history';
import { SchemaView } from './schema-view';

// The generator brings CEL and automata with it.
const SampleView = lazy(() => import('./sample-view'));

interface BrowserProps {
  detail: ReleaseDetail;
  page: PageParams<ReleaseParams>;
}

function VersionView({ detail, page, source }: BrowserProps & { source: SnapshotDefinition }): ReactNode {
  const definition = installedDefinition(source);
  const wanted = page.params.version;
  const version = versionOf(definition, wanted ?? '') ?? storageVersion(definition) ?? definition.versions[0];
  if (!version) return <Empty title="This definition lists no API version">The API server would refuse it.</Empty>;
  const props = { detail, page, definition, version };
  const hidden = source.hidden?.filter((hole) => hole.version === version.name) ?? [];
  return (
    <>
      <DefinitionHeader {...props} />
      <div className="space-y-2 border-b p-3 empty:hidden">
        {wanted && wanted !== version.name && (
          <Notice>
            {definition.kind} has no version {wanted} at {detail.release.tag}. This is {version.name}.
          </Notice>
        )}
        {hidden.length > 0 && (
          <Notice tone="caution">
            A Helm action hides part of this schema, under {hidden.map(({ path }) => path || 'the root').join(', ')}.
          </Notice>
        )}
      </div>
      {page.params.view === 'sample' ? (
        <Deferred what="the sample">
          <SampleView {...props} />
        </Deferred>
      ) : (
        <SchemaView {...props} />
      )}
    </>
  );
}

function DefinitionView({ crd, ...props }: BrowserProps & { crd: string }): ReactNode {
  const { project, release } = props.detail;
  const query = useQuery(read(useSite().backend, 'definition', project.name, release.tag, crd));
  return (
    <Loaded query={query} what="the schema">
      {(source) => <VersionView source={source} {...props} />}
    </Loaded>
  );
}

function Absent({ detail: { project, release }, page }: BrowserProps): ReactNode {
  const { crd, path } = page.params;
  if (!crd)
    return (
      <Empty title="This release has no definitions">Sources lists the files that were passed over, and why.</Empty>
    );
  return (
    <div className="px-3 pb-3 *:mx-auto">
      <Empty title={`${release.tag} does not have this definition`}>
        <code className="code-span">{crd}</code> came later, was removed, or is misspelt. Choose another definition or
        release.
      </Empty>
      {path && <FieldHistoryPanel project={project.name} tag={release.tag} crd={crd} path={path} />}
    </div>
  );
}

/** A release's definitions, one at a time. */
export function Browser({ detail, page }: BrowserProps): ReactNode {
  const definitions = detail.release.definitions.toSorted((a, b) => a.kind.localeCompare(b.kind, 'en'));
  const { crd } = page.params;
  const current = crd
    ? (definitions.find(({ name }) => name === crd) ?? definitions.find(({ kind }) => kind === crd))
    : definitions[0];
  return (
    <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[15rem_minmax(0,1fr)]">
      <DefinitionList definitions={definitions} current={current?.name} page={page} />
      <section aria-label={current?.kind ?? 'Definition'} className="card">
        {current ? (
          <DefinitionView crd={current.name} detail={detail} page={page} />
        ) : (
          <Absent detail={detail} page={page} />
        )}
      </section>
    </div>
  );
}
