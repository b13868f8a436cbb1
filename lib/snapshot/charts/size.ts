import { toBase64 } from '@exodus/bytes/base64.js';
import { join } from 'pathe';
import { toJson } from '../../base/json';
import { RELEASE_LIMIT } from '../../crd/chart';
import type { Files } from '../files';
import type { Member } from './values';

const SAMPLES = 4;
const SAMPLE_LENGTH = 64 * 1024;
const BASE64_GROWTH = 4 / 3;

/** Helm stores the text as base64 of its gzip. */
async function storedLength(text: string): Promise<number> {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream('gzip'));
  return (await new Response(packed).arrayBuffer()).byteLength * BASE64_GROWTH;
}

/** A rough and quick estimate, which spares most charts the packing of all their files. */
async function sampledLength(text: string): Promise<number> {
  const starts = Array.from({ length: SAMPLES }, (_, i) => ((i + 0.5) * text.length) / SAMPLES - SAMPLE_LENGTH / 2);
  const sample = starts.map((start) => text.slice(start, start + SAMPLE_LENGTH)).join('');
  return ((await storedLength(sample)) * text.length) / sample.length;
}

/**
 * About how many bytes Helm's Secret takes for a release, or undefined if that is under half the limit. The Secret holds
 * what was rendered and the chart's own files, `crds/` among them, but not the files of subcharts.
 */
export async function secretSize(
  files: Files,
  { chart, defaults }: Member,
  manifest: string,
): Promise<number | undefined> {
  const stored = chart.paths.filter((path) => path !== 'values.yaml' && path !== 'Chart.yaml');
  const entries = await Promise.all(
    stored.map(async (name) => {
      const bytes = await files.read(join(chart.folder, name));
      return { name, data: typeof bytes === 'string' ? '' : toBase64(bytes) };
    }),
  );
  const text = toJson({ chart: { metadata: chart.metadata, files: entries, values: defaults }, manifest });
  if (text.length < RELEASE_LIMIT / 2 || (await sampledLength(text)) < RELEASE_LIMIT / 2) return undefined;
  const bytes = Math.round(await storedLength(text));
  return bytes < RELEASE_LIMIT / 2 ? undefined : bytes;
}
