'use client';

import { type ReactNode, useMemo } from 'react';
import { CodeBlock } from '@/components/ui/code-block';
import { CopyButton } from '@/components/ui/copy-button';
import { DownloadButton } from '@/components/ui/download-button';
import { toYaml } from '@/lib/crd/yaml';
import { sampleManifest } from '@/lib/proof/sample';
import type { VersionProps } from './definition-header';

export default function SampleView({ definition, version }: VersionProps): ReactNode {
  const yaml = useMemo(() => toYaml(sampleManifest(definition, version.name)), [definition, version]);
  const file = `${definition.singular}.yaml`;
  const actions = (
    <>
      <CopyButton size="small" variant="ghost" label="Copy" text={yaml} />
      <DownloadButton size="small" variant="ghost" file={file} text={yaml} />
    </>
  );
  return (
    <div className="space-y-3 p-3">
      <p className="text-muted">A manifest to start from, generated from the schema. Put your own values in.</p>
      <CodeBlock yaml code={yaml} title={file} actions={actions} />
    </div>
  );
}
