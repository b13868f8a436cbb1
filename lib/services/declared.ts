import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { decodeText } from '../base/decode';
import { isUserError, UserError } from '../base/error';
import { canonicalJson } from '../base/json';
import type { ValuePath } from '../crd/path';
import { parseDocuments } from '../crd/yaml';
import { refusalOfFile, type SettingFault, unknownKey } from '../crd/yaml-faults';
import type { ReadOptions } from '../history/types';
import { normaliseGlobs } from '../snapshot/globs';
import { type Address, parseAddress } from '../sources/address';
import type { Services } from './context';
import { checkName, type Plan } from './projects';
import { defaultName, resolveTarget } from './repositories';

/** One project, as a file says that it should be. */
export interface Declaration {
  name: string;
  address: Address;
  globs: ReadOptions;
}

const list = z.union([z.string().transform((text) => [text]), z.array(z.string())], 'Give a text or a list of them');
const entry = z.strictObject({
  repo: z.string('Give a URL or a path'),
  name: z.string().optional(),
  include: list.optional(),
  exclude: list.optional(),
  tags: list.optional(),
  assets: list.optional(),
});
const fileSchema = z.strictObject({ projects: z.array(entry, 'Give a list of projects').nullable() });

const KEYS = [fileSchema, entry].flatMap(({ shape }) => Object.keys(shape));

function faultsOf(issue: z.core.$ZodIssue): SettingFault[] {
  const path = issue.path as ValuePath;
  return issue.code === 'unrecognized_keys'
    ? issue.keys.map((key) => unknownKey(path, key, KEYS))
    : [{ path, message: `${issue.message}.` }];
}

/** Every fault is reported with its line. A relative path starts at the file's folder. */
export async function readDeclarations(file: string): Promise<Declaration[]> {
  const text = await readFile(file).then(decodeText, ({ code }) => {
    throw new UserError(`Cannot read the projects in ${file} (${code}). Check --projects or CRDLOG_PROJECTS.`);
  });
  const { documents, errors } = parseDocuments(text);
  if (errors[0]) throw new UserError(`${file}:${errors[0].line}: ${errors[0].message}`);
  if (documents[1]) throw new UserError(`${file}:${documents[1].line}: Keep the projects in one YAML document.`);
  const { data, error } = fileSchema.safeParse(documents[0]?.value ?? {});
  const faults = error?.issues.flatMap(faultsOf) ?? [];

  const declared = new Map<string, Declaration>();
  for (const [index, { repo, name: given, ...globs }] of (data?.projects ?? []).entries()) {
    try {
      const path = resolve(dirname(file), repo);
      const address = parseAddress(existsSync(path) ? path : repo);
      const name = checkName(given ?? defaultName(address.source));
      if (declared.has(name.toLowerCase()))
        throw new UserError(`An earlier project is named ${name} too. Give this one a name.`);
      declared.set(name.toLowerCase(), { name, address, globs: normaliseGlobs(globs) });
    } catch (fault) {
      if (!isUserError(fault)) throw fault;
      faults.push({ path: ['projects', index], message: fault.message });
    }
  }
  if (faults.length > 0) throw refusalOfFile(file, text, faults);
  return [...declared.values()];
}

/** Refuses to remove a project that this process's file would add again. A faulty file declares nothing for certain. */
export async function checkRemovable({ projectsFile }: Services, name: string): Promise<void> {
  const declared = projectsFile ? await readDeclarations(projectsFile).catch(() => []) : [];
  if (declared.some((project) => project.name.toLowerCase() === name.toLowerCase()))
    throw new UserError(
      `${name} is in this server's file of projects, which would add it again. Delete it there first.`,
    );
}

/** What makes the store agree with a declaration. Undefined if it does already. */
export async function planDeclared(services: Services, declared: Declaration): Promise<Plan | undefined> {
  const { name, globs } = declared;
  // A folder inside a repository stands for the repository.
  const { address } =
    declared.address.kind === 'folder' ? await resolveTarget(services, declared.address.location) : declared;
  const existing = await services.store.project(name);
  const { source, location } = existing?.series.address ?? {};
  const isSame = source === address.source && [location, source].includes(address.location);
  if (isSame && canonicalJson(existing?.series.globs) === canonicalJson(globs)) return undefined;
  return { name: existing?.name ?? name, address, globs };
}
