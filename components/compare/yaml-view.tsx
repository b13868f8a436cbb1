import { type ReactNode, useMemo } from 'react';
import { toYaml } from '@/lib/crd/yaml';
import type { DefinitionPair } from '@/lib/report/types';
import { DiffEditor } from '../editor/diff-editor';
import { Failed, Loading } from '../ui/states';
import { useComparison } from './context';
import { DefinitionLayout, DefinitionTitle } from './definition-list';
import { LayoutSwitch, useLayout } from './layout-switch';
import { useDefinitions } from './use-definitions';

function YamlPanel({ pair }: { pair: DefinitionPair }): ReactNode {
  const { report } = useComparison();
  const split = useLayout() === 'split';
  const { data, error, retry } = useDefinitions(pair);
  const [old = '', next = ''] = useMemo(
    () => [data?.old, data?.next].map((side) => side && toYaml(side.manifest)),
    [data?.old, data?.next],
  );
  const sources = [
    { sign: '−', tag: report.from, file: pair.old?.file },
    { sign: '+', tag: report.to, file: pair.next?.file },
  ];
  return (
    <>
      <div className="card-header">
        <DefinitionTitle pair={pair} />
        {data && old === next && <span className="text-muted text-xs">The two documents are the same.</span>}
        <LayoutSwitch />
      </div>
      <div className={`grid border-b font-mono text-muted text-xs ${split ? 'grid-cols-2 divide-x' : 'grid-cols-1'}`}>
        {sources.map(({ sign, tag, file = 'does not have it' }) => (
          <p key={sign} title={file} className="truncate px-3 py-1.5">
            {sign} <span className="font-semibold text-fg">{tag}</span> {file}
          </p>
        ))}
      </div>
      <div className="h-[max(24rem,100dvh-21rem)] overflow-hidden rounded-b-lg">
        {error ? (
          <Failed title="The definitions could not be loaded" error={error} retry={retry} />
        ) : data ? (
          <DiffEditor old={old} next={next} labels={{ old: report.from, next: report.to }} split={split} />
        ) : (
          <Loading>Loading the definitions…</Loading>
        )}
      </div>
    </>
  );
}

export default function YamlView(): ReactNode {
  return <DefinitionLayout>{(pair) => <YamlPanel pair={pair} />}</DefinitionLayout>;
}
