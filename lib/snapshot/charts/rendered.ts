import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { groupBy } from '../../base/group';
import type { SnapshotContext } from '../context';
import type { Files } from '../files';
import { fileFilter } from '../globs';
import type { Parsed } from '../parse-file';
import type { Reader, Scanned } from '../reader';
import { UNKNOWN } from './template/values';

/** A definition as Helm renders it, where no file spells it out that way. */
export interface RenderedDefinition {
  name: string;
  /** The file that it counts as being read from. */
  file: string;
  text: string;
}

/** Every reader takes a file in this folder for a template. */
const asTemplatePath = (file: string): string => `templates/${file}`;

/** Turns what is unknown back into an action, which the reader of templates knows to be a hole. */
const asTemplate = (text: string): string => text.replaceAll('{{', '{{"{{"}}').replaceAll(UNKNOWN, '{{ unknown }}');

function renderedFiles(byFile: ReadonlyMap<string, RenderedDefinition[]>): Files {
  const contents = new Map(
    [...byFile].map(([file, definitions]) => {
      const text = definitions.map((definition) => asTemplate(definition.text)).join('\n---');
      return [asTemplatePath(file), new TextEncoder().encode(text)];
    }),
  );
  const bytesOf = (path: string): Uint8Array => contents.get(path) ?? new Uint8Array();
  return {
    paths: [...contents.keys()].sort(),
    read: async (path) => bytesOf(path).slice(),
    idOf: (path) => bytesToHex(sha256(bytesOf(path))),
  };
}

/** A rendered definition takes the place of the written one and keeps its line. The file's others are switched off. */
function overlaid<M>(written: Parsed<M>, rendered: Parsed<M>): Parsed<M> {
  if (rendered.definitions.length === 0) return written;
  const lineOf = (name: string): number => written.definitions.find((found) => found.name === name)?.line ?? 1;
  const others = written.definitions.filter(({ name }) => !rendered.definitions.some((found) => found.name === name));
  return { definitions: [...others, ...rendered.definitions.map((found) => ({ ...found, line: lineOf(found.name) }))] };
}

/** Has templated definitions read as Helm renders them, and adds those that only rendering brings to light. */
export async function withRendered<M>(
  scanned: Scanned,
  rendered: RenderedDefinition[],
  { globs }: SnapshotContext,
  reader: Reader<M>,
): Promise<{ scanned: Scanned; reader: Reader<M> }> {
  if (rendered.length === 0) return { scanned, reader };
  const byFile = groupBy(rendered, ({ file }) => file);
  const files = renderedFiles(byFile);
  const filter = fileFilter(globs);
  const [copies, scans] = [[...scanned.copies], new Map(scanned.scans)];
  for (const [file, definitions] of byFile) {
    const isFound = (name: string): boolean =>
      copies.some((copy) => copy.file === file && copy.name === name && !copy.incomplete);
    const place = filter.included(file);
    if (place === undefined || filter.excluded(file) || definitions.every(({ name }) => isFound(name))) continue;
    const [scan = {}] = await reader.scan(files, [asTemplatePath(file)]);
    const fresh = scan.copies?.filter(({ name, incomplete }) => !incomplete && !isFound(name)) ?? [];
    copies.push(...fresh.map((facts) => ({ ...facts, file, place, bundle: false, linked: false })));
    if (fresh.length > 0) scans.set(file, scan);
  }
  return {
    scanned: { ...scanned, copies, scans },
    reader: {
      scan: (from, paths) => reader.scan(from, paths),
      async parse(from, file) {
        const written = await reader.parse(from, file);
        return byFile.has(file) ? overlaid(written, await reader.parse(files, asTemplatePath(file))) : written;
      },
    },
  };
}
