import sarifSchema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
import Ajv from 'ajv';
import draft04 from 'ajv/lib/refs/json-schema-draft-04.json';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { describe, expect, it } from 'vitest';
import { exampleReport } from '../../report/example';
import { RULES, ruleById } from '../../rules/catalogue';
import { renderCi } from './render';
import { findingAnnotations } from './report';

const awkward = {
  level: 'error',
  rule: 'r',
  subject: 'a,b',
  message: '100% <&">\n::notice::x\u0001',
  file: './my crds/a.yaml',
  line: 3,
  fingerprint: 'f',
};
const accepted = { level: 'notice', rule: 'r', subject: 'c', message: 'Gone.', accepted: 'Unused.' };
const passed = { level: 'pass', rule: 'ok', subject: 'd', message: 'Fine.' };
const fileless = { level: 'warning', rule: 'r', subject: 'e', message: 'Odd.' };

const render = (format, annotations) =>
  renderCi(format, { tool: 'suite', annotations, summary: 'Done', helpOf: ruleById });
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

describe('GitHub', () => {
  it('gets one command for each annotation, whatever its text holds', () => {
    expect(render('github', [awkward, accepted, passed]).split('\n')).toEqual([
      '::error file=./my crds/a.yaml,line=3,title=r%3A a%2Cb::100%25 <&">%0A::notice::x\u0001',
      '::notice title=r%3A c::Gone. Accepted: Unused.',
      'crdlog: Done',
    ]);
  });

  it('gets one annotation for the copies of a change', () => {
    const copies = ['a', 'b', 'c'].map((subject) => ({ ...fileless, subject, change: '1' }));
    expect(render('github', copies)).toBe('::warning title=r%3A a::Odd. Also in b and c.\ncrdlog: Done');
  });

  it.each([
    [10, 0],
    [11, 2],
    [25, 16],
  ])('shows ten of %i errors, and the log has the other %i', (count, logged) => {
    const errors = times(count, (index) => ({ ...awkward, subject: `s${index}` }));
    const lines = render('github', [...errors, fileless]).split('\n');
    const commands = lines.filter((line) => line.startsWith('::'));
    expect(commands.map((line) => line.split(' ')[0])).toEqual([...times(10, () => '::error'), '::warning']);
    expect(commands[9].includes(`${logged} more errors`)).toBe(logged > 0);
    expect(lines.filter((line) => line.startsWith('error: '))).toHaveLength(logged);
  });
});

describe('SARIF', () => {
  const validate = new Ajv({ format: 'full', schemaId: 'auto' }).addMetaSchema(draft04).compile(sarifSchema);

  it("meets its schema, for every rule's findings and for awkward ones", async () => {
    const reports = RULES.flatMap(({ examples }) => examples.slice(0, 1)).map(exampleReport);
    const found = await Promise.all(
      reports.map((report) => findingAnnotations({ report }, () => ({ file: 'a.yaml' }))),
    );
    const log = JSON.parse(
      render('sarif', [...found.flat(), awkward, fileless, { ...awkward, file: '/tmp/é #.yaml' }]),
    );
    expect(log.runs[0].results.length).toBeGreaterThan(30);
    validate(log);
    expect(validate.errors).toBeNull();
    log.runs[0].results[0].level = 'notice';
    expect(validate(log)).toBe(false);
  });

  it('gives every result a file, and leaves out what is accepted', () => {
    const [{ results }] = JSON.parse(render('sarif', [awkward, accepted, passed, fileless])).runs;
    expect(results).toMatchObject([
      {
        level: 'error',
        locations: [
          { physicalLocation: { artifactLocation: { uri: './my%20crds/a.yaml' }, region: { startLine: 3 } } },
        ],
        partialFingerprints: { 'crdlog/v1': 'f' },
      },
      { level: 'warning', locations: [{ physicalLocation: { artifactLocation: { uri: 'e' } } }] },
    ]);
  });
});

describe('JUnit', () => {
  const suiteOf = (xml) =>
    new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '' }).parse(xml).testsuites.testsuite;

  it('is well-formed, and only errors fail', () => {
    const xml = render('junit', [awkward, accepted, passed]);
    expect(XMLValidator.validate(xml)).toBe(true);
    expect(xml).not.toContain('undefined');
    expect(suiteOf(xml)).toMatchObject({ tests: '3', failures: '1' });
    expect(suiteOf(xml).testcase.map((test) => test.failure?.['#text'])).toEqual([
      '100% <&">\n::notice::x\ufffd',
      undefined,
      undefined,
    ]);
  });

  it('gives no two tests the same name', () => {
    const inFiles = ['x.yaml', 'y.yaml'].map((file) => ({ ...passed, file }));
    const xml = render('junit', [fileless, fileless, { ...fileless, subject: 'e (2)' }, ...inFiles]);
    expect(suiteOf(xml).testcase.map(({ name }) => name)).toEqual([
      'r: e',
      'r: e (2)',
      'r: e (2) (2)',
      'ok: d in x.yaml',
      'ok: d in y.yaml',
    ]);
  });
});

it('gives GitLab an issue, with a fingerprint of its own, for whatever is not accepted', () => {
  const issues = JSON.parse(render('gitlab', [awkward, awkward, accepted, passed, fileless]));
  expect(issues[0]).toEqual({
    description: `a,b: ${awkward.message}`,
    check_name: 'r',
    fingerprint: 'f',
    severity: 'critical',
    location: { path: 'my crds/a.yaml', lines: { begin: 3 } },
  });
  expect(new Set(issues.map(({ fingerprint }) => fingerprint)).size).toBe(3);
  expect(issues).toHaveLength(3);
});
