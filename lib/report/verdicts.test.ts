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
