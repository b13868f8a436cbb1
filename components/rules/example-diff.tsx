import clsx from 'clsx';
import { structuredPatch } from 'diff';
import type { ReactNode } from 'react';
import type { JsonObject } from '@/lib/base/json';
import { shorten } from '@/lib/base/prose';
import { toYaml } from '@/lib/crd/yaml';
import type { RuleExample } from '@/lib/rules/rule';

/** An example of a size limit is too large to show whole. */
const MAX_LINES = 60;

const textOf = (manifests: JsonObject[]): string => manifests.map(toYaml).join('---\n');

/** The edit to the CRD, as a unified diff. */
export function ExampleDiff({ example }: { example: RuleExample }): ReactNode {
  const { hunks } = structuredPatch('', '', textOf(example.old), textOf(example.next), '', '', { context: 4 });
  const lines = hunks.flatMap((hunk, index) => (index ? [' …', ...hunk.lines] : hunk.lines));
  if (lines.length === 0) return <p className="p-3 text-muted">The CRD itself is the same in both releases.</p>;
  const shown = lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), ' …'] : lines;
  return (
    <pre className="whitespace-pre-wrap py-2 font-mono text-xs leading-5 wrap-anywhere">
      {Array.from(shown.entries(), ([index, line]) => (
        <span
          key={index}
          className={clsx('block px-3', line[0] === '+' && 'bg-safe-soft', line[0] === '-' && 'bg-breaking-soft')}
        >
          {line[0]} {shorten(line.slice(1), 160)}
        </span>
      ))}
    </pre>
  );
}
