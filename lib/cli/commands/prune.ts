import { Command } from 'commander';
import { counted } from '../../base/prose';
import { openServices } from '../../services/context';
import { pruneCaches } from '../../services/prune';
import { examples, type FormatOptions, formatOption } from '../options';
import { print, printJson } from '../output';

async function prune({ format }: FormatOptions): Promise<void> {
  const pruned = await pruneCaches(await openServices());
  if (format === 'json') return printJson(pruned);
  const lines = [
    ...pruned.removed.map((source) => `Cleared ${source}.`),
    ...pruned.busy.map((source) => `Kept ${source}, which is being read.`),
    ...(pruned.strayClones ? [`Deleted ${counted(pruned.strayClones, 'clone')} that nothing uses.`] : []),
  ];
  print(lines.join('\n') || 'There is nothing to clear.');
}

export const command = new Command('prune')
  .summary('clear what --repo has cached')
  .description(
    'Deletes the stored releases and clones of repositories that belong to no project, and shrinks the store.',
  )
  .addOption(formatOption())
  .addHelpText('after', examples({ 'Get the disk space back': 'crdlog prune' }))
  .action(prune);
