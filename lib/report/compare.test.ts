import { describe, expect, test } from 'vitest';
import { crd, snapshotOf } from '../crd/testing/widgets';
import { INTEGER, legacyWidget, object, STRING, widget, widgetVersion } from '../rules/example';
import { bumpOf } from './bump';
import { groupFindings } from './changes';
import { compareSnapshots } from './compare';
import { outlineOf } from './outline';
import { compareVersions } from './versions';

const compare = (old, next, options = {}) =>
  compareSnapshots(snapshotOf(old), snapshotOf(next), { from: 'a', to: 'b', ...options });
const under = (rule, report) => report.findings.filter((finding) => finding.rule === rule);
const stored = (name, spec) => widgetVersion(name, { storage: true }, spec);
const withVersions = (...versions) => widget(undefined, { versions });
const withRoot = (root) => withVersions({ ...stored('v1'), schema: { openAPIV3Schema: root } });

describe('findings', () => {
  test('a removed object is one finding', () => {
    const { findings } = compare(crd(object({ tls: object({ key: STRING, certificate: STRING }) })), crd(object({})));
    expect(findings).toMatchObject([{ rule: 'field-removed', path: 'spec.tls', version: 'v1', affects: 'manifests' }]);
  });

  test('an id comes from the rule and the place alone', () => {
    const [first, second] = [5, 3].map(
      (maximum) => compare(crd(object({ n: INTEGER })), crd(object({ n: { ...INTEGER, maximum } }))).findings[0],
    );
    expect(first.message).not.toBe(second.message);
    expect(first.id).toBe(second.id);
  });

  test('fields that share one schema object, as aliases and stored releases do, are judged as if apart', () => {
    const name = { type: 'string' };
    const spec = (properties) => object(properties, { required: ['a', 'b'] });
    const old = crd(spec({ a: name, b: name, n: INTEGER }));
    const next = crd(
      spec({ a: { ...name, enum: ['left'] }, b: { ...name, enum: ['right'] }, n: { ...INTEGER, maximum: 3 } }),
    );
    const report = compare(old, next);
    expect(under('bound-changed', report)[0].proof.manifest.spec).toMatchObject({ a: 'left', b: 'right' });
    expect(report).toEqual(compare(JSON.parse(JSON.stringify(old)), next));
  });

  test('field names are arbitrary', () => {
    const old = crd(
      object(
        JSON.parse('{"__proto__": {"type": "string"}, "constructor": {"type": "string"}, "a.b": {"type": "string"}}'),
      ),
    );
    const { findings } = compare(old, crd(object({})));
    expect(findings.map(({ path }) => path)).toEqual(['spec.__proto__', 'spec.constructor', 'spec["a.b"]']);
    expect(findings.map(({ proof }) => Object.keys(proof.manifest.spec))).toEqual([
      ['__proto__'],
      ['constructor'],
      ['a.b'],
    ]);
  });

  test('a change to status says whom it affects', () => {
    const [finding] = compare(
      withRoot(object({ status: object({ phase: STRING }) })),
      withRoot(object({ status: object({ phase: INTEGER }) })),
    ).findings;
    expect(finding).toMatchObject({ severity: 'breaking', affects: 'status', proof: { effect: 'rejected' } });
    expect(finding.message).toContain('controllers and readers');
  });

  test('the fields of every resource need no declaring, but a name can be constrained', () => {
    const head = object({ apiVersion: STRING, kind: STRING, metadata: { type: 'object' } });
    expect(compare(withRoot(head), withRoot(object({}))).findings).toEqual([]);
    const [finding] = compare(
      withRoot(head),
      withRoot(object({ metadata: object({ name: { ...STRING, maxLength: 20 } }) })),
    ).findings;
    expect(finding).toMatchObject({ severity: 'breaking', path: 'metadata.name' });
    expect(finding.proof.manifest.metadata.name).toHaveLength(21);
  });

  test('a rule on the whole object is proven', () => {
    const root = object({ spec: object({}) });
    const [finding] = compare(
      withRoot(root),
      withRoot({ ...root, 'x-kubernetes-validations': [{ rule: "self.metadata.name == 'default'" }] }),
    ).findings;
    expect(finding).toMatchObject({ severity: 'breaking', path: null, version: 'v1', proof: { effect: 'rejected' } });
  });

  test('a proof trips its own change alone', () => {
    const old = crd(object({ mode: STRING, size: INTEGER, colour: STRING }, { required: ['mode'] }));
    const next = crd(object({ mode: { ...STRING, enum: ['Fast'] }, size: INTEGER }, { required: ['mode', 'size'] }));
    expect(under('field-removed', compare(old, next))[0].proof).toMatchObject({
      effect: 'pruned',
      manifest: { spec: { mode: 'Fast', size: 1 } },
    });
  });

  test('a new type is shown by example only where the schema says what it holds', () => {
    const list = { type: 'array', items: STRING };
    const exampleFor = (next) =>
      compare(crd(object({ hosts: list })), crd(object({ hosts: next }))).findings[0].example;
    expect(exampleFor(object({ include: list }))).toMatchObject({ before: ['example'], after: { include: [] } });
    expect(exampleFor({ type: 'object', 'x-kubernetes-preserve-unknown-fields': true })).toBeUndefined();
  });

  test('a CRD that keeps unknown fields loses nothing with a field', () => {
    expect(compare(legacyWidget(), legacyWidget(object({}))).findings).toMatchObject([
      { rule: 'field-undeclared', severity: 'safe' },
    ]);
  });

  test('one change in several places is one group', () => {
    const twice = (field) =>
      crd(object({ primary: object({ port: field }), replica: object({ port: field }), size: field }));
    const groups = groupFindings(compare(twice(INTEGER), twice({ ...INTEGER, minimum: 1 })).findings);
    expect(groups.map((group) => group.map(({ path }) => path))).toEqual([
      ['spec.primary.port', 'spec.replica.port'],
      ['spec.size'],
    ]);
  });
});

