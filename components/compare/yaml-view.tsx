import { type ReactNode, useMemo } from 'react';
import { dig, isObject, type JsonObject } from '@/lib/base/json';
import { toYaml } from '@/lib/crd/yaml';
import { sidesOf } from '@/lib/formats/page/tree';
import { DiffEditor } from '../editor/diff-editor';
import { Failed, Loading } from '../ui/states';
import { useComparison } from './context';
import { DefinitionLayout, type PanelProps } from './definition-layout';
import { DefinitionTitle } from './definition-title';
import { LayoutSwitch, useLayout } from './layout-switch';
import { useDefinitions } from './use-definitions';

/** A definition without its other API versions, so that two versions of it line up. */
function withOnly(manifest: JsonObject, version: string | undefined): JsonObject {
  const { spec } = manifest;
  if (!version || !isObject(spec) || !Array.isArray(spec.versions)) return manifest;
  return { ...manifest, spec: { ...spec, versions: spec.versions.filter((entry) => dig(entry, 'name') === version) } };
}

function YamlPanel({ report: { pair }, selection }: PanelProps): ReactNode {
  const { overview } = useComparison();
  const { from, to, apiVersions } = overview;
  const split = useLayout() === 'split';
  const { data, error, retry } = useDefinitions(sidesOf(overview, pair, selection));
  const [old = '', next = ''] = useMemo(
    () => [
      data?.old && toYaml(withOnly(data.old.manifest, apiVersions?.from)),
      data?.next && toYaml(withOnly(data.next.manifest, apiVersions?.to)),
    ],
    [data, apiVersions],
  );
  const sources = [
    { sign: '−', label: [from, apiVersions?.from].join(' ').trim(), file: pair.old?.file },
    { sign: '+', label: [to, apiVersions?.to].join(' ').trim(), file: pair.next?.file },
  ] as const;
  return (
    <>
      <div className="card-header py-1.5!">
        <DefinitionTitle pair={pair} />
        {data && old === next && <span className="text-muted text-xs">The two documents are the same.</span>}
        <LayoutSwitch />
      </div>
      <div className={`grid border-b font-mono text-muted text-xs ${split ? 'grid-cols-2 divide-x' : 'grid-cols-1'}`}>
        {sources.map(({ sign, label, file = 'does not have it' }) => (
          <p key={sign} title={file} className="truncate px-3 py-1.5">
            {sign} <span className="font-semibold text-fg">{label}</span> {file}
          </p>
        ))}
      </div>
      <div className="overflow-hidden rounded-b-lg max-lg:h-[max(24rem,100dvh-12rem)] lg:min-h-0 lg:flex-1">
        {error ? (
          <Failed title="The definitions could not be loaded" error={error} retry={retry} />
        ) : data ? (
          <DiffEditor old={old} next={next} labels={{ old: sources[0].label, next: sources[1].label }} split={split} />
        ) : (
          <Loading>Loading the definitions…</Loading>
        )}
      </div>
    </>
  );
}

export default function YamlView(): ReactNode {
  return <DefinitionLayout Panel={YamlPanel} />;
}
