import type { JsonObject } from '../../../base/json';

type Files = Record<string, string>;

/** A chart upgrade, and what Helm does to its CRD. The conformance tests have the real helm confirm each. */
export interface UpgradeCase {
  title: string;
  helm: 'deletes' | 'refuses' | 'harmless';
  old: Files;
  next: Files;
  values?: JsonObject;
}

/** `Chart.yaml` holds only what follows the name and the version. */
export function upgradeCases(group: string): UpgradeCase[] {
  const crd = (metadata = '', name = `widgets.${group}`): string =>
    `apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata:\n  name: ${name}\n${metadata}spec:\n  group: ${name.replace(/^\w+\./, '')}\n  scope: Namespaced\n  names: {kind: Widget, plural: widgets}\n  versions:\n  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}\n`;
  const keep = '  annotations:\n    helm.sh/resource-policy: keep\n';
  const plain = { 'templates/crd.yaml': crd() };
  const inCrds = { 'crds/crd.yaml': crd() };
  const guarded = (condition: string, values = ''): Files => ({
    'templates/crd.yaml': `{{- if ${condition} }}\n${crd()}{{- end }}\n`,
    'values.yaml': values,
  });
  const subchart = (entry: string, values: string, place = 'templates'): Files => ({
    'Chart.yaml': `dependencies:\n- {name: defs, version: 0.0.0, ${entry}}\n`,
    'values.yaml': values,
    'charts/defs/Chart.yaml': 'apiVersion: v2\nname: defs\nversion: 0.0.0\n',
    [`charts/defs/${place}/crd.yaml`]: crd(),
  });
  const globbing = (folder: string): Files => ({
    'files/crd.yaml': crd(),
    'values.yaml': `folder: ${folder}\n`,
    'templates/all.yaml':
      '{{- $files := .Files }}\n{{- range $path, $_ := $files.Glob (printf "%s/*.yaml" .Values.folder) }}\n---\n{{ $files.Get $path }}\n{{- end }}\n',
  });
  const annotated = (values: string): Files => ({
    'values.yaml': values,
    'templates/_helpers.tpl': '{{- define "notes" }}{{ toYaml .Values.annotations }}{{ end }}',
    'templates/crd.yaml': crd('  annotations:\n    {{- include "notes" . | nindent 4 }}\n'),
  });
  const hook = { 'templates/crd.yaml': crd('  annotations:\n    helm.sh/hook: pre-install\n') };
  const lookup = `not (lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" "widgets.${group}")`;
  const cases: [string, UpgradeCase['helm'], Files, Files, JsonObject?][] = [
    ['the only CRD goes', 'deletes', plain, {}],
    ['the template is renamed', 'harmless', plain, { 'templates/crds/one.yaml': crd() }],
    ['the template becomes a partial', 'deletes', plain, { 'templates/_crd.yaml': crd() }],
    ['into crds/, kept', 'harmless', { 'templates/crd.yaml': crd(keep) }, inCrds],
    ['kept through a helper', 'harmless', annotated('annotations: {helm.sh/resource-policy: keep}'), inCrds],
    ['not kept through a helper', 'deletes', annotated('annotations: {a: b}'), inCrds],
    ['a switch arrives, off', 'deletes', plain, guarded('.Values.install')],
    ['the given values turn it on', 'harmless', plain, guarded('.Values.install'), { install: true }],
    ['the switch is renamed', 'deletes', guarded('.Values.install'), guarded('.Values.crds'), { install: true }],
    ['a text that reads false is true', 'harmless', plain, guarded('.Values.install', 'install: "false"')],
    ['default takes false for unset', 'harmless', plain, guarded('.Values.x | default true', 'x: false')],
    ['a switch under a missing value', 'refuses', plain, guarded('.Values.crds.enabled')],
    ['a boolean is compared with a text', 'refuses', plain, guarded('ne .Values.x "false"', 'x: true')],
    [
      'the notes ask for a value',
      'refuses',
      plain,
      { ...plain, 'templates/NOTES.txt': '{{ required "x" .Values.x }}' },
    ],
    ['only on install', 'deletes', plain, guarded('.Release.IsInstall')],
    ['only if it is not there yet', 'deletes', plain, guarded(lookup)],
    ['a subchart is switched off', 'deletes', plain, subchart('condition: defs.enabled', 'defs: {enabled: false}')],
    ['a condition without a value', 'harmless', plain, subchart('condition: defs.enabled', '')],
    ['a tag is off', 'deletes', plain, subchart('tags: [crds]', 'tags: {crds: false}')],
    [
      'a condition beats a tag',
      'harmless',
      plain,
      subchart('alias: a, condition: a.up, tags: [t]', 'a: {up: true}\ntags: {t: false}'),
    ],
    ["out of a subchart's crds/", 'refuses', subchart('alias: a', '', 'crds'), plain],
    ['its folder is ignored', 'deletes', plain, { 'templates/crds/a.yaml': crd(), '.helmignore': 'crds/\n' }],
    ['.Files through variables', 'harmless', plain, globbing('files')],
    ['.Files in another folder', 'deletes', globbing('files'), globbing('other')],
    [
      '.Files that are ignored',
      'deletes',
      globbing('files'),
      { ...globbing('files'), '.helmignore': 'files/*.yaml\n' },
    ],
    [
      'crds/ is also rendered',
      'refuses',
      inCrds,
      { ...inCrds, 'templates/all.yaml': '{{ .Files.Get "crds/crd.yaml" }}' },
    ],
    [
      'into a helper',
      'harmless',
      plain,
      { 'templates/_crd.tpl': `{{ define "crd" }}${crd()}{{ end }}`, 'templates/all.yaml': '{{ include "crd" . }}' },
    ],
    [
      'its group comes from the values',
      'harmless',
      plain,
      { 'templates/crd.yaml': crd('', 'widgets.{{ .Values.group }}'), 'values.yaml': `group: ${group}` },
    ],
    ['into a hook', 'deletes', plain, hook],
    ['out of a hook', 'refuses', hook, plain],
  ];
  return cases.map(([title, helm, old, next, values]) => ({ title, helm, old, next, values }));
}
