import { Command } from 'commander';
import { counted, listOf } from '../../base/prose';
import { openServices } from '../../services/context';
import { exportSite } from '../../services/export';
import { examples, type FormatOptions, formatOption, parseHttpUrl } from '../options';
import { print, printJson } from '../output';
import { withProgress } from '../progress';

interface ExportOptions extends FormatOptions {
  baseUrl?: string;
}

async function run(folder: string, names: string[], { baseUrl, format }: ExportOptions): Promise<void> {
  const services = await openServices();
  const site = await withProgress((onProgress) => exportSite(services, { folder, names, baseUrl, onProgress }));
  const size = `${counted(site.files, 'file')}, ${(site.bytes / 1e6).toFixed(1)} MB`;
  if (format === 'json') printJson(site);
  else
    print(
      `Wrote ${listOf(site.projects)} to ${folder} (${size}). Any static file server can serve it, under any path.`,
    );
}

export const command = new Command('export')
  .summary('write a static site, for GitHub Pages')
  .description('Writes the timeline, schemas, comparisons and notes of stored projects as a static site.')
  .argument('<folder>', 'where to write it')
  .argument('[name...]', 'the projects (default: all)')
  .option('--base-url <url>', 'where the site will be published, for the links in feeds', parseHttpUrl)
  .addOption(formatOption())
  .addHelpText(
    'after',
    examples({ "Publish this repository's history": 'crdlog add . --name widgets && crdlog export site widgets' }),
  )
  .action(run);
