import fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import Markdown from 'react-markdown';
import rehypeRaw from 'rehype-raw';
import remarkGfm from 'remark-gfm';
import { describe, expect, it } from 'vitest';
import { crd, snapshotOf } from '../../crd/testing/widgets';
import { compareSnapshots } from '../../report/compare';
import { applyConfig } from '../../report/config/gate';
import { exampleReport } from '../../report/example';
import { RULES } from '../../rules/catalogue';
import { INTEGER, object, STRING, widgetVersion } from '../../rules/example';
import { escapeMarkdown } from '../escape';
import { COMMENT_LIMIT, renderFinding, renderNotes } from './markdown';

const compare = (old, next, options = {}) =>
  compareSnapshots(snapshotOf(...[old].flat()), snapshotOf(...[next].flat()), {
    from: 'v1.0.0',
    to: 'v2.0.0',
    ...options,
  });

const html = (markdown) =>
  renderToStaticMarkup(createElement(Markdown, { remarkPlugins: [remarkGfm], rehypePlugins: [rehypeRaw] }, markdown));

const unfolded = (notes) => notes.replace(/^<details>.*?^<\/details>$/gms, '');

const removal = () => compare(crd(object({ size: INTEGER, name: STRING })), crd(object({ name: STRING })));

describe('the summary', () => {
  it('says so when nothing changed', () => {
    const same = crd(object({ size: INTEGER }));
    expect(renderNotes(compare(same, same))).toBe(
      '## Upgrading from v1.0.0 to v2.0.0\n\n**The definitions are unchanged.** The definitions install on Kubernetes 1.16 or later.\n',
    );
  });

  it('warns of a break that neither the apiVersion nor the release number announces', () => {
    expect(renderNotes({ ...removal(), bump: 'patch' })).toContain(
      'ships in a patch release and under an unchanged `apiVersion` (`example.com/v1`).',
    );
    expect(renderNotes({ ...removal(), bump: 'major' })).not.toContain('major');
  });

  it('says that a file could not be read', () => {
    const notes = renderNotes({ ...removal(), problems: [{ file: 'a.yaml', line: 3, message: 'It is not YAML.' }] });
    expect(unfolded(notes)).toContain('`a.yaml` could not be read in full');
  });

  it('gives the old range of clusters when it changed', () => {
    const old = crd(object({ size: INTEGER }));
    const notes = renderNotes(compare({ ...old, apiVersion: 'apiextensions.k8s.io/v1beta1' }, old));
    expect(notes).toMatch(/Kubernetes 1\.16 or later \(before: .*1\.21/);
  });
});

describe('the body', () => {
  it('keeps what breaks in the open, and folds the rest', () => {
    const old = crd(object({ size: INTEGER, mode: { ...STRING, default: 'a' } }));
    const notes = renderNotes(
      compare(old, crd(object({ mode: { ...STRING, default: 'b' }, paused: { type: 'boolean' } }))),
    );
    expect(notes).toMatch(/spec\.size.*What to do.*Cautions \(1\).*spec\.mode.*Additions \(1\).*spec\.paused/s);
    expect(unfolded(notes)).toContain('spec.size');
    expect(unfolded(notes)).not.toMatch(/spec\.mode|spec\.paused/);
  });

  it('tells a repeated change once, with its places', () => {
    const kinds = (pod) =>
      ['Widget', 'Gadget'].map((kind) =>
        crd(object({ main: pod, side: pod }), { names: { kind, plural: `${kind.toLowerCase()}s` } }),
      );
    const notes = renderNotes(
      compare(kinds(object({ cpu: INTEGER })), kinds(object({ cpu: { ...INTEGER, minimum: 1 } }))),
    );
    expect(notes).toContain('**1 breaking change**');
    expect(notes.match(/What to do/g)).toHaveLength(1);
    expect(notes).toMatch(/#### Gadget and Widget.*spec\.main\.cpu.*spec\.side\.cpu/s);
  });

  it('tells the same thing about different fields in one sentence', () => {
    const fields = (names) => object(Object.fromEntries([...names].map((name) => [name, STRING])));
    const notes = renderNotes(
      compare(
        crd(object({ auth: fields('abcz'), tls: fields('dz') })),
        crd(object({ auth: fields('z'), tls: fields('z') })),
      ),
    );
    expect(notes).toContain('Each of these 4 fields was removed.');
    expect(notes).toContain('  - `spec.auth`: `a`, `b` and `c`\n  - `spec.tls.d`');
  });

  it('shows a changed type as YAML before and after', () => {
    const notes = renderNotes(compare(crd(object({ size: INTEGER })), crd(object({ size: STRING }))));
    expect(html(notes)).toMatch(/ spec:\n- {2}size: \d+\n\+ {2}size: \D/);
  });

  it('draws a move as YAML before and after', () => {
    const renames = [{ crd: 'widgets.example.com', from: 'spec.parts[].size', to: 'spec.parts[].capacity' }];
    const parts = (item) => crd(object({ parts: { type: 'array', items: object(item) } }));
    const notes = renderNotes(compare(parts({ size: INTEGER }), parts({ capacity: INTEGER }), { renames }));
    expect(html(notes)).toContain(' spec:\n   parts:\n-    - size: …\n+    - capacity: …');
  });

  it('sets changes to status apart', () => {
    const withStatus = (status) => {
      const manifest = crd(object({}));
      manifest.spec.versions[0].schema.openAPIV3Schema.properties.status = status;
      return manifest;
    };
    const notes = renderNotes(compare(withStatus(object({ phase: STRING })), withStatus(object({ phase: INTEGER }))));
    expect(unfolded(notes)).toContain('1 breaking change to `status`');
    expect(notes).not.toContain('### Breaking changes');
    expect(notes).toContain('status.phase');
  });

  it('puts a cluster hazard and its commands first, and says how to move to the new version', () => {
    const only = (name, spec) => crd({}, { versions: [widgetVersion(name, { storage: true }, spec)] });
    const notes = renderNotes(
      compare(only('v1beta1', object({ size: INTEGER })), only('v1', object({ size: STRING }))),
    );
    expect(notes).toMatch(/### Before you upgrade\n\n1\. .*kubectl.*-apiVersion: example\.com\/v1beta1.*spec\.size/s);
    expect(notes).toContain('must move');
  });

  it('gives the reason for an accepted finding, and the examples that went stale', () => {
    const report = applyConfig(removal(), { accepted: [{ path: 'spec.size', reason: 'It never did anything.' }] });
    const stale = { file: 'examples/a.yaml', line: 7, kind: 'Widget', name: 'a', verdict: 'pruned', message: 'Gone.' };
    const notes = renderNotes({ ...report, staleExamples: [stale] });
    expect(notes).toContain('**Accepted:** It never did anything.');
    expect(notes).toContain('`examples/a.yaml:7` (Widget) is pruned');
  });

  it('links a field to its page', () => {
    const link = ({ path }) => `https://crds.example.com/p/w?path=${path}&q=a (b)`;
    expect(html(renderNotes(removal(), { link }))).toContain(
      '<a href="https://crds.example.com/p/w?path=spec.size&amp;q=a%20%28b%29"><code>spec.size</code></a>',
    );
  });

  it('tells what every rule has to say about a break or a caution', () => {
    for (const rule of RULES)
      for (const example of rule.examples.filter(({ severity }) => severity === 'breaking' || severity === 'caution')) {
        const report = exampleReport(example);
        const { message } = report.findings.find((finding) => finding.rule === rule.id);
        expect(html(renderNotes(report)), rule.id).toContain(html(message).slice('<p>'.length, -'</p>'.length));
      }
  });
});

it('cuts the short form to a GitHub comment, at the end of a change', () => {
  const fields = Object.fromEntries(Array.from({ length: 900 }, (_, n) => [`field${n}`, { ...INTEGER, maximum: n }]));
  const report = compare(
    crd(object(Object.fromEntries(Object.keys(fields).map((name) => [name, INTEGER])))),
    crd(object(fields)),
    { proofs: false },
  );
  const short = renderNotes(report, { short: true });
  expect(renderNotes(report).length).toBeGreaterThan(COMMENT_LIMIT);
  expect(short.length).toBeLessThanOrEqual(COMMENT_LIMIT);
  expect(short).toMatch(/900 breaking changes.*… and \d+ more changes\.\n$/s);
});

it('writes one finding with its proof and its link', () => {
  const text = renderFinding(removal().findings[0], 'https://crds.example.com/x');
  expect(text).toMatch(/^\*\*Breaking\*\* in `widgets.example.com` `v1`/);
  expect(text).toMatch(/size: \d+ # <- pruned/);
  expect(text).toContain('(https://crds.example.com/x)');
});

describe('text from a repository', () => {
  const hostile = '</details><img src=x> [a](https://other.test) `` *b* @team\n# c www.other.test';

  it('never becomes markup', () => {
    const names = { kind: hostile, plural: 'widgets' };
    const report = compare(
      crd(object({ [hostile]: { ...STRING, enum: [hostile, 'a'] } }), { names }),
      crd(object({ [hostile]: { ...STRING, enum: ['a'] } }), { names }),
      { from: hostile },
    );
    for (const markdown of [renderNotes(report), renderFinding(report.findings[0])])
      expect(html(markdown)).not.toMatch(/<(img|a|h1|em)\b/);
  });

  it('reads the same once rendered', () => {
    const marks = fc.string({ unit: fc.constantFrom(...'\\`*_[]()<>|~&#+-=!.:/1a;$'), minLength: 1 });
    const entities = { '&lt;': '<', '&gt;': '>', '&amp;': '&' };
    fc.assert(
      fc.property(marks, (text) => {
        const shown = html(escapeMarkdown(text)).replace(/&(lt|gt|amp);/g, (entity) => entities[entity]);
        expect(shown.replaceAll('\u2060', '')).toBe(`<p>${text}</p>`);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
