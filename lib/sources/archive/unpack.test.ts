import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { tgz } from '../testing/publish';
import { unpack } from './unpack';

const zeros = new Uint8Array(100_000);

it('keeps every path inside the archive, and drops the attribute files of macOS', async () => {
  const packed = await tgz({ '../../a.yaml': 'a', '/b.yaml': 'b', './c/._d.yaml': '\0' });
  expect([...(await unpack('a.tgz', packed)).keys()]).toEqual(['a.yaml', 'b.yaml']);
});

it.each([
  ['gzip', gzipSync(zeros)],
  ['zip', zipSync({ zeros })],
])('stops a %s at the allowance, which all archives of a release share', async (_, packed) => {
  const allowance = { bytes: 150_000 };
  await unpack('first', packed, allowance);
  await expect(unpack('second', packed, allowance)).rejects.toThrow(/second unpacks to more than the limit/);
});

it('says that a cut-off archive is damaged', async () => {
  const packed = await tgz({ 'a.yaml': 'a' });
  await expect(unpack('a.tgz', packed.subarray(0, 40))).rejects.toThrow(/a.tgz is a damaged archive/);
});
