import { describe, expect, test } from 'vitest';
import { withValue } from '../../admission/install/older';
import { toYaml } from '../../crd/yaml';
import { compare, lint } from '../../index';
import { lintSnapshot } from '../../report/lint';
import { normaliseGlobs } from '../../snapshot/globs';
import { UNRELEASED } from '../../snapshot/moment';
import { plainReader, readSnapshot, scanFiles } from '../../snapshot/read-files';
import { INTEGER, legacyWidget, object, STRING, widget, widgetVersion } from '../example';

const rules = (...texts) => ({ 'x-kubernetes-validations': texts.map((rule) => ({ rule })) });
const withField = (field, rest?) => widget(object({ size: INTEGER, field }), rest);
const between = (old, next, options = {}) => compare(toYaml(old), toYaml(next), { proofs: false, ...options });
const refusals = ({ findings }) => findings.filter(({ rule }) => rule === 'crd-rejected');
const linted = (crd, kubernetes?) => lint(toYaml(crd), { kubernetes });
const lineWith = (text, part) => text.split('\n').findIndex((line) => line.includes(part)) + 1;

const words = { type: 'array', items: STRING };
const costly = { ...words, ...rules("self.all(word, word.matches('^[a-z]+$'))") };

test.each([
  [{ minimum: 0 }, 'type: Required value: must not be empty for specified object fields'],
  [{ ...INTEGER, minimum: '0' }, 'cannot unmarshal string into Go struct field … of type float64'],
  [{ ...STRING, pattern: '^(?!a)' }, 'invalid or unsupported Perl syntax: `(?!`'],
  [{ ...STRING, enum: ['a'], default: 'b' }, 'default: Unsupported value: "b"'],
  [{ ...words, items: object({}), 'x-kubernetes-list-type': 'set' }, 'must be atomic as item of a list'],
  [object({ a: STRING }, rules('has(self.b)')), "<input>:1:4: undefined field 'b'"],
  [{ ...INTEGER, ...rules('self + 1') }, 'cel expression must evaluate to a bool'],
  [{ ...INTEGER, ...rules("self == 'a'") }, "no matching overload for '_==_' applied to '(int, string)'"],
  [{ ...words, items: { ...INTEGER, ...rules('self == oldSelf') } }, 'oldSelf cannot be used on the uncorrelatable'],
  [
    { ...words, 'x-kubernetes-int-or-string': true, items: { ...STRING, ...rules('true') }, ...rules('true') },
    'Internal error',
  ],
  [costly, 'estimated rule cost exceeds budget by factor of more than 100x'],
])('%j is refused', (field, error) => {
  const [found] = refusals(between(widget(), withField(field)));
  expect(found).toMatchObject({ severity: 'breaking', affects: 'cluster', version: 'v1', file: 'new' });
  expect(found.error).toContain(error);
});

test('a fault is told at its line, once, beside the other findings', () => {
  const old = widget(object({ gone: STRING }));
  const next = withField({ ...STRING, pattern: '(' });
  const report = between(old, next);
  expect(refusals(report)).toMatchObject([{ path: 'spec.field', line: lineWith(toYaml(next), 'pattern') }]);
  expect(report.findings.map(({ rule }) => rule)).toContain('field-removed');
  expect(refusals(between(next, withValue(next, ['spec', 'names', 'shortNames'], ['w'])))).toEqual([]);
});

test('a fault in the status, or in a new definition, refuses the CRD all the same', () => {
  const next = withValue(widget(), ['spec', 'versions', 0, 'schema', 'openAPIV3Schema', 'properties', 'status'], {});
  const gadget = withValue(next, ['spec', 'names'], { kind: 'Gadget', plural: 'gadgets' });
  const added = `${toYaml(widget())}---\n${toYaml({ ...gadget, metadata: { name: 'gadgets.example.com' } })}`;
  expect(refusals(compare(toYaml(widget()), added))).toMatchObject([
    { crd: 'gadgets.example.com', path: 'status', affects: 'cluster', harm: 'upgrade-blocked' },
  ]);
});

test('the same fault in two versions is one change, with a line in each', () => {
  const both = (spec) =>
    widget(undefined, { versions: [widgetVersion('v1', { storage: true }, spec), widgetVersion('v2', {}, spec)] });
  const report = between(both(object({})), both(object({ field: {} })));
  expect(new Set(refusals(report).map(({ line }) => line)).size).toBe(2);
  expect(report.headline.counts.breaking).toBe(1);
});

test('a CRD that only lacks a name is refused, and a patch is still no CRD', () => {
  expect(refusals(between(widget(), withValue(widget(), ['spec', 'names', 'plural'])))).not.toEqual([]);
  expect(() => linted({ ...widget(), spec: { conversion: { strategy: 'None' } } })).toThrow('not whole');
});

