import { version } from '../../../package.json';
import { toJson } from '../../base/json';
import type { Annotation } from './annotation';

export interface RuleHelp {
  title: string;
  explanation: string;
  remedy: string;
}

const fileUri = (file: string): string => {
  const path = file.split('/').map(encodeURIComponent).join('/');
  return file.startsWith('/') ? `file://${path}` : path;
};

function sarifResult({ level, rule, subject, place, message, file, line, fingerprint, accepted }: Annotation): object {
  const name = place ? `${subject} ${place}` : subject;
  return {
    ruleId: rule,
    level: level === 'notice' ? 'note' : level,
    // Square brackets would start a link.
    message: { text: `${subject}: ${message}`.replace(/\](?=\()/g, '\\]') },
    locations: [
      {
        physicalLocation: file
          ? { artifactLocation: { uri: fileUri(file) }, region: { startLine: line ?? 1 } }
          : undefined,
        logicalLocations: [{ fullyQualifiedName: name }],
      },
    ],
    partialFingerprints: fingerprint ? { 'crdlog/v1': fingerprint } : undefined,
    suppressions: accepted ? [{ kind: 'external', justification: accepted }] : undefined,
  };
}

const sarifRule = (id: string, help: RuleHelp | undefined): object =>
  help
    ? {
        id,
        shortDescription: { text: help.title },
        fullDescription: { text: help.explanation },
        help: { text: help.remedy },
      }
    : { id };

/** A SARIF 2.1.0 log, as code scanning takes it. */
export function renderSarif(
  annotations: readonly Annotation[],
  helpOf?: (rule: string) => RuleHelp | undefined,
): string {
  const results = annotations.filter(({ level }) => level !== 'pass');
  const rules = [...new Set(results.map(({ rule }) => rule))].map((id) => sarifRule(id, helpOf?.(id)));
  const run = { tool: { driver: { name: 'crdlog', version, rules } }, results: results.map(sarifResult) };
  return toJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] }, 2);
}
