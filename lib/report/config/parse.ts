import { closest } from 'fastest-levenshtein';
import type { z } from 'zod';
import { UserError } from '../../base/error';
import { isObject } from '../../base/json';
import { code } from '../../base/prose';
import type { ValuePath } from '../../crd/path';
import { parseDocuments } from '../../crd/yaml';
import { refusalOfFile, type SettingFault, unknownKey } from '../../crd/yaml-faults';
import { RULES } from '../../rules/catalogue';
import type { KnownRename } from '../types';
import { configSchema } from './schema';
import type { Config } from './types';

const KEYS = [
  ...Object.keys(configSchema.shape),
  'id',
  'rule',
  'crd',
  'version',
  'path',
  'reason',
  'from',
  'to',
  'toCrd',
  'convert',
  'values',
];

function faultsOf(issue: z.core.$ZodIssue): SettingFault[] {
  const path = issue.path as ValuePath;
  if (issue.code !== 'unrecognized_keys')
    return [{ path, message: issue.input === undefined ? 'This key is required.' : `${issue.message}.` }];
  return issue.keys.map((key) => unknownKey(path, key, KEYS));
}

/** A mistyped rule would otherwise match nothing, in silence. */
function unknownRules({ severities = {}, accepted = [] }: Pick<Config, 'severities' | 'accepted'>): SettingFault[] {
  const ids = RULES.map(({ id }) => id);
  const named = [
    ...Object.keys(severities).map((rule) => ({ rule, path: ['severities', rule] })),
    ...accepted.flatMap(({ rule }, index) => (rule ? { rule, path: ['accepted', index, 'rule'] } : [])),
  ];
  return named
    .filter(({ rule }) => !ids.includes(rule))
    .map(({ rule, path }) => ({ path, message: `Unknown rule. Did you mean ${code(closest(rule, ids))}?` }));
}

const asList = (globs: string | string[] | undefined): string[] | undefined =>
  typeof globs === 'string' ? [globs] : globs;

type WrittenRename = NonNullable<z.output<typeof configSchema>['renames']>[number];

function toRename({ convert, values, ...rename }: WrittenRename): KnownRename {
  if (convert) return { ...rename, conversion: { kind: convert } };
  if (!values) return rename;
  return {
    ...rename,
    conversion: { kind: 'values', values: Object.entries(values).map(([from, to]) => ({ from, to })) },
  };
}

/** Reads `.crdlog.yaml`. Every fault is reported with its line. */
export function parseConfig(file: string, text: string): Config {
  const { documents, errors } = parseDocuments(text);
  const [syntax] = errors;
  if (syntax) {
    const advice = /:\s+\*|-\s+\*|\[\*/.test(text) ? ' A glob that starts with * needs quotes.' : '';
    throw new UserError(`${file}:${syntax.line}: ${syntax.message}${advice}`);
  }
  const [first, second] = documents.filter(({ value }) => value !== null);
  if (!first) return {};
  if (second) throw new UserError(`${file}:${second.line}: Keep the settings in one YAML document.`);

  // A key with nothing under it, such as a list whose last entry was deleted, says nothing.
  const { value } = first;
  const given = isObject(value) ? Object.fromEntries(Object.entries(value).filter(([, item]) => item !== null)) : value;
  const { data, error } = configSchema.safeParse(given, { reportInput: true });
  const faults = data ? unknownRules(data) : error.issues.flatMap(faultsOf);
  if (!data || faults.length > 0) throw refusalOfFile(file, text, faults);
  return {
    ...data,
    include: asList(data.include),
    exclude: asList(data.exclude),
    tags: asList(data.tags),
    renames: data.renames?.map(toRename),
  };
}
