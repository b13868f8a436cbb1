import { createReadStream, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { decodeText } from '../base/decode';
import { UserError } from '../base/error';
import { FILE_TOO_LARGE, LIMITS } from '../base/limits';
import type { SampleFile } from '../crd/snapshot';
import { manifestFilesIn, readStream } from '../sources/disk/disk';

export interface InputFile extends SampleFile {
  bytes: Buffer;
  /** Whether it was found in a folder, where files of any other purpose may lie. */
  found: boolean;
}

const inputOf = (file: string, bytes: Buffer, found = false): InputFile => ({
  file,
  bytes,
  found,
  text: decodeText(bytes),
});

const refusal = (action: string, file: string, error: unknown, advice: string): unknown => {
  const { code } = error as NodeJS.ErrnoException;
  return code ? new UserError(`Cannot ${action} ${file} (${code}). ${advice}`) : error;
};

function readFound(file: string): InputFile[] {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) return [];
  if (stats.size > LIMITS.fileBytes) throw new UserError(`${file}: ${FILE_TOO_LARGE}`);
  return [inputOf(file, readFileSync(file), true)];
}

async function readPath(path: string): Promise<InputFile[]> {
  if (path === '-') return [inputOf('stdin', await readStream(process.stdin, 'stdin'))];
  try {
    if (!statSync(path).isDirectory()) return [inputOf(path, await readStream(createReadStream(path), path))];
    return manifestFilesIn(path).flatMap((file) => readFound(join(path, file)));
  } catch (error) {
    throw refusal('read', (error as NodeJS.ErrnoException).path ?? path, error, 'Check the path and its permissions.');
  }
}

/** Files, the YAML and JSON files under folders, and `-` for standard input. A file that is named twice counts once. */
export async function readInputs(paths: readonly string[]): Promise<InputFile[]> {
  const inputs = new Map<string, InputFile>();
  for (const path of new Set(paths)) for (const input of await readPath(path)) inputs.set(join(input.file), input);
  return [...inputs.values()];
}

const ENCODINGS: ((text: string) => Buffer)[] = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text}`),
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
];

/** `text` in the encoding that gives back the file's own bytes, so that untouched lines stay byte for byte. */
function encodeLike(input: InputFile, text: string): Buffer {
  const encode = ENCODINGS.find((candidate) => candidate(input.text).equals(input.bytes));
  if (!encode) throw new UserError(`${input.file} is not valid UTF-8, so nothing was written. Save it as UTF-8 first.`);
  if (!statSync(input.file).isFile() || !readFileSync(input.file).equals(input.bytes))
    throw new UserError(`${input.file} is a pipe or has changed since it was read, so nothing was written.`);
  return encode(text);
}

/** Replaces each file in one step, once all of them are known to be fit for it. Modes and links are kept. */
export async function writeChanged(changed: readonly [input: InputFile, text: string][]): Promise<void> {
  const encoded = changed.map(([input, text]) => ({ file: input.file, bytes: encodeLike(input, text) }));
  for (const { file, bytes } of encoded)
    await writeFileAtomic(file, bytes).catch((error: unknown) => {
      throw refusal('write', file, error, 'It is unchanged. Fix the cause and run the command again.');
    });
}
