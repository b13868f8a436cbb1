import { asyncMemo } from '../../base/memo';
import type { Snapshot, SnapshotDefinition } from '../../crd/snapshot';
import { type ParsedNodes, parseNodes } from '../../crd/yaml-nodes';
import { resolveChanges } from '../../report/changes';
import { failsGate } from '../../report/config/gate';
import type { Config } from '../../report/config/types';
import { headlineText } from '../../report/headline';
import type { Report } from '../../report/types';
import { ruleById } from '../../rules/catalogue';
import { type Finding, isLoud } from '../../rules/finding';
import { type Annotation, unreadable } from './annotation';
import { lineOfPlace } from './locate';
import type { CiRun } from './render';

type Location = Pick<Annotation, 'file' | 'line'>;

/** A report, with the files that it came from. */
export interface LocatedReport {
  report: Report;
  config?: Config;
  old: { snapshot: Snapshot };
  next: { snapshot: Snapshot; readFile(file: string): Promise<string | undefined> };
}

const byName = ({ definitions }: Snapshot): Map<string | undefined, SnapshotDefinition> =>
  new Map(definitions.map((definition) => [definition.name, definition]));

/** Points into the new side, where a reviewer is looking. A removed definition points at the file that it was in. */
function createLocator({ report, old, next }: LocatedReport): (finding: Finding) => Promise<Location> {
  const [before, after] = [byName(old.snapshot), byName(next.snapshot)];
  const newNames = new Map(report.definitions.map((pair) => [pair.name, pair.next?.name]));
  const parsed = asyncMemo<ParsedNodes>({ max: 1000 });
  return async (finding) => {
    const definition = after.get(newNames.get(finding.crd));
    if (!definition) return { file: before.get(finding.crd)?.file, line: 1 };
    const { file } = definition;
    const nodes = await parsed(file, async () => parseNodes((await next.readFile(file)) ?? ''));
    const path = finding.path && (finding.movedTo ?? finding.path);
    return { file, line: lineOfPlace(nodes, definition, { ...finding, path }) };
  };
}

/** An annotation for each finding that fails the gate, breaks or calls for caution, in the order of the changes. */
export async function findingAnnotations(
  { report, config }: Pick<LocatedReport, 'report' | 'config'>,
  locate: (finding: Finding) => Location | Promise<Location>,
): Promise<Annotation[]> {
  const annotations: Annotation[] = [];
  for (const change of resolveChanges(report))
    for (const finding of change.findings) {
      const { id, rule, crd, version, path, message, hint, remedy, accepted } = finding;
      const fails = failsGate(finding, config);
      if (!fails && !isLoud(finding)) continue;
      annotations.push({
        level: fails ? 'error' : accepted ? 'notice' : 'warning',
        rule,
        subject: crd,
        place: [version, path].filter(Boolean).join(' '),
        message: [message, hint, remedy].filter(Boolean).join(' '),
        fingerprint: id,
        change: change.id,
        accepted,
        ...(await locate(finding)),
      });
    }
  return annotations;
}

/** A report as CI systems are told of it. */
export async function reportRun(located: LocatedReport): Promise<CiRun> {
  const { definitions, problems, headline } = located.report;
  const annotations = await findingAnnotations(located, createLocator(located));
  const annotated = new Set(annotations.map(({ subject }) => subject));
  const passes = definitions
    .filter(({ name }) => !annotated.has(name))
    .map(({ name }): Annotation => ({ level: 'pass', rule: 'compatible', subject: name, message: 'Nothing breaks.' }));
  return {
    tool: 'crdlog diff',
    annotations: [...annotations, ...problems.map((problem) => unreadable(problem, 'warning')), ...passes],
    summary: headlineText(headline),
    helpOf: ruleById,
  };
}
