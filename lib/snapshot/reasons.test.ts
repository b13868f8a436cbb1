import { expect, it, vi } from 'vitest';
import { toYaml } from '../crd/yaml';
import { widget } from './testing/widgets';

const { metadata, spec, ...head } = widget();
const FILES = {
  'crds/widgets.yaml': toYaml(widget()),
  'bases/widgets.yaml': toYaml({ ...widget(), apiVersion: 'apiextensions.k8s.io/v1beta1' }),
  'patches/widgets.yaml': toYaml({ ...head, metadata, spec: { conversion: { strategy: 'Webhook' } } }),
  'v0.1.0/gadgets.yaml': toYaml(widget(['a'], 'gadgets')),
  'v0.2.0/widgets.yaml': toYaml(widget()),
  'crds/gizmos.yaml': 'version https://git-lfs.github.com/spec/v1\n',
};

async function read(before) {
  const { plainReader, readSnapshot, scanFiles } = await import('./read-files');
  const files = { paths: Object.keys(FILES).sort(), read: async (path) => Buffer.from(FILES[path]) };
  const context = {
    origin: 'commit',
    globs: { include: [], exclude: [], tags: [] },
    moment: { numbers: [1], released: true, isOlder: () => false },
    precedent: { definitions: before.map((plural) => ({ name: `${plural}.acme.io`, file: `crds/${plural}.yaml` })) },
  };
  return readSnapshot(await scanFiles(files, context, plainReader), context, plainReader);
}

it.each([[['widgets']], [['widgets', 'gizmos']], [['widgets', 'as', 'bs']]])(
  'reads the same after %j when every reason is reworded',
  async (before) => {
    vi.doUnmock('./reasons');
    vi.resetModules();
    const { gap, skipped, problems, ...rest } = await read(before);
    const words = () => 'Other words.';
    vi.doMock('./reasons', () => ({ describeGap: words, describePassedOver: words, UNREAD: { lfs: words() } }));
    vi.resetModules();
    expect(await read(before)).toEqual({
      ...rest,
      gap: gap && words(),
      skipped: skipped.map((file) => ({ ...file, reason: words() })),
      problems: problems.map((problem) => ({ ...problem, message: words() })),
    });
    expect([Boolean(gap), skipped.length, problems.length]).toEqual([before.length > 1, 4, 1]);
  },
);
