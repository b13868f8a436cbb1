import { expect, test } from 'vitest';
import { toYaml } from '../../crd/yaml';
import { compareSnapshots } from '../../report/compare';
import { following, sideOfFiles } from '../../services/side';
import { normaliseGlobs } from '../../snapshot/globs';
import { momentOf } from '../../snapshot/moment';
import { INTEGER, object, STRING, widget } from '../example';
import { upgradeCases } from './testing/upgrades';

async function sideOf(texts, values, previous) {
  const all = { ...texts, 'Chart.yaml': `name: widgets\n${texts['Chart.yaml'] ?? ''}` };
  const files = { paths: Object.keys(all).sort(), read: async (path) => Buffer.from(all[path]) };
  return sideOfFiles('', files, { origin: 'commit', globs: normaliseGlobs({ values }), ...following(previous) });
}

async function upgrade(old, next, values) {
  const before = await sideOf(old, values);
  const after = await sideOf(next, values, before);
  return compareSnapshots(before.snapshot, after.snapshot, { from: 'a', to: 'b', proofs: false });
}

const RULES = {
  deletes: /^left-helm-templates$/,
  refuses: /^(entered-helm-templates|helm-render-fails)$/,
  harmless: /^$/,
};

test.for(upgradeCases('example.com'))('$helm: $title', async ({ helm, old, next, values }) => {
  const { findings, problems } = await upgrade(old, next, values);
  expect(findings.map(({ rule }) => rule).join()).toMatch(RULES[helm]);
  for (const { severity } of findings) expect(severity).toBe('breaking');
  expect(problems).toEqual([]);
});

const crd = toYaml(widget());
const plain = { 'templates/crd.yaml': crd };
const guarded = (condition) => ({ 'templates/crd.yaml': `# A CRD\n{{- if ${condition} }}\n${crd}{{- end }}\n` });

test.for([
  ['a lookup', plain, guarded('lookup "v1" "Secret" "a" "b"'), 'templates/crd.yaml:2'],
  ['an API of the cluster', plain, guarded('.Capabilities.APIVersions.Has "acme.io/v1"'), 'templates/crd.yaml:2'],
  ["the release's name", plain, guarded('eq .Release.Name "main"'), 'templates/crd.yaml:2'],
  ['a dependency that is not there', plain, { 'Chart.yaml': 'dependencies:\n- name: defs\n' }, 'Chart.yaml:3'],
  ['a switch that was off, and is renamed', guarded('.Values.a'), guarded('.Values.b'), 'templates/crd.yaml:2'],
  ['a switch that was off, and goes', guarded('.Values.a'), { 'crds/crd.yaml': crd }, 'templates/crd.yaml:2'],
])('%s is a caution that names the line', async ([, old, next, line]) => {
  expect((await upgrade(old, next)).findings).toMatchObject([
    { rule: 'left-helm-templates', severity: 'caution', message: expect.stringContaining(line) },
  ]);
});

test('a doubt that both releases share is no news', async () => {
  const chart = guarded('lookup "v1" "Secret" "a" "b"');
  expect((await upgrade(chart, chart)).findings).toEqual([]);
});

test('a move to another chart needs both the keep policy and the adoption', async () => {
  const { findings } = await upgrade(plain, { 'defs/Chart.yaml': 'name: defs', 'defs/templates/crd.yaml': crd });
  expect(findings.map(({ severity, procedures }) => `${severity} ${procedures[0].id}`).sort()).toEqual([
    'breaking adopt-into-helm',
    'breaking keep-from-helm',
  ]);
});

test('a schema is compared as the values render it, with literal braces kept', async () => {
  const spec = object({ size: { ...STRING, maxLength: 'MAX', description: 'BRACES' } });
  const template = toYaml(widget(spec)).replace('MAX', '{{ .Values.max }}').replace('BRACES', 'Takes {{ "{{ .x }}" }}');
  const chart = (max) => ({ 'templates/crd.yaml': `\n\n${template}`, 'values.yaml': `max: ${max}` });
  expect((await upgrade(chart(9), chart(3))).findings).toMatchObject([{ rule: 'bound-changed', severity: 'breaking' }]);
  expect((await upgrade(chart(9), chart(3), { max: 5 })).findings).toEqual([]);
  const [{ line, manifest }] = (await sideOf(chart(9))).snapshot.definitions;
  expect(line).toBe(3);
  expect(toYaml(manifest)).toContain('Takes {{ .x }}');
});

test('a change in crds/ says that Helm skips it, and gives the command', async () => {
  const grown = { 'crds/crd.yaml': toYaml(widget(object({ size: INTEGER, racks: INTEGER }))) };
  const report = await upgrade({ 'crds/crd.yaml': crd }, grown);
  expect(report.skippedByHelm).toMatchObject([{ chart: 'widgets', crds: ['widgets.example.com'] }]);
  expect(report.notices.join()).toMatch(/Helm never upgrades `crds\/`.*kubectl apply --server-side/);
  expect((await upgrade(grown, grown)).skippedByHelm).toBeUndefined();
});

test.for([
  ['a helper that includes itself', '{{ define "a" }}{{ include "a" . }}{{ end }}{{ include "a" . }}'],
  ['loops without end', '{{ range until 99999 }}{{ range until 99999 }}{{ end }}{{ end }}'],
  ['a text that doubles', '{{ $a := "x" }}{{ range until 99 }}{{ $a = print $a $a }}{{ end }}'],
])('%s ends in a caution', async ([, action]) => {
  expect((await upgrade(plain, { 'templates/crd.yaml': `${action}\n${crd}` })).findings).toMatchObject([
    { severity: 'caution' },
  ]);
});

const chartAt = (folder) => ({ [`${folder}/Chart.yaml`]: 'name: widgets', [`${folder}/templates/crd.yaml`]: crd });
const [live, first, second] = ['chart', 'releases/v1.0.0/chart', 'releases/v1.1.0/chart'].map(chartAt);

test.for([
  ['stays beside the live chart', { ...live, ...first }, { ...live, ...first }],
  ['gets a successor beside the live chart', { ...live, ...first }, { ...live, ...first, ...second }],
  ['is the only way that the chart is kept', first, { ...first, ...second }],
  ['is all that is left', live, first],
])('Helm deletes nothing where an archive of the chart %s', async ([, old, next]) => {
  const momentAt = momentOf([{ tag: 'v1.0.0' }, { tag: 'v1.1.0' }]);
  const sideAt = (tag, texts, previous) =>
    sideOfFiles(
      tag,
      { paths: Object.keys(texts).sort(), read: async (path) => Buffer.from(texts[path]) },
      { origin: 'commit', globs: normaliseGlobs({}), ...following(previous), moment: momentAt(tag) },
    );
  const before = await sideAt('v1.0.0', old);
  const after = await sideAt('v1.1.0', next, before);
  expect(before.snapshot.chartCopies).toHaveLength(1);
  const { findings } = compareSnapshots(before.snapshot, after.snapshot, { from: 'a', to: 'b', proofs: false });
  expect(findings).toEqual([]);
});
