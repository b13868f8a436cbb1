import { Command } from 'commander';
import { version } from '../../package.json';
import { examples } from './options';

const NAMES = 'serve add sync list remove releases show diff notes blame check export explain'.split(' ');

/** Loads only the command that is asked for, so that `diff` pays for neither the store nor the dashboard. */
export async function createProgram(requested: string | undefined): Promise<Command> {
  const program = new Command('crdlog')
    .description('The changelog for Kubernetes CRDs: what changed between two releases, what breaks, and the proof.')
    .version(version)
    .exitOverride()
    .showHelpAfterError('Add --help for usage and examples.')
    .addHelpText('after', examples({ 'Open the dashboard': 'crdlog serve' }));
  for (const name of requested && NAMES.includes(requested) ? [requested] : NAMES) {
    const loaded = await Promise.resolve()
      .then(() => import(`./commands/${name}.ts`))
      .catch((error) => {
        if (name === requested) throw error;
      });
    if (loaded) program.addCommand(loaded.command.copyInheritedSettings(program));
  }
  return program;
}
