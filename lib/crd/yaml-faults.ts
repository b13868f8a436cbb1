import { closest } from 'fastest-levenshtein';
import { isCollection } from 'yaml';
import { UserError } from '../base/error';
import { code } from '../base/prose';
import { formatPath, type ValuePath } from './path';
import { lineOf, parseNodes } from './yaml-nodes';

/** Something wrong in a file of settings. */
export interface SettingFault {
  path: ValuePath;
  message: string;
}

/** For a key that the mapping at `path` may not have. `known` has the keys of every level of the file. */
export const unknownKey = (path: ValuePath, key: string, known: string[]): SettingFault => ({
  path: [...path, key],
  message: known.includes(key)
    ? 'This key belongs at another level. Check its indentation.'
    : `Unknown key. Did you mean ${code(closest(key, known))}?`,
});

/** One line for each fault, which starts with its place in the file. */
export function refusalOfFile(file: string, text: string, faults: readonly SettingFault[]): UserError {
  const { documents, lines } = parseNodes(text);
  const document = documents.find(({ contents }) => isCollection(contents));
  const describe = ({ path, message }: SettingFault): string =>
    `${file}:${document ? lineOf(lines, document, path) : 1}: ${path.length ? `${formatPath(path)}: ` : ''}${message}`;
  return new UserError(faults.map(describe).join('\n'));
}
