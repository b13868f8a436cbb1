import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { toJson } from '../../base/json';
import { crd, snapshotOf } from '../../crd/testing/widgets';
import { JSON_SCHEMAS } from '../../formats/json-schemas';
import { reportSchema } from '../../formats/report-schema';
import { RULES } from '../../rules/catalogue';
import { INTEGER, object } from '../../rules/example';
import { compareSnapshots } from '../compare';
import { exampleReport } from '../example';
import { applyConfig, failsGate } from './gate';
import { parseConfig } from './parse';

const projectFile = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');

describe('reading', () => {
  it('takes the example in the docs', () => {
    const [, example] = /## `.crdlog.yaml`.*?```yaml\n(.*?)```/s.exec(projectFile('docs/gate.md'));
    expect(parseConfig('c.yaml', example)).toMatchObject({ include: ['config/crd/bases/*.yaml'], failOnAlpha: false });
  });

  it.each(['', '# nothing yet\n', '---\n', 'accepted:\n'])('takes %j as no settings', (text) => {
    expect(parseConfig('c.yaml', text)).toEqual({});
  });

  it('takes Windows line ends and the booleans that kubectl takes', () => {
    expect(parseConfig('c.yaml', '---\r\nfailOnAlpha: no\r\ntags: v*\r\n')).toEqual({
      failOnAlpha: false,
      tags: ['v*'],
    });
  });

  it.each([
    ['tags: v*\nfail-on: caution', 'c.yaml:2: fail-on: Unknown key. Did you mean `failOn`?'],
    ['failOn: warning', 'c.yaml:1: failOn: Invalid option'],
    [
      'severities:\n  field-remved: safe',
      'c.yaml:2: severities.field-remved: Unknown rule. Did you mean `field-removed`?',
    ],
    ['accepted:\n  - path: spec.a', 'c.yaml:2: accepted[0].reason: This key is required.'],
    ['accepted:\n  - reason: all of it', 'c.yaml:2: accepted[0]: Say which findings it covers'],
    ['accepted:\n  - id: 123456789012\n    reason: a', 'c.yaml:2: accepted[0].id: Expected text: put the id in quotes'],
    ['tags: v1\ninclude: [a', 'c.yaml:'],
    ['include: *.yaml', 'needs quotes'],
    ['- a', 'c.yaml:1: Invalid input: expected object'],
  ])('refuses %j', (text, message) => {
    expect(() => parseConfig('c.yaml', text)).toThrow(
      expect.objectContaining({ name: 'UserError', message: expect.stringContaining(message) }),
    );
  });
});

describe('the gate', () => {
  const old = crd(object({ disk: object({ size: INTEGER }), diskless: { type: 'boolean' } }));
  const report = compareSnapshots(snapshotOf(old), snapshotOf(crd(object({ disk: object({}) }))), {
    from: 'a',
    to: 'b',
  });
  const failing = (config) =>
    applyConfig(report, config)
      .findings.filter((finding) => failsGate(finding, config))
      .map(({ path }) => path)
      .sort();

  it('accepts what matches every key of an entry', () => {
    expect(failing({})).toEqual(['spec.disk.size', 'spec.diskless']);
    expect(failing({ accepted: [{ crd: 'Widget', path: 'spec.disk', reason: 'r' }] })).toEqual(['spec.diskless']);
    expect(failing({ accepted: [{ version: 'v2', path: 'spec.disk', reason: 'r' }] })).toHaveLength(2);
    expect(failing({ accepted: report.findings.map(({ id }) => ({ id, reason: 'r' })) })).toEqual([]);
  });

  it('counts and gates by the severities of the configuration', () => {
    const severities = { 'field-removed': 'caution' };
    const { summary, definitions } = applyConfig(report, { severities });
    expect([summary, definitions[0].summary]).toMatchObject([
      { breaking: 0, caution: 2 },
      { breaking: 0, caution: 2 },
    ]);
    expect(failing({ severities })).toEqual([]);
    expect(failing({ severities, failOn: 'caution' })).toHaveLength(2);
    expect(failing({ failOn: 'never' })).toEqual([]);
  });

  it('lets alpha versions pass only when told to', () => {
    const alpha = { ...report.findings[0], alpha: true };
    expect([failsGate(alpha), failsGate(alpha, { failOnAlpha: false })]).toEqual([true, false]);
  });
});

describe('the published schemas', () => {
  it.each(Object.entries(JSON_SCHEMAS))('%s is what `npm run schemas` writes', (name, schema) => {
    expect(JSON.parse(projectFile(`schemas/${name}`))).toEqual(schema);
  });

  it("describe every key of every rule's reports", () => {
    const published = z.fromJSONSchema(JSON.parse(projectFile('schemas/report.schema.json')));
    for (const example of RULES.flatMap((rule) => rule.examples)) {
      const report = JSON.parse(toJson(exampleReport(example)));
      expect(published.safeParse(report).error).toBeUndefined();
      expect(reportSchema.parse(report)).toEqual(report);
    }
    expect(published.safeParse({ schemaVersion: 1 }).success).toBe(false);
  });
});
