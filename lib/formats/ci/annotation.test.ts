import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { expect, it } from 'vitest';
import { renderGithub } from './github';
import { renderJunit } from './junit';
import { renderSarif } from './sarif';

const annotations = [
  {
    level: 'error',
    rule: 'r',
    subject: 'a,b',
    message: '100% <&">\n::notice::x\u0001',
    file: 'my crds/a.yaml',
    line: 3,
    fingerprint: 'f',
  },
  { level: 'notice', rule: 'r', subject: 'c', message: 'Gone.', accepted: 'Unused.' },
  { level: 'pass', rule: 'ok', subject: 'd', message: 'Fine.' },
];

it('writes one GitHub command for each annotation, whatever its text holds', () => {
  expect(renderGithub(annotations).split('\n')).toEqual([
    '::error file=my crds/a.yaml,line=3,title=r%3A a%2Cb::100%25 <&">%0A::notice::x\u0001',
    '::notice title=r%3A c::Gone. Accepted: Unused.',
    '',
  ]);
});

it('writes SARIF with locations, fingerprints and suppressions', () => {
  const [run] = JSON.parse(renderSarif(annotations)).runs;
  expect(run.tool.driver.rules).toEqual([{ id: 'r' }]);
  expect(run.results).toMatchObject([
    {
      level: 'error',
      locations: [{ physicalLocation: { artifactLocation: { uri: 'my%20crds/a.yaml' }, region: { startLine: 3 } } }],
      partialFingerprints: { 'crdlog/v1': 'f' },
    },
    { level: 'note', suppressions: [{ justification: 'Unused.' }] },
  ]);
});

it('writes well-formed JUnit in which only errors fail', () => {
  const xml = renderJunit(annotations, 'suite');
  expect(XMLValidator.validate(xml)).toBe(true);
  expect(xml).not.toContain('undefined');
  const { testsuite } = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '' }).parse(xml).testsuites;
  expect(testsuite).toMatchObject({ tests: '3', failures: '1' });
  expect(testsuite.testcase.map((test) => test.failure?.['#text'])).toEqual([
    '100% <&">\n::notice::x\ufffd',
    undefined,
    undefined,
  ]);
});
