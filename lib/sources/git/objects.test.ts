import { expect, it, onTestFinished } from 'vitest';
import { ObjectReader } from './objects';
import { createRepository } from './testing/repository';

const texts = ['a'.repeat(300_000), '', 'b'.repeat(10), 'c'.repeat(900_000)];
const { path, git } = createRepository({ v1: Object.fromEntries(texts.entries()) });
const ids = texts.map((_, file) => git('rev-parse', `v1:${file}`));

function openReader() {
  const objects = new ObjectReader(path);
  onTestFinished(() => objects.close());
  return objects;
}

it('gives bytes that later objects do not overwrite', async () => {
  const objects = openReader();
  const read = await Promise.all([...ids, '0'.repeat(40)].map((id) => objects.read(id)));
  expect(read.map(String)).toEqual([...texts, 'missing']);
});

it('goes on to the next object after a borrower has failed', async () => {
  const objects = openReader();
  const failed = objects.borrow(ids[0], (bytes) => JSON.parse(bytes));
  const next = objects.borrow(ids[2], String);
  await expect(failed).rejects.toThrow(SyntaxError);
  expect(await next).toBe(texts[2]);
});
