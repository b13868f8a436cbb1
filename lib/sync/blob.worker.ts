import type { BlobAddress } from '../snapshot/files';
import { ObjectReader } from '../sources/git/objects';
import { type BlobTask, type BlobTaskResult, blobRunner } from './blob-task';

const run = blobRunner();
const repositories = new Map<string, ObjectReader>();

async function bytesOf(content: Uint8Array | BlobAddress): Promise<Uint8Array | undefined> {
  if (content instanceof Uint8Array) return content;
  const objects = repositories.get(content.repository) ?? new ObjectReader(content.repository);
  repositories.set(content.repository, objects);
  const bytes = await objects.read(content.id).catch(() => undefined);
  return typeof bytes === 'string' ? undefined : bytes;
}

/** Undefined if some address gave no bytes. The source itself then fetches them, or tells why it cannot. */
export default async function work(task: BlobTask<Uint8Array | BlobAddress>): Promise<BlobTaskResult | undefined> {
  const read = await Promise.all(task.blobs.map(async (blob) => ({ ...blob, content: await bytesOf(blob.content) })));
  const blobs = read.flatMap(({ content, ...rest }) => (content ? { ...rest, content } : []));
  return blobs.length === read.length ? run({ kind: task.kind, blobs }) : undefined;
}

/** A thread that ends without waiting for its git leaves a zombie behind. */
export async function closeRepositories(): Promise<void> {
  for (const objects of repositories.values()) objects.close();
  await Promise.all([...repositories.values()].map(({ ended }) => ended));
}
