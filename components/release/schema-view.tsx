'use client';

import { useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import { type ReactNode, useMemo } from 'react';
import { useSite } from '@/components/site/context';
import { read } from '@/components/site/queries';
import { SchemaTree } from '@/components/tree/schema-tree';
import { Badge } from '@/components/ui/badge';
import { Empty } from '@/components/ui/states';
import { parsePath } from '@/lib/crd/path';
import { schemaAt } from '@/lib/crd/schema';
import { links } from '@/lib/history/links';
import type { VersionProps } from './definition-header';
import { FieldHistoryPanel } from './field-history';

export function SchemaView({ detail, definition, version, page }: VersionProps): ReactNode {
  const { backend, absolute } = useSite();
  const [project, tag, crd] = [detail.project.name, detail.release.tag, definition.name];
  const place = { crd, version: version.name };
  const { data } = useQuery(read(backend, 'arrivals', project, tag, crd, version.name));
  const arrivals = useMemo(() => new Map(data?.map(({ path, since }) => [path, since])), [data]);
  const historyOf = (path: string): ReactNode => (
    <FieldHistoryPanel project={project} tag={tag} crd={crd} path={path} />
  );

  function arrivalOf(path: string): ReactNode {
    const since = arrivals.get(path);
    const asOldAsItsVersion = since === arrivals.get('');
    if (since === tag && !asOldAsItsVersion) return <Badge tone="safe">new in {tag}</Badge>;
    return (
      since && <span className={clsx('text-muted text-xs', asOldAsItsVersion && 'max-md:hidden')}>since {since}</span>
    );
  }

  const { path, q } = page.params;
  const missing = path && parsePath(path).length > 0 && !schemaAt(version.schema, parsePath(path));
  return (
    <>
      {missing && (
        <div className="space-y-3 border-b p-3">
          <p>
            {version.name} has no field <code className="code-span">{path}</code> at {tag}.
          </p>
          {historyOf(path)}
        </div>
      )}
      {version.schema ? (
        <SchemaTree
          key={`${crd} ${version.name}`}
          schema={version.schema}
          name={definition.kind}
          selected={missing ? undefined : path}
          onSelect={(chosen) => page.update({ ...place, path: chosen })}
          q={q}
          onQuery={(text) => page.update({ q: text }, { replace: true })}
          linkTo={(field) => absolute(links.release(project, tag, { ...place, path: field }))}
          aside={arrivalOf}
          details={historyOf}
        />
      ) : (
        <Empty title="This version has no schema">The API server accepts and keeps any field.</Empty>
      )}
    </>
  );
}
