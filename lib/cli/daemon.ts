import { Option } from 'commander';

/** Further signals change nothing, since under npm one Ctrl-C can arrive twice. */
export function abortOnSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => controller.abort());
  return controller.signal;
}

export const projectsOption = (): Option =>
  new Option('--projects <file>', 'add the projects that a YAML file declares, and follow its edits').env(
    'CRDLOG_PROJECTS',
  );
