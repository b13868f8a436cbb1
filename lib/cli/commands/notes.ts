import { Command } from 'commander';
import { renderNotes } from '../../formats/notes/markdown';
import { type ComparisonOptions, runComparison, withComparisonOptions } from '../comparison';
import { examples, formatOption } from '../options';
import { print, printJson } from '../output';

interface NotesCommandOptions extends ComparisonOptions {
  format: 'markdown' | 'json';
}

async function run(from: string, to: string | undefined, options: NotesCommandOptions): Promise<void> {
  const { report, notes } = await runComparison([from, to], options, true);
  const markdown = renderNotes(report, notes);
  if (options.format === 'json') printJson({ ...report, markdown });
  else print(markdown);
}

export const command = withComparisonOptions(new Command('notes'))
  .summary('write upgrade notes in Markdown')
  .description('Writes upgrade notes for a changelog: whether you must act, the steps, old to new, and what is new.')
  .addOption(formatOption(['markdown', 'json']))
  .addHelpText(
    'after',
    examples({
      'Notes for a release': 'crdlog notes --repo . v1.4.0 v2.0.0 > UPGRADING.md',
      'A comment on a pull request': 'crdlog notes --repo . latest --short | gh pr comment --body-file -',
    }),
  )
  .action(run);