describe('the record', () => {
  test('a gap is no wave of removals', () => {
    const report = compareSnapshots(
      snapshotOf(widget()),
      { ...snapshotOf(), gap: 'no CRDs are committed' },
      { from: 'a', to: 'b' },
    );
    expect(report.findings).toEqual([]);
    expect(report.notices.join()).toContain('no CRDs are committed');
  });

  test('a removed CRD points to a file that could not be read, and to a chart that will delete it', () => {
    const chartCopies = [
      {
        name: 'widgets.example.com',
        chart: 'widgets',
        file: 'templates/crd.yaml',
        inTemplates: true,
        keepPolicy: false,
      },
    ];
    const next = { ...snapshotOf(), problems: [{ file: 'crds/widgets.yaml', message: 'bad indentation' }] };
    const { findings } = compareSnapshots({ ...snapshotOf(widget()), chartCopies }, next, { from: 'a', to: 'b' });
    expect(findings).toMatchObject([
      { rule: 'crd-removed', hint: expect.stringContaining('crds/widgets.yaml') },
      { rule: 'left-helm-templates' },
    ]);
  });

  test('what a template hides is not called removed', () => {
    const next = snapshotOf(widget(object({})));
    next.definitions[0].hidden = [{ version: 'v1', path: 'spec' }];
    const report = compareSnapshots(snapshotOf(widget()), next, { from: 'a', to: 'b' });
    expect(report.findings).toEqual([]);
    expect(report.notices.join()).toContain('hides part of the schema');
  });

  test.each([
    ['v1.9.3', 'v2.0.1', 'major'],
    ['0.18.5', 'release-0.19.0', 'minor'],
    ['v1.2.0-rc.1', 'v1.2.3', 'patch'],
    ['old.yaml', 'new.yaml', undefined],
  ])('from %s to %s is a %s release', (from, to, bump) => expect(bumpOf(from, to)).toBe(bump));
});

describe('stored versions', () => {
  const release = (tag, manifest) => ({ tag, definitions: snapshotOf(manifest).definitions.map(outlineOf) });
  const [first, second, third, fourth] = [
    withVersions(stored('v1alpha1')),
    withVersions(widgetVersion('v1alpha1'), stored('v1beta1')),
    withVersions(widgetVersion('v1beta1'), stored('v1')),
    withVersions(stored('v1')),
  ];

  test('one that an earlier release stored counts', () => {
    expect(under('stored-version-removed', compare(second, third))).toEqual([]);
    const [finding] = under('stored-version-removed', compare(second, third, { earlier: [release('1.0', first)] }));
    expect(finding.remedy).toMatch(/^Before you upgrade/);
    expect(finding.commands.at(-1)).toContain('"storedVersions":["v1beta1"]');
  });

  test('a range names every release to stop at', () => {
    const [finding] = under(
      'stored-version-removed',
      compare(first, fourth, { between: [release('2.0', second), release('3.0', third)] }),
    );
    expect(finding.remedy).toContain('Stop at `2.0` and `3.0`');
  });

  test.each(["a'; rm -rf ~.example.com", '--all.example.com'])('no command names %s', (name) => {
    const named = (manifest) => ({ ...manifest, metadata: { name } });
    const [finding] = under('stored-version-removed', compare(named(first), named(fourth)));
    expect([finding.commands, finding.procedures]).toEqual([undefined, undefined]);
  });
});

