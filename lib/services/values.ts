import { readFileSync } from 'node:fs';
import { decodeText } from '../base/decode';
import { UserError } from '../base/error';
import type { JsonObject } from '../base/json';
import { layered, parseValues } from '../snapshot/charts/layers';

function readText(file: string): string {
  try {
    return decodeText(readFileSync(file));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code
      ? new UserError(`Cannot read the values in ${file} (${code}). Check the path and its permissions.`)
      : error;
  }
}

/** As with Helm's own `--values`, a later file wins. */
export const readValues = (files: readonly string[]): JsonObject =>
  layered(files.map((file) => parseValues(file, readText(file))));
