import { expect, it } from 'vitest';
import { toYaml } from '../crd/yaml';
import { lintSchema } from '../formats/report-schema';
import { INTEGER, object, STRING, widget } from '../rules/example';
import { temporaryFolder, writeFiles } from '../sources/git/testing/repository';
import { runCrdlog } from './testing/processes';

const ruled = (rule) => widget(object({ name: { ...STRING, maxLength: 45, 'x-kubernetes-validations': [{ rule }] } }));
const refused = toYaml(widget(object({ size: { ...INTEGER, default: 'a' } })));
const line = refused.split('\n').findIndex((text) => text.includes('default')) + 1;

const cwd = writeFiles(temporaryFolder(), {
  'plain.yaml': ruled("self != ''"),
  'network.yaml': ruled('isIP(self)'),
  'refused.yaml': refused,
  'misspelt.yaml': widget(object({ name: { ...STRING, maxlength: 1 } })),
  'widget.yaml': { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' }, spec: { name: '' } },
});
const crdlog = (command) => runCrdlog(command.split(' '), { cwd });

it.each([
  ['lint plain.yaml widget.yaml', 0],
  ['lint plain.yaml refused.yaml', 1],
  ['lint misspelt.yaml --strict', 1],
  ['lint widget.yaml', 2],
  ['lint network.yaml --kubernetes 1.30', 1],
  ['lint network.yaml --kubernetes 2', 2],
  ['diff plain.yaml network.yaml --kubernetes 1.24', 0],
  ['check --crds plain.yaml widget.yaml --kubernetes 1.24', 0],
  ['check --crds plain.yaml widget.yaml --kubernetes 1.25', 1],
])('`%s` exits %i', (command, code) => {
  expect(crdlog(command).code).toBe(code);
});

it.each([
  ['text', `refused.yaml:${line}`],
  ['markdown', `refused.yaml:${line}`],
  ['github', `file=refused.yaml,line=${line}`],
  ['sarif', `"startLine": ${line}`],
  ['gitlab', `"begin": ${line}`],
  ['junit', '<failure'],
])('points at the fault as %s', (format, place) => {
  expect(crdlog(`lint refused.yaml --format ${format}`).stdout).toContain(place);
});

it('prints the documented JSON, with the line that diff gives', () => {
  const report = JSON.parse(crdlog('lint refused.yaml --format json').stdout);
  expect(lintSchema.parse(report)).toEqual(report);
  const { findings } = JSON.parse(crdlog('diff plain.yaml refused.yaml --format json').stdout);
  expect(findings).toContainEqual(expect.objectContaining({ id: report.findings[0].id, file: 'refused.yaml', line }));
});
