import { type Command, InvalidArgumentError, Option } from 'commander';
import { parseKubernetes } from '../admission/kubernetes';
import type { Globs, ReadOptions } from '../history/types';
import { readValues } from '../services/values';

/** What `diff` and `check` can print. */
export const REPORT_FORMATS = ['text', 'json', 'markdown', 'github', 'sarif', 'junit', 'gitlab'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export interface FormatOptions {
  format: 'text' | 'json';
}

export type GlobOptions = Partial<Globs> & { asset?: string[]; values?: string[] };

/** The first format is the default. */
export const formatOption = (formats: readonly string[] = ['text', 'json']): Option =>
  new Option('--format <format>', 'how to print the result').choices(formats).default(formats[0]);

export const repoOption = (): Option =>
  new Option('--repo <repo>', "a git URL, path or bundle, helm+https://…, oci://… or a project's name");

export const kubernetesOption = (): Option =>
  new Option('--kubernetes <version>', 'judge as this version of Kubernetes does, such as 1.31').argParser(
    parseKubernetes,
  );

const repeatable = (flags: string, description: string): Option =>
  new Option(flags, `${description} (repeatable)`).argParser((value, earlier: string[] = []) => [...earlier, value]);

export const withGlobOptions = (command: Command): Command =>
  command
    .optionsGroup('Choosing files and tags:')
    .addOption(repeatable('--include <glob>', 'read only the files that match'))
    .addOption(repeatable('--exclude <glob>', 'pass over the files that match'))
    .addOption(repeatable('--tags <glob>', 'take the tags that match as the releases'))
    .addOption(repeatable('--asset <url>', "read this address, with {tag} in it, in place of each tag's tree"))
    .addOption(repeatable('--values <file>', 'render charts with these Helm values'))
    .optionsGroup('Options:');

/** Undefined when no glob was given, so that a project keeps its own. */
export function globsOf({ include, exclude, tags, asset, values }: GlobOptions): ReadOptions | undefined {
  if (!include && !exclude && !tags && !asset && !values) return undefined;
  const globs = { include: include ?? [], exclude: exclude ?? [], tags: tags ?? [] };
  return { ...globs, ...(asset && { assets: asset }), ...(values && { values: readValues(values) }) };
}

/** The end of a help page: each command line under what it does. */
export function examples(commands: Record<string, string>): string {
  const entries = Object.entries(commands).map(([purpose, line]) => `  # ${purpose}\n  ${line}`);
  return `\nExamples:\n${entries.join('\n\n')}`;
}

export function parseHttpUrl(text: string): string {
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('Give a whole address, such as https://crds.example.com.');
}
