import { describe, expect, test } from 'vitest';
import { RULES } from '../rules/catalogue';
import { exampleReport } from './example';

const examples = RULES.flatMap((rule) =>
  rule.examples.map((example) => ({ id: rule.id, title: example.title, example })),
);

test('rule ids are unique, and every rule has an example of its usual severity', () => {
  expect(new Set(RULES.map(({ id }) => id)).size).toBe(RULES.length);
  for (const rule of RULES)
    expect(
      rule.examples.map(({ severity }) => severity),
      rule.id,
    ).toContain(rule.severity);
});

describe.each(examples)('$id: $title', ({ id, example }) => {
  const { findings } = exampleReport(example);

  test('gets its severity from its rule', () => {
    expect(new Set(findings.filter(({ rule }) => rule === id).map(({ severity }) => severity))).toContain(
      example.severity,
    );
  });

  test('is no worse under any other rule of its kind', () => {
    const onFields = findings.filter(
      ({ path, severity, affects }) => path && severity === 'breaking' && affects !== 'cluster',
    );
    if (example.severity !== 'breaking') expect(onFields).toEqual([]);
    for (const finding of onFields) expect(finding.proof, finding.message).toBeDefined();
    expect(new Set(findings.map((finding) => finding.id)).size).toBe(findings.length);
  });

  test('is silent on unchanged input', () => {
    for (const side of ['old', 'next']) {
      const charts = example.charts && { old: example.charts[side], next: example.charts[side] };
      const unchanged = { ...example, old: example[side], next: structuredClone(example[side]), charts };
      expect(exampleReport(unchanged).findings).toEqual([]);
    }
  });
});
