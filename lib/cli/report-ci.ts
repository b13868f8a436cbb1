import { type ParsedNodes, parseNodes } from '../crd/yaml-nodes';
import type { Annotation } from '../formats/ci/annotation';
import { renderGithub } from '../formats/ci/github';
import { renderJunit } from '../formats/ci/junit';
import { lineOfPlace } from '../formats/ci/locate';
import { renderSarif } from '../formats/ci/sarif';
import { isLoud } from '../formats/notes/sections';
import { failsGate } from '../report/config/gate';
import { ruleById } from '../rules/catalogue';
import type { Finding } from '../rules/finding';
import type { Outcome } from './comparison';
import { summaryText } from './output';

type Location = Pick<Annotation, 'file' | 'line'>;

/** Points into the new side, where a reviewer is looking. A removed definition points at the file that it was in. */
function createLocator({ report, old, next }: Outcome): (finding: Finding) => Promise<Location> {
  const parsed = new Map<string, ParsedNodes>();
  return async (finding) => {
    const name = report.definitions.find((pair) => pair.name === finding.crd)?.next?.name;
    const definition = next.snapshot.definitions.find((candidate) => candidate.name === name);
    if (!definition) return { file: old.snapshot.definitions.find((gone) => gone.name === finding.crd)?.file, line: 1 };
    const { file } = definition;
    const nodes = parsed.get(file) ?? parseNodes((await next.readFile(file)) ?? '');
    parsed.set(file, nodes);
    const path = finding.path && (finding.movedTo ?? finding.path);
    return { file, line: lineOfPlace(nodes, definition, { version: finding.version, path }) };
  };
}

async function annotationsOf(outcome: Outcome): Promise<Annotation[]> {
  const { report, config } = outcome;
  const locate = createLocator(outcome);
  const annotations: Annotation[] = [];
  for (const finding of report.findings) {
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
      accepted,
      ...(await locate(finding)),
    });
  }
  const quiet = report.definitions.filter(({ name }) => !annotations.some(({ subject }) => subject === name));
  return [
    ...annotations,
    ...report.problems.map(
      (problem): Annotation => ({ level: 'warning', rule: 'unreadable-file', subject: problem.file, ...problem }),
    ),
    ...quiet.map(
      ({ name }): Annotation => ({ level: 'pass', rule: 'compatible', subject: name, message: 'Nothing breaks.' }),
    ),
  ];
}

export async function reportForCi(outcome: Outcome, format: 'github' | 'sarif' | 'junit'): Promise<string> {
  const annotations = await annotationsOf(outcome);
  if (format === 'sarif') return renderSarif(annotations, ruleById);
  if (format === 'junit') return renderJunit(annotations, 'crdlog diff');
  return `${renderGithub(annotations)}crdlog: ${summaryText(outcome.report.summary)}`;
}
