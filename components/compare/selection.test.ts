import { expect, test } from 'vitest';
import type { Report } from '@/lib/report/types';
import { summarise } from '@/lib/rules/finding';
import { finding } from '../tree/testing/builders';
import { chosenDefinition, chosenVersion, stepFrom, versionChoices } from './selection';
import { clustersOf, reachOf } from './verdict';

const findings = [
  finding('spec.z', { crd: 'widgets', version: 'v1' }),
  finding(null, { crd: 'widgets', version: null, severity: 'caution' }),
  finding('spec.a[].b', { crd: 'widgets', version: 'v1', severity: 'safe' }),
  finding('spec.note', { crd: 'gadgets', version: 'v2', severity: 'docs' }),
];

const outline = (name: string, ...versions: string[]) => ({
  name,
  versions: versions.map((version, index) => ({ name: version, storage: index === versions.length - 1 })),
});

const pair = (name: string, nextName = name) => ({
  name,
  kind: name,
  old: outline(name, 'v1'),
  next: outline(nextName, 'v1', 'v2'),
  summary: summarise(findings.filter(({ crd }) => crd === name)),
});

const report = {
  findings,
  summary: summarise(findings),
  definitions: [pair('anvils'), pair('gadgets', 'gizmos'), pair('widgets')],
  problems: [],
  notices: [],
} as unknown as Report;
const [anvils, gadgets, widgets] = report.definitions;

test('the definition is the named one, by either name, or else the worst', () => {
  expect(chosenDefinition(report, {})).toBe(widgets);
  expect(chosenDefinition(report, { crd: 'gizmos' })).toBe(gadgets);
  expect(chosenDefinition(report, { path: 'spec.note' })).toBe(gadgets);
  expect(chosenDefinition(report, { crd: 'unknown' })).toBeUndefined();
});

test('the version is the named one, the one with findings, or the stored one', () => {
  expect(chosenVersion(report, widgets, { version: 'v2' })).toBe('v2');
  expect(chosenVersion(report, widgets, { version: 'v9' })).toBe('v1');
  expect(chosenVersion(report, anvils, {})).toBe('v2');
});

test('stepping follows the rows of the tree, goes on to the next definition and wraps round', () => {
  let here = { crd: 'widgets', version: 'v1' } as ReturnType<typeof stepFrom>;
  const visited = Array.from({ length: 5 }, () => {
    here = stepFrom(report, findings, here ?? {}, 1);
    return here?.path;
  });
  expect(visited).toEqual(['.', 'spec.a[].b', 'spec.z', 'spec.note', '.']);
  expect(stepFrom(report, findings, here ?? {}, -1)).toEqual({ crd: 'gadgets', version: 'v2', path: 'spec.note' });
});

test('stepping starts from a selected row that has no finding', () => {
  const here = { crd: 'widgets', version: 'v1', path: 'spec.m' };
  expect([1, -1].map((step) => stepFrom(report, findings, here, step as 1)?.path)).toEqual(['spec.z', 'spec.a[].b']);
  expect(stepFrom(report, [], here, 1)).toBeUndefined();
});

test('two API versions are offered only where both exist', () => {
  expect(versionChoices(widgets, 'v2')).toEqual([
    { version: 'v1', against: 'v2' },
    { version: 'v1', against: 'v2', side: 'to' },
    { version: 'v2', against: 'v1', side: 'to' },
  ]);
});

test('the verdict says when version numbers gave no warning', () => {
  expect(reachOf({ ...report, bump: 'patch' })).toBe(
    '2 of 3 definitions changed. The break ships in a patch release and under an unchanged apiVersion.',
  );
  expect(reachOf({ ...report, bump: 'major', findings: [finding(null)] })).toBe('1 of 3 definitions changed.');
});

test('the cluster range names the old one only where it differs', () => {
  const [legacy, modern] = [
    { lowest: null, highest: '1.21' },
    { lowest: '1.16', highest: null },
  ];
  expect(clustersOf({ ...report, kubernetes: { from: legacy, to: modern } })).toBe(
    'Installs on Kubernetes 1.16 or later (before: up to 1.21).',
  );
  expect(clustersOf({ ...report, kubernetes: { from: modern, to: modern } })).toBe(
    'Installs on Kubernetes 1.16 or later.',
  );
});
