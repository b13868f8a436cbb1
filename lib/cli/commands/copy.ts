import { Command } from 'commander';
import { counted } from '../../base/prose';
import { copyToDatabase } from '../../services/copy';
import { examples, type FormatOptions, formatOption } from '../options';
import { print, printJson } from '../output';
import { withProgress } from '../progress';

async function copy(folder: string | undefined, { format }: FormatOptions): Promise<void> {
  const copied = await withProgress((show) => copyToDatabase(folder, (table) => show(`Copying the ${table}`)));
  if (format === 'json') printJson({ copied });
  else print(`Copied ${counted(copied.projects, 'project')} and ${counted(copied.releases, 'release')}.`);
}

export const command = new Command('copy')
  .summary('copy a SQLite store into PostgreSQL')
  .description('Copies a SQLite store into the empty database at CRDLOG_DATABASE_URL, whole or not at all.')
  .argument('[folder]', 'crdlog.db, or the folder that holds it (default: the data folder)')
  .addOption(formatOption())
  .addHelpText(
    'after',
    examples({ 'Move to PostgreSQL': 'CRDLOG_DATABASE_URL=postgres://crdlog@db/crdlog crdlog copy' }),
  )
  .action(copy);
