import { asString, dig, type Json } from '@/lib/base/json';
import type { SampleFile } from '@/lib/crd/snapshot';

export type FilePair = Record<'old' | 'next', SampleFile>;

export const BUNDLE_FILE = 'crdlog-comparison.json';

/** Both sides of a comparison as one text, for an address or a file. */
export const writeBundle = ({ old, next }: FilePair): string => JSON.stringify({ crdlogComparison: 1, old, next });

function sideOf(bundle: Json, side: keyof FilePair): SampleFile | undefined {
  const [file, text] = [asString(dig(bundle, side, 'file')), asString(dig(bundle, side, 'text'))];
  return file === undefined || text === undefined ? undefined : { file, text };
}

/** Undefined for any other text, such as a CRD in JSON. */
export function readBundle(text: string): FilePair | undefined {
  try {
    const bundle: Json = JSON.parse(text);
    const [old, next] = [sideOf(bundle, 'old'), sideOf(bundle, 'next')];
    return dig(bundle, 'crdlogComparison') === 1 && old && next ? { old, next } : undefined;
  } catch {
    return undefined;
  }
}
