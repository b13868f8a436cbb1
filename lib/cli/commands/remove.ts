import { Command } from 'commander';
import { openServices } from '../../services/context';
import { removeProject } from '../../services/projects';
import { examples, type FormatOptions, formatOption } from '../options';
import { print, printJson } from '../output';

async function remove(name: string, { format }: FormatOptions): Promise<void> {
  await removeProject(await openServices(), name);
  if (format === 'json') printJson({ removed: name });
  else print(`Removed ${name}.`);
}

export const command = new Command('remove')
  .summary('remove a project')
  .description("Removes a project's stored releases and its git cache. The repository itself is not touched.")
  .argument('<name>', "a project's name")
  .addOption(formatOption())
  .addHelpText('after', examples({ 'Remove the built-in example': 'crdlog remove example' }))
  .action(remove);
