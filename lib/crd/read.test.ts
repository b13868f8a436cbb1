import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeText } from '../base/decode';
import { snapshotOfFiles } from '../snapshot/read-snapshot';
import { toDefinition } from './definition';
import { readDefinitions } from './read';
import { crd } from './testing/widgets';
import { toYaml } from './yaml';

const manifest = crd({ type: 'object', properties: { size: { type: 'integer' }, name: { description: 'A name.' } } });
const clean = toYaml(manifest);
const withLine = (after, line) => clean.replace(new RegExp(`^( *)${after}\n`, 'm'), `$&$1${line}\n`);
const specOf = ({ definitions }) => toDefinition(definitions[0].manifest).versions[0].schemaSource.properties.spec;

describe('a file as people save it', () => {
  it.each([
    ['with a byte order mark', `\ufeff${clean}`],
    ['as UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le')],
    ['with Windows line ends', clean.replaceAll('\n', '\r\n')],
    ['with a directive', `%YAML 1.1\n---\n${clean}`],
    ['in a bundle', `---\n---\nkind: Namespace\n--- # next\n${clean}---\n`],
    ['as JSON with tabs', JSON.stringify(manifest, null, '\t')],
    ['in a List', JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [{ kind: 'Secret' }, manifest] })],
    ['inside a Helm condition', `{{- if .Values.crds }}\n${clean}{{- end }}\n`],
    ['with a Helm comment', `{{/*\nkind: }} not: [yaml\n*/}}\n${clean}`],
  ])('reads the same %s', (_, content) => {
    const { definitions, problems } = readDefinitions('crd.yaml', decodeText(Buffer.from(content)));
    expect(problems).toEqual([]);
    expect(definitions.map((definition) => definition.manifest)).toEqual([manifest]);
  });

  it('leaves braces in a description alone, unless Helm would render them', () => {
    const described = (text, file) =>
      specOf(readDefinitions(file, clean.replace('A name.', text))).properties.name.description;
    expect(described('As in {{ .Name }}.', 'crd.yaml')).toBe('As in {{ .Name }}.');
    expect(described('As in {{ `{{ .Name }}` }}.', 'templates/crd.yaml')).toBe('As in {{ .Name }}.');
  });

  it('says what a patch lacks', () => {
    const { definitions, problems } = readDefinitions('patch.yaml', toYaml({ ...manifest, spec: { conversion: {} } }));
    expect(definitions).toEqual([]);
    expect(problems).toEqual([{ file: 'patch.yaml', line: 1, message: expect.stringContaining('no `spec.group`') }]);
  });
});

describe('Helm actions inside a definition', () => {
  it.each([
    ['labels', withLine('name: widgets.example.com', 'labels: {{- include "labels" . | nindent 4 }}'), undefined],
    ['included fields', withLine('size:', '  {{- include "size" . | nindent 18 }}'), 'spec.size'],
    ['a default', withLine('type: integer', 'default: {{ .Values.size }}'), 'spec.size'],
    ['a sibling', withLine('type: integer', '{{- include "more" . | nindent 16 }}'), 'spec'],
  ])('says what is hidden by %s', (_, text, path) => {
    const read = readDefinitions('crd.yaml', text);
    expect(read.definitions[0].hidden).toEqual(path && [{ version: 'v1', path }]);
    expect(specOf(read)).toEqual(specOf({ definitions: [{ manifest }] }));
  });

  it('takes the branch for current clusters, and keeps line numbers', () => {
    const head = '{{- if semverCompare "<1.16" .Capabilities.KubeVersion.Version }}\napiVersion: old\n{{- else }}\n';
    const [definition] = readDefinitions('crd.yaml', head + clean.replace('\n', '\n{{- end }}\n')).definitions;
    expect(definition).toMatchObject({ line: 4, manifest });
  });
});

it('prefers the v1 copy among pasted files', () => {
  const legacy = toYaml({ ...manifest, apiVersion: 'apiextensions.k8s.io/v1beta1' });
  const snapshot = snapshotOfFiles([
    { file: 'new.yaml', text: clean },
    { file: 'old.yaml', text: legacy },
  ]);
  expect([snapshot.definitions[0].file, snapshot.skipped[0].file]).toEqual(['new.yaml', 'old.yaml']);
});

it('gives a mangled CRD either a definition with its names, or none', () => {
  const junk = fc.constantFrom(
    '{{',
    '}}',
    '{{ end }}',
    '{{ .A }}',
    '"',
    '[',
    '&a ',
    '*a',
    '\n---\n',
    '\0',
    '\t',
    '- ',
    '!!',
    '<<: ',
  );
  const edits = fc.array(fc.tuple(fc.nat(clean.length), fc.nat(30), junk), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(edits, (list) => {
      const text = list.reduce((so, [at, cut, put]) => so.slice(0, at) + put + so.slice(at + cut), clean);
      const { definitions, problems } = readDefinitions('crd.yaml', text);
      for (const { manifest } of definitions) expect(toDefinition(manifest).kind).not.toBe('');
      for (const { line } of problems) expect(line).toBeGreaterThan(0);
    }),
    { seed: 2, numRuns: 1500 },
  );
});
