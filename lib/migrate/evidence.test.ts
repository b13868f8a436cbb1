import { describe, expect, it } from 'vitest';
import { admit } from '../admission/admit';
import { toDefinition } from '../crd/definition';
import { crd, snapshotOf } from '../crd/testing/widgets';
import { toYaml } from '../crd/yaml';
import { rewriteCaption, rewriteDiff } from '../formats/rewrite';
import { compareSnapshots } from '../report/compare';
import { INTEGER, object, STRING, widgetVersion } from '../rules/example';
import { withEvidence } from './evidence';

const LIST = { type: 'array', items: STRING };
const FREE_FORM = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };

const widget = (spec, version = 'v1') => ({
  apiVersion: `example.com/${version}`,
  kind: 'Widget',
  metadata: { name: 'a' },
  spec,
});
const files = (manifests = {}) =>
  Object.entries(manifests).map(([file, manifest]) => ({ file, text: toYaml(manifest) }));

function compare(old, next, { before, after, renames } = {}) {
  const [from, to] = [snapshotOf(old), snapshotOf(next)];
  const report = compareSnapshots(from, to, { from: 'v1.0.0', to: 'v2.0.0', renames });
  return withEvidence(report, { snapshot: from, samples: files(before) }, { snapshot: to, samples: files(after) });
}
const compareSpecs = (old, next, options) => compare(crd(object(old)), crd(object(next)), options);
const rewriteIn = ({ findings }) => findings.find(({ rewrite }) => rewrite)?.rewrite;

describe("the project's own samples", () => {
  const old = { gone: STRING, count: INTEGER };
  const next = { count: { ...INTEGER, minimum: 0 } };

  it('put the change that hits one first, however slight it looks', () => {
    expect(compareSpecs(old, next).changes.map(({ impact }) => impact)).toEqual(['high', 'low']);
    const { changes, findings } = compareSpecs(old, next, { before: { 'a.yaml': widget({ count: -1 }) } });
    expect(changes[0]).toMatchObject({
      impact: 'high',
      harm: 'negative-number',
      why: expect.stringContaining('a.yaml'),
    });
    expect(findings.map(({ samples }) => samples)).toEqual([[{ file: 'a.yaml', line: 6 }], undefined]);
  });

  it('are no evidence where they pass, or failed already', () => {
    const before = { 'fine.yaml': widget({ count: 1 }), 'broken.yaml': widget({ count: -1.5 }) };
    expect(compareSpecs(old, next, { before }).findings.some(({ samples }) => samples)).toBe(false);
  });

  it('are held against a new API version too', () => {
    const beta = widgetVersion('v1beta1', { storage: true }, object(old));
    const both = crd({}, { versions: [beta, widgetVersion('v1', { storage: false }, object(next))] });
    const report = compare(crd({}, { versions: [beta] }), both, {
      before: { 'a.yaml': widget({ count: -1 }, 'v1beta1') },
    });
    expect(report.migrations[0].changes[0]).toMatchObject({ harm: 'negative-number', impact: 'high' });
  });
});

describe('what to write', () => {
  it('comes from the sample that sets the field at both releases, and names it', () => {
    const before = { 'other.yaml': widget({ zones: ['x'] }), 'a.yaml': widget({ zones: ['north'] }) };
    const after = { 'b.yaml': widget({ zones: { only: 1 } }), 'a.yaml': widget({ zones: { include: ['north'] } }) };
    const rewrite = rewriteIn(compareSpecs({ zones: LIST }, { zones: FREE_FORM }, { before, after }));
    expect(rewriteDiff(rewrite)).toBe(' spec:\n   zones:\n-    - north\n+    include:\n+      - north');
    expect(rewriteCaption(rewrite)).toBe('As in `a.yaml`.');
  });

  it('never comes from a sample that the new CRD refuses', () => {
    const samples = { before: { 'a.yaml': widget({ size: 'big' }) }, after: { 'a.yaml': widget({ size: 0 }) } };
    const rewrite = rewriteIn(compareSpecs({ size: STRING }, { size: { ...INTEGER, minimum: 5 } }, samples));
    expect(rewrite).toMatchObject({
      before: { spec: { size: 'big' } },
      after: { spec: { size: 5 } },
      illustrative: true,
    });
    expect(rewrite.afterSample).toBeUndefined();
  });

  it('is not made up where the schema names no keys', () => {
    const rewrite = rewriteIn(compareSpecs({ zones: LIST }, { zones: FREE_FORM }));
    expect([rewriteDiff(rewrite), rewriteCaption(rewrite)]).toEqual([
      undefined,
      expect.stringContaining('names no keys'),
    ]);
  });

  it.each([
    [
      'a lost value',
      { mode: { ...STRING, enum: ['fast', 'Safe'] } },
      { mode: { ...STRING, enum: ['Safe', 'Fast'] } },
      ' spec:\n-  mode: fast\n+  mode: Fast',
    ],
    [
      'a changed default',
      { size: { ...INTEGER, default: 1 } },
      { size: { ...INTEGER, default: 3 } },
      ' spec:\n+  size: 1',
    ],
    ['a removed field', { size: { ...INTEGER, minimum: 2 } }, {}, ' spec:\n-  size: 2'],
  ])('follows from the schemas for %s', (_, old, next, diff) => {
    const rewrite = rewriteIn(compareSpecs(old, next));
    expect(rewriteDiff(rewrite)).toBe(diff);
  });

  it('converts a moved value, with what its new parent requires', () => {
    const drain = object({ seconds: INTEGER, mode: { ...STRING, enum: ['Evict'] } }, { required: ['mode'] });
    const renames = [
      {
        crd: 'widgets.example.com',
        from: 'spec.timeout',
        to: 'spec.drain.seconds',
        conversion: { kind: 'duration-to-seconds' },
      },
    ];
    const before = { 'a.yaml': widget({ timeout: '2m' }) };
    const { after } = rewriteIn(compareSpecs({ timeout: STRING }, { drain }, { renames, before }));
    expect(after).toEqual({ spec: { drain: { mode: 'Evict', seconds: 120 } } });
    expect(admit(toDefinition(crd(object({ drain }))), widget(after.spec)).verdict).toBe('ok');
  });

  it('keeps an empty object whole, though the old text has a line like it', () => {
    const before = { 'a.yaml': widget({ config: 'a: 1\nservice:\n  x: 1\n' }) };
    const config = object({ service: object({}) }, { required: ['service'] });
    expect(rewriteDiff(rewriteIn(compareSpecs({ config: STRING }, { config }, { before })))).toMatch(
      /\+ +service: \{\}$/,
    );
  });

  it('is left out where no value passes the rules around it', () => {
    const never = { 'x-kubernetes-validations': [{ rule: '!has(self.size)' }] };
    const { findings } = compare(crd(object({ size: STRING })), crd(object({ size: INTEGER }, never)));
    expect(findings.find(({ rule }) => rule === 'type-changed').rewrite).toBeUndefined();
  });
});
