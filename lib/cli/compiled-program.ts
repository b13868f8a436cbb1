import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import { PACKAGE_ROOT } from '../package';
import type * as Main from './main';

// An `import` would load all that `fs` otherwise loads on demand.
const { existsSync, readFileSync } = process.getBuiltinModule('fs');

/**
 * A comparison is over so soon that compiling its code is a good part of it. So the build keeps V8's bytecode beside the
 * bundle, which Node 20 can do only for a script. Under another V8 the bundle is compiled as usual.
 */
export const PROGRAM_FILE = join(PACKAGE_ROOT, 'dist/program.js');
export const BYTECODE_FILE = join(PACKAGE_ROOT, `dist/program-${process.versions.v8}-${process.arch}.bytecode`);

/** What the bundle is given, since a script has no `require`, `import()` or `import.meta` of its own. */
export const PROGRAM_PARAMETERS = 'module, require, importPackage, __filename, programUrl';

export function loadProgram(): { script: Script; main: typeof Main.main } {
  const cachedData = existsSync(BYTECODE_FILE) ? readFileSync(BYTECODE_FILE) : undefined;
  // The bytecode keeps this name, so a whole path would be that of the machine that built it.
  const script = new Script(readFileSync(PROGRAM_FILE, 'utf8'), { filename: 'crdlog/dist/program.js', cachedData });
  const program = { exports: {} as typeof Main };
  const importPackage = (name: string): Promise<unknown> => import(name);
  const url = pathToFileURL(PROGRAM_FILE).href;
  script.runInThisContext()(program, createRequire(url), importPackage, PROGRAM_FILE, url);
  return { script, main: program.exports.main };
}
