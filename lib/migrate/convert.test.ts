import { describe, expect, test } from 'vitest';
import { crd, snapshotOf } from '../crd/testing/widgets';
import { openCheck } from '../history/check';
import { parseConfig } from '../report/config/parse';
import { widgetVersion } from '../rules/example';
import { fixManifests } from './fix';
import { versionNotes } from './summary';
import { HEAD, integer, object, text } from './testing/upgrades';

const list = (items) => ({ type: 'array', items });
const MAP = { type: 'object', additionalProperties: text };
const drain = { description: 'How long the controller spends on draining a node.' };

const V1 = object({
  owner: object({ apiVersion: text, kind: text }),
  drainTimeout: { ...text, ...drain },
  resyncSeconds: integer,
  zone: text,
  args: MAP,
  tags: MAP,
  pods: MAP,
  disk: list(object({ size: text, mirror: list(object({ host: text })) })),
  mode: { ...text, enum: ['fast-path', 'Safe'] },
  disableCache: { type: 'boolean' },
  retryStrategy: object({ limit: integer, waitPeriod: text }),
  peers: list(object({ host: text })),
  peerPort: { ...integer, description: 'The port on which each peer listens.' },
});
const V2 = object({
  owner: object({ group: { ...text, pattern: '^[^/]*$' }, kind: text }),
  deletion: object({ drainTimeoutSeconds: { ...integer, ...drain, maximum: 3600 } }),
  resyncMs: integer,
  zones: list(text),
  args: list(object({ name: text, value: text })),
  tags: list(object({ key: text, value: text })),
  pods: object({ matchLabels: MAP }),
  disk: object({ size: text, mirror: object({ host: text }) }),
  mode: { ...text, enum: ['FastPath', 'Safe'] },
  enableCache: { type: 'boolean' },
  retry: object({ limit: integer, waitPeriodSeconds: integer }),
  peers: list(object({ host: text, port: { ...integer, description: 'The port on which each peer listens.' } })),
});
const versions = [widgetVersion('v1', { deprecated: true }, V1), widgetVersion('v2', { storage: true }, V2)];
const to = snapshotOf(crd({}, { versions, conversion: { strategy: 'Webhook' } }));
const NEW_HEAD = HEAD.replace('/v1', '/v2');

const files = (source: string) => [{ file: 'a.yaml', text: source }];
const migrate = (spec: string) => fixManifests(files(HEAD + spec), { to }, 'v2');

describe('on the way to a version that is asked for, it converts', () => {
  test.each([
    ['an apiVersion to its group', '  owner:\n    apiVersion: a.io/v1 # why\n', '  owner:\n    group: a.io # why\n'],
    ['a duration to seconds', '  drainTimeout: 1m30s # why\n', '  deletion:\n    drainTimeoutSeconds: 90 # why\n'],
    ['seconds to milliseconds', '  resyncSeconds: 2\n', '  resyncMs: 2000\n'],
    ['a scalar to a list', '  zone: east # why\n', '  zones:\n    - east # why\n'],
    ['a map to names and values', '  args:\n    v: "2" # why\n', '  args:\n    - name: v\n      value: "2" # why\n'],
    ['a map to keys and values', '  tags: {a: b}\n', '  tags: [{key: a, value: b}]\n'],
    ['a map to matchLabels', '  pods:\n    app: a # why\n', '  pods:\n    matchLabels:\n      app: a # why\n'],
    [
      'lists of one to their items, inside each other too',
      '  disk:\n  - size: 1Gi # why\n    mirror: [{host: a}]\n',
      '  disk:\n    size: 1Gi # why\n    mirror: {host: a}\n',
    ],
    ['a respelled value', '  mode: fast-path\n', '  mode: FastPath\n'],
    ['a switch that was turned round', '  disableCache: true\n', '  enableCache: false\n'],
    [
      'a field inside an object that moves',
      '  retryStrategy:\n    waitPeriod: 2m\n    limit: 1\n',
      '  retry:\n    waitPeriodSeconds: 120\n    limit: 1\n',
    ],
  ])('%s', (_, before, after) => {
    const {
      files: [migrated],
      manual,
      check,
    } = migrate(before);
    expect([migrated.text, manual, check.summary.ok]).toEqual([NEW_HEAD + after, [], 1]);
  });
});

describe('it leaves to a person, with the likely place,', () => {
  test.each([
    ['a duration that is no whole number of seconds', '  drainTimeout: 1500ms\n', 'spec.deletion.drainTimeoutSeconds'],
    ['a value that the target would reject', '  drainTimeout: 2h\n', 'less than or equal to 3600'],
    ['a list of two where one item is allowed', '  disk:\n  - size: 1Gi\n  - size: 2Gi\n', 'as the one item'],
    ['a move that is only a suggestion', '  peerPort: 80\n', 'may have moved to `spec.peers[].port`'],
  ])('%s', (_, spec, advice) => {
    const {
      files: [migrated],
      manual,
    } = migrate(spec);
    expect(migrated.text).toBe(NEW_HEAD + spec);
    expect(manual).toMatchObject([{ line: 6, message: expect.stringContaining(advice) }]);
  });
});

test('without a version, it changes nothing that is served, and says what replaces it', async () => {
  const check = await openCheck(files(`${HEAD}  zone: east\n`), { to });
  expect(check.fix().applied).toEqual([]);
  expect(versionNotes(check.outcome())).toEqual([
    '`example.com/v1` is deprecated, and `example.com/v2` replaces it (1 manifest).',
  ]);
  expect(check.apiVersions()).toEqual(['v2']);
  expect(() => check.fix('v3')).toThrow('Choose `v1` or `v2`');
});

test('a manifest can be judged as if only its apiVersion had changed', async () => {
  const check = await openCheck(files(`${HEAD}  zone: east\n`), { from: to, to });
  expect(check.outcome({ from: 'v1', to: 'v2' }).results).toMatchObject([
    {
      verdict: 'pruned',
      before: 'ok',
      issues: [{ line: 6, cause: 'upgrade', clue: { places: [{ to: 'spec.zones' }] } }],
    },
  ]);
});

test('a configuration can name a conversion, or new values', () => {
  const { renames } = parseConfig(
    '.crdlog.yaml',
    `renames:
      - { crd: widgets.example.com, from: spec.wait, to: spec.resyncMs, convert: duration-to-milliseconds }
      - { crd: widgets.example.com, from: spec.mode, to: spec.mode, values: { Careful: Safe } }`,
  );
  const fixed = fixManifests(files(`${NEW_HEAD}  wait: 1.5s\n  mode: Careful\n`), { to, renames });
  expect(fixed.files[0].text).toBe(`${NEW_HEAD}  resyncMs: 1500\n  mode: Safe\n`);
});
