import { skipToken, useQuery } from '@tanstack/react-query';
import { type ReactNode, useMemo, useRef } from 'react';
import { toDefinition, versionOf } from '@/lib/crd/definition';
import type { Schema } from '@/lib/crd/schema';
import type { SnapshotDefinition } from '@/lib/crd/snapshot';
import { align } from '@/lib/diff/align';
import type { CompareParams, PageSelection } from '@/lib/history/links';
import type { DefinitionPair, Report } from '@/lib/report/types';
import { read } from '../site/queries';
import { Failed, Loading } from '../ui/states';
import { useComparison } from './context';
import { DefinitionTitle } from './definition-list';
import { DiffTree } from './diff-tree';
import { chosenVersion, stepFrom } from './selection';
import { useDefinitions } from './use-definitions';
import { useFiltered } from './use-findings';
import { VersionPicker } from './version-picker';

/** Undefined where the side lacks the version. A version without a schema accepts anything. */
function schemaOf(definition: SnapshotDefinition | undefined, name: string): Schema | undefined {
  const version = versionOf(definition && toDefinition(definition.manifest), name);
  return version && (version.schema ?? { preserveUnknownFields: true });
}

/** One definition's two schemas: one API version in both releases, or any two API versions. */
export function SchemaPanel({ pair }: { pair: DefinitionPair }): ReactNode {
  const { report, params, update, backend, project } = useComparison();
  const version = chosenVersion(report, pair, params);
  const { against } = params;
  const within = against ? params.side : undefined;
  const [from, to] = [report[within ?? 'from'], report[within ?? 'to']];
  const crd = (within === 'to' && pair.next?.name) || pair.name;

  const sides = useDefinitions(pair, within);
  const between = useQuery<Report>(
    against
      ? read(backend, 'versionReport', project, { from, to, crd, version, against })
      : { queryKey: ['absent'], queryFn: skipToken },
  );
  const filtered = useFiltered((between.data ?? report).findings);
  const findings = useMemo(
    () =>
      against
        ? filtered
        : filtered.filter((found) => found.crd === pair.name && (found.version ?? version) === version),
    [filtered, against, pair, version],
  );
  const { old, next } = sides.data ?? {};
  const root = useMemo(
    () => align(schemaOf(old, version), schemaOf(next, against ?? version)),
    [old, next, version, against],
  );

  // The address changes a moment later than the key is pressed, and a quick second press goes on from the first.
  const lastStep = useRef<{ from: CompareParams; to: PageSelection }>(undefined);
  function step(direction: 1 | -1): void {
    const steps = against ? filtered.map((found) => ({ ...found, crd: pair.name, version })) : filtered;
    const here =
      lastStep.current?.from === params ? lastStep.current.to : { crd: pair.name, version, path: params.path };
    const place = stepFrom(report, steps, here, direction);
    if (!place) return;
    lastStep.current = { from: params, to: place };
    update({ ...place, q: undefined }, { replace: true });
  }

  const error = sides.error ?? between.error;
  return (
    <>
      <div className="card-header">
        <DefinitionTitle pair={pair} />
        <VersionPicker pair={pair} version={version} />
      </div>
      {error ? (
        <Failed
          title="The schemas could not be loaded"
          error={error}
          retry={sides.error ? sides.retry : between.refetch}
        />
      ) : !sides.data || between.isLoading ? (
        <div className="min-h-80">
          <Loading>Loading the schemas…</Loading>
        </div>
      ) : (
        <DiffTree
          key={`${version} ${against} ${within}`}
          root={root}
          findings={findings}
          place={{ crd: pair.name, version }}
          columns={{
            old: { tag: from, version, kind: (within === 'to' ? pair.next : pair.old)?.kind ?? pair.kind },
            next: {
              tag: to,
              version: against ?? version,
              kind: (within === 'from' ? pair.old : pair.next)?.kind ?? pair.kind,
            },
          }}
          onStep={step}
        />
      )}
    </>
  );
}
