import { memo } from '../../base/memo';
import type { SampleFile, Snapshot } from '../../crd/snapshot';
import { type ParsedNodes, parseNodes } from '../../crd/yaml-nodes';
import type { Finding } from '../../rules/finding';
import { lineOfPlace } from './locate';

type Definitions = Pick<Snapshot, 'definitions'>;
type WithFindings = { findings: Finding[] };

/** Parses one document of a file, since a bundle of many is slow to parse with positions. Lines keep their numbers. */
function parseDocumentAt(text: string, line: number): ParsedNodes {
  const rest = text.split('\n').slice(line - 1);
  const end = rest.findIndex((row, index) => index > 0 && row.startsWith('---'));
  return parseNodes('\n'.repeat(line - 1) + (end < 0 ? rest : rest.slice(0, end)).join('\n'));
}

/** Moves each finding that is about a fault in a CRD from the start of its document to the line of the fault. */
export function withFaultLines<T extends WithFindings>(
  report: T,
  { definitions }: Definitions,
  files: readonly SampleFile[],
): T {
  const parsed = memo<ParsedNodes>(report.findings.length + 1);
  const findings = report.findings.map((finding) => {
    const there = finding.at
      ? definitions.filter(({ file, line }) => file === finding.file && line === finding.line)
      : [];
    // The definitions of a List start on the same line.
    const source = there.find(({ name }) => name === finding.crd) ?? there[0];
    const text = source && files.find(({ file }) => file === source.file)?.text;
    if (!source || !text) return finding;
    const nodes = parsed(`${source.line} ${source.file}`, () => parseDocumentAt(text, source.line));
    return { ...finding, line: lineOfPlace(nodes, source, finding) };
  });
  return { ...report, findings };
}

/** The same, reading only the files that it needs. */
export async function readFaultLines<T extends WithFindings>(
  report: T,
  side: { snapshot: Definitions; readFile(file: string): Promise<string | undefined> },
): Promise<T> {
  const files: SampleFile[] = [];
  for (const file of new Set(report.findings.flatMap(({ at, file }) => (at && file) || [])))
    files.push({ file, text: (await side.readFile(file)) ?? '' });
  return withFaultLines(report, side.snapshot, files);
}
