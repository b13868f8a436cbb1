import { Command } from 'commander';
import { fullMessage, isUserError } from '../../base/error';
import { counted, listOf } from '../../base/prose';
import { openServices } from '../../services/context';
import { listProjects, syncProject } from '../../services/projects';
import { withIngestProgress } from '../ingest-progress';
import { examples, type FormatOptions, formatOption } from '../options';
import { EXIT, print, printError, printJson, style } from '../output';

const outcome = (read: string[]): string =>
  read.length ? `read ${counted(read.length, 'release')} (${listOf(read.toReversed(), 4)})` : 'up to date';

async function sync(only: string | undefined, { format }: FormatOptions): Promise<void> {
  const services = await openServices();
  const names = only ? [only] : (await listProjects(services)).map(({ name }) => name);
  const projects: { name: string; read: string[]; error?: string }[] = [];
  for (const name of names) {
    try {
      const read = await withIngestProgress((onProgress) => syncProject(services, name, { onProgress }));
      projects.push({ name, read });
      if (format === 'text') print(`${style.bold(name)}: ${outcome(read)}`);
    } catch (error) {
      // One repository that is out of reach does not hold up the others.
      if (only || !isUserError(error)) throw error;
      projects.push({ name, read: [], error: error.message });
      printError(`${style.red('error:')} ${name}: ${fullMessage(error)}`);
      process.exitCode = EXIT.failed;
    }
  }
  if (format === 'json') printJson({ projects });
  else if (names.length === 0) printError('There are no projects yet. Add one with `crdlog add REPO`.');
}

export const command = new Command('sync')
  .summary('read the tags that are new or have moved')
  .description('Fetches a project, or every project, and reads only the tags that are new or have moved.')
  .argument('[name]', "a project's name (default: all)")
  .addOption(formatOption())
  .addHelpText('after', examples({ 'Bring every project up to date': 'crdlog sync' }))
  .action(sync);
