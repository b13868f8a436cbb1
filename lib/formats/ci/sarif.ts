import { version } from '../../../package.json';
import { toJson } from '../../base/json';
import { type DistinctAnnotation, isOpen, placeName } from './annotation';

export interface RuleHelp {
  title: string;
  explanation: string;
  remedy: string;
}

const fileUri = (file: string): string => {
  const path = file.split('/').map(encodeURIComponent).join('/');
  return file.startsWith('/') ? `file://${path}` : path;
};

function sarifResult(annotation: DistinctAnnotation): object {
  const { level, rule, subject, message, file = subject, line = 1, fingerprint } = annotation;
  return {
    ruleId: rule,
    level: level === 'notice' ? 'note' : level,
    // Square brackets would start a link.
    message: { text: `${subject}: ${message}`.replace(/\](?=\()/g, '\\]') },
    locations: [
      {
        // Code scanning refuses the whole log for one result with no file.
        physicalLocation: { artifactLocation: { uri: fileUri(file) }, region: { startLine: line } },
        logicalLocations: [{ fullyQualifiedName: placeName(annotation) }],
      },
    ],
    partialFingerprints: { 'crdlog/v1': fingerprint },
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
  annotations: readonly DistinctAnnotation[],
  helpOf?: (rule: string) => RuleHelp | undefined,
): string {
  const results = annotations.filter(isOpen);
  const rules = [...new Set(results.map(({ rule }) => rule))].map((id) => sarifRule(id, helpOf?.(id)));
  const run = { tool: { driver: { name: 'crdlog', version, rules } }, results: results.map(sarifResult) };
  return toJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] }, 2);
}
