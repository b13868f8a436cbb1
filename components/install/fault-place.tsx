import type { ReactNode } from 'react';
import { formatPath } from '@/lib/crd/path';
import type { Finding } from '@/lib/rules/finding';

/** Where a fault of a CRD is written: its file and line, and the keys that lead to it. */
export function FaultPlace({ finding: { file, line, at }, url }: { finding: Finding; url?: string }): ReactNode {
  const place = `${file}:${line}`;
  return (
    <p className="font-mono text-muted text-xs wrap-anywhere">
      {url ? (
        <a href={url} rel="noreferrer" className="link">
          {place}
        </a>
      ) : (
        place
      )}{' '}
      {at && formatPath(at)}
    </p>
  );
}
