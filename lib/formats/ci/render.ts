import { type Annotation, distinguished } from './annotation';
import { renderGithub } from './github';
import { renderGitlab } from './gitlab';
import { renderJunit } from './junit';
import { type RuleHelp, renderSarif } from './sarif';

export type CiFormat = 'github' | 'sarif' | 'junit' | 'gitlab';

/** One run of a command, as CI systems are told of it. */
export interface CiRun {
  /** Such as `crdlog diff`. */
  tool: string;
  /** Most important first, since GitHub shows only the first few. */
  annotations: readonly Annotation[];
  /** One line, which closes a job's log. */
  summary: string;
  helpOf?(rule: string): RuleHelp | undefined;
}

export function renderCi(format: CiFormat, { tool, annotations, summary, helpOf }: CiRun): string {
  if (format === 'github') return renderGithub(annotations, summary);
  const distinct = distinguished(annotations);
  if (format === 'junit') return renderJunit(distinct, tool);
  return format === 'sarif' ? renderSarif(distinct, helpOf) : renderGitlab(distinct);
}
