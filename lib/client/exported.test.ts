import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { toJson } from '../base/json';
import { parseJson } from '../crd/yaml-json';
import { summariseProject } from '../history/project-summary';
import { backendOver } from '../history/reads';
import { endpoint, ingested, number, text, WIDGETS, widget } from '../history/testing/history';
import { exportedArchive, PROJECTS_FILE, writeHistory } from './exported';

async function exported(history) {
  const files = new Map([[PROJECTS_FILE, toJson([summariseProject(history)])]]);
  const write = async (file, value) => void files.set(file, toJson(value));
  async function put(value) {
    const file = createHash('sha1').update(toJson(value)).digest('hex');
    await write(file, value);
    return file;
  }
  await writeHistory(history, { put, write }, () => {});
  return { files, backend: backendOver(exportedArchive(async (file) => parseJson(files.get(file)))) };
}

it('gives the same answers as the store', async () => {
  const { history, backend } = await ingested({
    'v1.0.0': widget({ size: text, a: endpoint }),
    'v1.1.0': widget({ size: number, a: endpoint }),
    'v2.0.0': widget({ size: { ...number, default: 9223372036854775807n }, b: endpoint }),
  });
  const site = (await exported(history)).backend;
  const reads = [
    ['timeline', 'widgets'],
    ['snapshot', 'widgets', 'latest'],
    ['report', 'widgets', 'v1.0.0', 'v2.0.0'],
    ['arrivals', 'widgets', 'v2.0.0', WIDGETS, 'v1'],
    ['fieldHistory', 'widgets', WIDGETS, 'spec.b.port'],
    ['search', 'unknown field "spec.a"'],
  ];
  for (const [name, ...args] of reads) expect(await site[name](...args), name).toEqual(await backend[name](...args));
});

it('writes a schema once, however many releases stamp their version on it', async () => {
  const stamped = (version) => {
    const [[file, manifest]] = Object.entries(widget({ endpoint }));
    return { [file]: { ...manifest, metadata: { ...manifest.metadata, annotations: { version } } } };
  };
  const { history } = await ingested(
    Object.fromEntries(['v1.0.0', 'v1.1.0', 'v1.2.0'].map((tag) => [tag, stamped(tag)])),
  );
  const { files } = await exported(history);
  expect([...files.values()].filter((content) => content.includes(endpoint.description))).toHaveLength(1);
});
