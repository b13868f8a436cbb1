import { Option } from 'commander';
import type { Job } from '../history/job';
import { printError, style } from './output';

/** Further signals change nothing, since under npm one Ctrl-C can arrive twice. */
export function abortOnSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => controller.abort());
  return controller.signal;
}

/** A sync that went well is left out, since thousands may run each hour. */
export function logEnd({ kind, state, project, error }: Job): void {
  if (error) printError(`${style.red('error:')} ${project}: ${error}`);
  else if (kind === 'add' && state === 'done') printError(`Added ${project}.`);
}

export const projectsOption = (): Option =>
  new Option('--projects <file>', 'add the projects that a YAML file declares, and follow its edits').env(
    'CRDLOG_PROJECTS',
  );