test('the bounds of an overrun bring it under', () => {
  const [{ overrun, remedy }] = refusals(linted(withField(costly)));
  expect(overrun.factor).toBeGreaterThan(100);
  const bound = (path) =>
    Object.fromEntries(overrun.bounds.filter((one) => one.path === path).map((one) => [one.keyword, one.value]));
  const cured = { ...costly, ...bound('spec.field'), items: { ...STRING, ...bound('spec.field[]') } };
  expect(linted(withField(cured)).summary).toMatchObject({ ok: 1 });
  expect(remedy).toContain(`${overrun.bounds[0].keyword}: ${overrun.bounds[0].value}`);
});

test('v1beta1 is held to its own rules', () => {
  const loose = object({ field: { minimum: 0 } });
  expect(refusals(linted(legacyWidget(loose)))).toEqual([]);
  expect(refusals(between(legacyWidget(loose), widget(loose)))).toMatchObject([{ path: 'spec.field' }]);
});

test('an update that may repeat a fault of the old CRD is told from a new install', () => {
  const set = { ...words, items: object({}), 'x-kubernetes-list-type': 'set' };
  const [{ message }] = refusals(between(widget(object({ a: set })), widget(object({ a: set, b: set }))));
  expect(message).toMatch(/`spec.b\[\]`.*an update of the old CRD goes through/);
});

test('a placeholder for the CA bundle refuses an update from 1.31, and never an install', () => {
  const clientConfig = { service: { namespace: 'a', name: 'b' }, caBundle: 'Cg==' };
  const next = widget(undefined, {
    conversion: { strategy: 'Webhook', webhook: { conversionReviewVersions: ['v1'], clientConfig } },
  });
  expect(refusals(between(widget(), next))).toMatchObject([{ at: expect.arrayContaining(['caBundle']) }]);
  expect(refusals(between(widget(), next, { kubernetes: '1.30' }))).toEqual([]);
  expect(refusals(linted(next))).toEqual([]);
});

test('an unknown key is a caution, since only strict clients are refused', () => {
  expect(linted(withField({ ...STRING, maxlength: 3 }))).toMatchObject({
    summary: { ok: 1 },
    findings: [{ rule: 'keyword-unknown', severity: 'caution', remedy: 'Rename `maxlength` to `maxLength`.' }],
  });
});

test('lint warns near a limit, and a comparison does not', () => {
  const near = withField({ type: 'array', maxItems: 4_500_000, items: { ...INTEGER, ...rules('self > 0') } });
  expect(linted(near).findings).toMatchObject([{ rule: 'cost-near-limit', message: expect.stringContaining('90%') }]);
  expect(between(widget(undefined), near).findings.map(({ rule }) => rule)).not.toContain('cost-near-limit');
  const large = withField({ ...STRING, description: 'a'.repeat(240_000) });
  expect(linted(large).findings).toMatchObject([{ rule: 'size-near-limit' }]);
});

describe('on a named version of Kubernetes', () => {
  const namespaced = (rule) => withField(object({ namespace: { ...STRING, maxLength: 63 } }, rules(rule)));
  const [escaped, plain] = [namespaced("self.__namespace__ != ''"), namespaced("self.namespace != ''")];
  const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

  test('what it cannot compile is refused, and a floor that it meets is no news', () => {
    expect(rulesOf(between(escaped, plain))).toContain('needs-newer-kubernetes');
    expect(refusals(between(escaped, plain, { kubernetes: '1.31' }))[0].remedy).toContain('`__namespace__`');
    expect(between(escaped, plain, { kubernetes: 'v1.32.4-eks' }).summary).toMatchObject({ breaking: 0, caution: 0 });
  });

  test('a refusal on both sides is a notice', () => {
    expect(between(plain, plain, { kubernetes: '1.31' })).toMatchObject({
      judgedAs: '1.31',
      notices: [expect.stringContaining('both sides')],
    });
  });

  test('a rule that it ignores breaks nothing', () => {
    const [old, next] = [withField(INTEGER), withField({ ...INTEGER, ...rules('self > 0') })];
    expect(rulesOf(between(old, next, { kubernetes: '1.24' }))).toEqual(['needs-newer-kubernetes']);
    expect(rulesOf(between(old, next, { kubernetes: '1.25' }))).toEqual(['cel-rule-changed']);
  });

  test.each([
    ['1.29', 'does not ratchet'],
    ['1.30', 'ratchets'],
  ])('%s %s', (kubernetes, words) => {
    const { notices } = between(withField(INTEGER), withField({ ...INTEGER, minimum: 3 }), { kubernetes });
    expect(notices).toEqual([expect.stringContaining(`${kubernetes} ${words} validation`)]);
  });

  test('1.24 refuses versions that differ only in the rules that it drops', () => {
    const versions = [
      widgetVersion('v1', { storage: true }, object({})),
      widgetVersion('v2', {}, object({}, rules('true'))),
    ];
    const refused = (version) => linted(widget(undefined, { versions }), version).summary.rejected;
    expect(['1.22', '1.24', '1.25'].map(refused)).toEqual([0, 1, 0]);
  });

  test('v1beta1 is not served from 1.22', () => {
    expect(['1.21', '1.22'].map((version) => linted(legacyWidget(), version).summary.rejected)).toEqual([0, 1]);
  });
});

