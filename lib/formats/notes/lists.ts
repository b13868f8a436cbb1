import { code, counted } from '../../base/prose';
import type { ResolvedChange } from '../../report/changes';
import { skippedCrdsNotice } from '../../report/skipped-crds';
import type { Report } from '../../report/types';
import { escapeMarkdown, proseMarkdown } from '../escape';
import { statementOf } from './entry';
import type { Scope } from './scopes';
import { blocks, cappedList, folded, sentences, type Writing } from './writing';

function staleExamplesOf({ staleExamples = [], to }: Report, { listed }: Writing): string {
  const list = cappedList(
    staleExamples,
    listed,
    ({ file, line, kind, verdict, message }) =>
      `${code(`${file}:${line}`)} (${escapeMarkdown(kind)}) is ${verdict}: ${proseMarkdown(message)}`,
  );
  const lead = `These samples in the repository no longer match the definitions at ${escapeMarkdown(to)}.`;
  return folded(`Examples that went stale (${staleExamples.length})`, list && blocks(lead, list));
}

function recordOf({ notices, problems, skippedByHelm = [] }: Report, { listed }: Writing): string {
  const inSteps = skippedByHelm.filter(({ procedure }) => procedure).map(skippedCrdsNotice);
  const entries = [
    ...problems.map(({ file, line, message }) => `${code(line ? `${file}:${line}` : file)}: ${message}`),
    ...notices.filter((notice) => !inSteps.includes(notice)),
  ];
  return folded(`About this comparison (${entries.length})`, cappedList(entries, listed, proseMarkdown));
}

/** What asks nothing of people who write manifests. */
export function otherChanges(report: Report, { shelves }: Scope, writing: Writing): string {
  const { compatible = [], status = [], docs = [] } = shelves;
  const list = (changes: ResolvedChange[]): string =>
    cappedList(changes, writing.listed, ({ findings, severity }) =>
      sentences(severity === 'breaking' && '**Breaking:**', statementOf(findings, writing, severity === 'safe')),
    );
  return blocks(
    folded(`${counted(status.length, 'change')} to <code>status</code>, for controllers and readers`, list(status)),
    folded(counted(compatible.length, 'other compatible change'), list(compatible)),
    staleExamplesOf(report, writing),
    recordOf(report, writing),
    docs.length > 0 && `${counted(docs.length, 'change is', 'changes are')} to documentation only.`,
  );
}