describe('diverging versions', () => {
  const composite = (...versions) => ({
    ...withVersions(...versions.map(({ storage, ...version }) => ({ ...version, referenceable: storage }))),
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'CompositeResourceDefinition',
  });
  const before = object({ placement: STRING });
  const diverged = [widgetVersion('v1', {}, before), stored('v2', object({ site: STRING }))];

  test("an XRD's referenceable version is its storage version", () => {
    const report = compare(composite(stored('v1', before)), composite(...diverged));
    const [finding] = under('versions-diverge', report);
    expect(finding).toMatchObject({ severity: 'breaking', path: 'spec.placement', proof: { effect: 'pruned' } });
    // Nothing but its type says that `site` took its place, so that is told as a fact of its own.
    expect(finding.successors).toBeUndefined();
    expect(under('versions-diverge', report)[1].message).toContain('spec.site');
    expect(finding.remedy).toContain('optional and deprecated');
    expect(report.migrations).toMatchObject([
      { from: 'example.com/v1', to: 'example.com/v2', forced: false, findings: [{ path: 'spec.placement' }] },
    ]);
  });

  test('free-form data that the storage version does not keep is lost', () => {
    const open = object({ extra: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } });
    const closed = stored('v2', object({ extra: object({ a: STRING }) }));
    const report = compare(withVersions(stored('v1', open)), withVersions(widgetVersion('v1', {}, open), closed));
    expect(under('versions-diverge', report)).toMatchObject([
      { severity: 'breaking', path: 'spec.extra', proof: { effect: 'pruned', at: ['spec', 'extra', 'example'] } },
    ]);
  });

  test('what was already so is not reported', () => {
    const later = [diverged[0], stored('v2', object({ site: { ...STRING, description: 'Where.' } }))];
    expect(under('versions-diverge', compare(withVersions(...diverged), withVersions(...later)))).toEqual([]);
  });

  test('a webhook that kustomize patches in counts', () => {
    const next = snapshotOf(withVersions(...diverged));
    next.definitions[0].webhookPatch = 'config/crd/patches/webhook.yaml';
    const report = compareSnapshots(snapshotOf(withVersions(stored('v1', before))), next, { from: 'a', to: 'b' });
    expect(under('versions-diverge', report)).toEqual([]);
    expect(under('conversion-changed', report)).toHaveLength(1);
  });

  test('two versions of one definition compare, and a wrong name lists the real ones', () => {
    const [definition] = snapshotOf(withVersions(...diverged)).definitions;
    const between = (from, to) =>
      compareVersions({ definition, version: from }, { definition, version: to }, { from, to });
    expect(between('v1', 'v2').findings).toMatchObject([
      { rule: 'field-removed', path: 'spec.placement' },
      { rule: 'field-added', path: 'spec.site' },
    ]);
    expect(() => between('v1', 'v3')).toThrow('It has v1, v2');
  });
});

test.each([
  ["self != 'isIP(x)'", '1.25'],
  ["self.?name.orValue('') != ''", '1.29'],
  ['sets.contains(self.a, self.b)', '1.30'],
  ['isIP(self.ip)', '1.31'],
  ['self.all(key, value, key != value)', '1.33'],
  ['isSemver(self.version)', '1.34'],
])('the rule %s needs Kubernetes %s', (rule, lowest) => {
  const text = { type: 'string', maxLength: 9 };
  const texts = { type: 'array', items: text, maxItems: 9 };
  const fields = { a: texts, b: texts, ip: text, version: text };
  const [definition] = snapshotOf(crd(object(fields, { 'x-kubernetes-validations': [{ rule }] }))).definitions;
  expect(outlineOf(definition).kubernetes).toEqual({ lowest, highest: null });
});

test('the keep policy is not called lost while an unrendered template may hold it', () => {
  const kept = {
    ...widget(),
    metadata: { name: 'widgets.example.com', annotations: { 'helm.sh/resource-policy': 'keep' } },
  };
  const rulesFor = (skipped) =>
    compareSnapshots(snapshotOf(kept), { ...snapshotOf(widget()), skipped }, { from: 'a', to: 'b' }).findings.map(
      ({ rule }) => rule,
    );
  expect(rulesFor([])).toEqual(['keep-policy-changed']);
  expect(rulesFor([{ file: 'chart/templates/crd.yaml', reason: 'A template.', spare: true }])).toEqual([]);
});