describe('what something else completes', () => {
  async function verdictOf(texts) {
    const files = { paths: Object.keys(texts).sort(), read: async (path) => new TextEncoder().encode(texts[path]) };
    const context = { origin: 'folder', globs: normaliseGlobs({}), moment: UNRELEASED, precedent: { definitions: [] } };
    const snapshot = await readSnapshot(await scanFiles(files, context, plainReader), context, plainReader);
    return lintSnapshot(snapshot).results[0].verdict;
  }

  const guarded = toYaml(widget(undefined, { group: 'widgets.k8s.io' }));
  const untyped = toYaml(withField({ description: 'A field.' }));
  const target = 'target: {kind: CustomResourceDefinition, name: widgets.example.com}';
  const pointer = '/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties';
  const stub =
    'apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata:\n  name: widgets.widgets.k8s.io\n';

  test.each([
    [guarded, '', '', 'rejected'],
    [guarded, 'commonAnnotations: {api-approved.kubernetes.io: unapproved}', '', 'unchecked'],
    [guarded, 'commonAnnotations: {other: a}', '', 'rejected'],
    [
      guarded,
      'patches:\n- path: patch.yaml',
      `${stub}  annotations: {api-approved.kubernetes.io: unapproved}`,
      'unchecked',
    ],
    [
      untyped,
      `patches:\n- path: patch.yaml\n  ${target}`,
      `- {op: add, path: ${pointer}/field/type, value: string}`,
      'unchecked',
    ],
    [
      untyped,
      `patches:\n- path: patch.yaml\n  ${target}`,
      `- {op: add, path: ${pointer}/size/minimum, value: 1}`,
      'rejected',
    ],
    [untyped, `patches:\n- patch: |-\n    - op: remove\n      path: ${pointer}/field\n  ${target}`, '', 'unchecked'],
  ])('a kustomization, case %#', async (crd, rest, patch, verdict) => {
    const kustomization = `resources:\n- bases/w.yaml\n${rest}\n`;
    expect(
      await verdictOf({ 'crd/bases/w.yaml': crd, 'crd/kustomization.yaml': kustomization, 'crd/patch.yaml': patch }),
    ).toBe(verdict);
  });

  const inTemplate = (text) => lint([{ file: 'templates/w.yaml', text }]).results[0].verdict;

  test('a template', () => {
    expect(inTemplate(untyped.replace('description: A field.', 'type: {{ .Values.type }}'))).toBe('unchecked');
    expect(
      inTemplate(
        toYaml(widget()).replace('storage: true', 'storage: {{ if .Values.old }}false{{ else }}true{{ end }}'),
      ),
    ).toBe('unchecked');
    expect(
      inTemplate(
        `{{- if .Values.crds }}\n${untyped.replace('metadata:', 'metadata:\n  labels: {{ include "labels" . | nindent 4 }}')}{{- end }}\n`,
      ),
    ).toBe('rejected');
  });

  test('a template that is valid YAML, with both branches of a condition', () => {
    const clientConfig = { url: 'https://{{ .Values.host }}', service: { namespace: 'a', name: 'b' } };
    const conversion = { strategy: 'Webhook', webhook: { conversionReviewVersions: ['v1'], clientConfig } };
    const sized = { ...INTEGER, default: '{{ .Values.size }}' };
    expect(linted(withField(sized, { conversion })).results[0].verdict).toBe('unchecked');
  });

  test('a variable, which hides no other fault', () => {
    const clientConfig = { service: { namespace: 'a', name: 'b' }, caBundle: '$(CA_BUNDLE)' };
    const conversion = { strategy: 'Webhook', webhook: { conversionReviewVersions: ['v1'], clientConfig } };
    expect(linted(withField(STRING, { conversion })).results[0].verdict).toBe('unchecked');
    expect(linted(withField({}, { conversion })).results[0].verdict).toBe('rejected');
  });
});
