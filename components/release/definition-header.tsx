'use client';

import { FileCode2, GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSite } from '@/components/site/context';
import { Link } from '@/components/site/link';
import type { PageParams } from '@/components/site/params';
import { Badge } from '@/components/ui/badge';
import { buttonClass } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { DownloadButton } from '@/components/ui/download-button';
import { Segmented } from '@/components/ui/tabs';
import { toJson } from '@/lib/base/json';
import { jsonSchemaUrl } from '@/lib/client/http';
import type { ApiVersion, Definition } from '@/lib/crd/definition';
import type { ReleaseDetail } from '@/lib/history/backend';
import { jsonSchemaFile, toJsonSchema } from '@/lib/history/json-schema';
import { links, type ReleaseParams } from '@/lib/history/links';

export interface VersionProps {
  detail: ReleaseDetail;
  definition: Definition;
  version: ApiVersion;
  page: PageParams<ReleaseParams>;
}

export function SourceFile({ file, url }: { file: string; url?: string }): ReactNode {
  return url ? (
    <a href={url} rel="noreferrer" className="link font-mono text-xs wrap-anywhere">
      {file}
    </a>
  ) : (
    <span className="font-mono text-xs wrap-anywhere">{file}</span>
  );
}

function Downloads({ detail, definition, version }: VersionProps): ReactNode {
  const { live, asset } = useSite();
  const url = asset(jsonSchemaUrl(detail.project.name, detail.release.tag, definition.name, version.name));
  return (
    <div className="flex flex-wrap gap-2">
      <DownloadButton
        size="small"
        file={`${definition.name}.yaml`}
        text={async () => (await import('@/lib/crd/yaml')).toYaml(definition.manifest)}
      >
        {definition.format === 'xrd' ? 'XRD' : 'CRD'}
      </DownloadButton>
      <DownloadButton
        size="small"
        file={jsonSchemaFile(definition, version.name)}
        text={() => toJson(toJsonSchema(definition, version), 2)}
      >
        JSON Schema
      </DownloadButton>
      {live && (
        <CopyButton
          size="small"
          label="Editor comment"
          title="Copy a comment that gives a manifest completion in your editor"
          text={`# yaml-language-server: $schema=${url}`}
        />
      )}
    </div>
  );
}

function Versions({ detail: { project, release }, definition, version, page }: VersionProps): ReactNode {
  const options = definition.versions.map(({ name }) => ({ value: name, label: name }));
  const other =
    definition.versions.find((candidate) => candidate !== version && candidate.storage) ??
    definition.versions.findLast((candidate) => candidate !== version);
  const [older, newer] = other?.storage ? [version, other] : [other, version];
  return (
    <div className="flex flex-wrap items-center gap-2">
      <Segmented
        label="API version"
        value={version.name}
        options={options}
        onChange={(name) => page.update({ crd: definition.name, version: name })}
        className="max-w-full overflow-x-auto font-mono"
      />
      {version.storage && <Badge tone="accent">{definition.format === 'xrd' ? 'referenceable' : 'storage'}</Badge>}
      {version.served ? <Badge>served</Badge> : <Badge tone="breaking">not served</Badge>}
      {version.deprecated && <Badge tone="caution">deprecated</Badge>}
      {other && (
        <Link
          href={links.compare(project.name, release.tag, release.tag, {
            crd: definition.name,
            version: older?.name,
            against: newer?.name,
          })}
          className={buttonClass({ size: 'small', variant: 'ghost' })}
        >
          <GitCompareArrows />
          Compare with {other.name}
        </Link>
      )}
    </div>
  );
}

export function DefinitionHeader(props: VersionProps): ReactNode {
  const { detail, definition, version } = props;
  const source = detail.sources.find(({ name }) => name === definition.name);
  const facts = [
    definition.scope,
    definition.shortNames.length > 0 && `short: ${definition.shortNames.join(', ')}`,
    definition.claim && `claim: ${definition.claim.kind}`,
    definition.conversionWebhook && 'conversion webhook',
  ];
  return (
    <div className="space-y-3 rounded-t-[7px] border-b bg-subtle p-3">
      <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2">
        <div className="min-w-0 space-y-1">
          <h2 className="font-semibold text-lg leading-6 wrap-anywhere">
            {definition.kind} <span className="font-normal text-muted text-sm">at {detail.release.tag}</span>
          </h2>
          <p className="text-muted text-xs wrap-anywhere">
            <span className="font-mono">{definition.name}</span> · {facts.filter(Boolean).join(' · ')}
          </p>
          {source && (
            <p className="flex gap-1.5 text-muted text-xs">
              <FileCode2 className="mt-px size-3.5" />
              <SourceFile file={source.file} url={source.url} />
            </p>
          )}
        </div>
        <Downloads {...props} />
      </div>
      <Versions {...props} />
      {version.deprecationWarning && <p className="text-caution text-xs">{version.deprecationWarning}</p>}
    </div>
  );
}
