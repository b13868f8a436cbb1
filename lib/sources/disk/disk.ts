import { lstatSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../../base/decode';
import type { JsonObject } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { isTemplatePath } from '../../crd/read';
import type { FileSet } from '../../snapshot/assemble';
import { blockParser } from '../../snapshot/block-parser';
import { type Scan, scanFile, tooLarge } from '../../snapshot/scan';

/** One for all folders, so that the two sides of a comparison share what they have in common. */
const parseFile = blockParser();

function scanOnDisk(path: string, isTemplate: boolean): Scan {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return {};
    return stats.size > LIMITS.fileBytes ? tooLarge() : scanFile(readFileSync(path), isTemplate);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return { errors: [{ line: 1, message: `The file cannot be opened (${code}). Check its permissions.` }] };
  }
}

/** `files` are relative to `root`. */
export const diskFiles = (root: string, files: readonly string[]): FileSet<JsonObject> => ({
  files,
  scan: async (wanted) => wanted.map((file) => scanOnDisk(join(root, file), isTemplatePath(file))),
  parse: async (file) => parseFile(readFileSync(join(root, file)), isTemplatePath(file)),
  isLink: (file) => lstatSync(join(root, file)).isSymbolicLink(),
  async text(file) {
    try {
      return decodeText(readFileSync(join(root, file)));
    } catch {
      return undefined;
    }
  },
});
