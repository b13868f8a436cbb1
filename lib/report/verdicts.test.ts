import { expect, test } from 'vitest';
import { crd, snapshotOf } from '../crd/testing/widgets';
import { compareSnapshots } from './compare';
import { EDITS } from './testing/edits';

const findingsOf = (old, next, proofs) =>
  compareSnapshots(snapshotOf(crd(old)), snapshotOf(crd(next)), { from: 'old', to: 'new', proofs }).findings.filter(
    ({ affects }) => affects !== 'cluster',
  );

test.each(EDITS)('$severity: $name', ({ severity, old, next }) => {
  const findings = findingsOf(old, next, true);
  const said = findings.map(({ message }) => message).join('\n');
  expect(findings.find((finding) => finding.severity !== 'docs')?.severity ?? 'safe', said).toBe(severity);
  for (const finding of findings) expect(Boolean(finding.proof), finding.message).toBe(finding.severity === 'breaking');

  const verdicts = (list) => list.map((finding) => [finding.id, finding.severity]);
  expect(verdicts(findingsOf(old, next, false))).toEqual(verdicts(findings));
});

test.each([
  ['safe', "the server's own limit", undefined, 253],
  ['safe', 'what a rule demanded', 'size(self.metadata.name) <= 63', 63],
  ['breaking', 'less than a rule demanded', 'size(self.metadata.name) <= 63', 52],
])('%s: the name is limited to %s', (severity, _, rule, maxLength) => {
  const withRoot = (root) =>
    snapshotOf(crd({}, { versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: root } }] }));
  const old = { type: 'object', ...(rule && { 'x-kubernetes-validations': [{ rule }] }) };
  const metadata = { type: 'object', properties: { name: { type: 'string', maxLength } } };
  const { findings } = compareSnapshots(withRoot(old), withRoot({ type: 'object', properties: { metadata } }), {
    from: 'old',
    to: 'new',
  });
  const bound = findings.find((finding) => finding.rule === 'bound-changed');
  expect([bound.severity, Boolean(bound.proof)]).toEqual([severity, severity === 'breaking']);
});
