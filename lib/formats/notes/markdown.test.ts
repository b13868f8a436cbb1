import fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import Markdown from 'react-markdown';
import rehypeRaw from 'rehype-raw';
import remarkGfm from 'remark-gfm';
import { describe, expect, it } from 'vitest';
import { digest } from '../../base/digest';
import { code } from '../../base/prose';
import { crd, snapshotOf } from '../../crd/testing/widgets';
import { compareSnapshots } from '../../report/compare';
import { conclude } from '../../report/conclude';
import { applyConfig } from '../../report/config/gate';
import { exampleReport } from '../../report/example';
import { outlineOf } from '../../report/outline';
import { compareVersions } from '../../report/versions';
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

describe('whether and when to act', () => {
  const versions = (...specs) =>
    crd({}, { versions: specs.map(([name, spec], index) => widgetVersion(name, { storage: index === 0 }, spec)) });
  const [beta, stable] = [
    ['v1beta1', object({ size: INTEGER })],
    ['v1', object({ size: STRING })],
  ];

  it('counts a move that can wait, and puts it after the upgrade', () => {
    const notes = renderNotes(compare(versions(beta), versions(beta, stable)));
    expect(notes).toContain('**Nothing breaks yet, but moving to v1 takes 1 change.**');
    expect(notes).toMatch(/Upgrade to v2\.0\.0.*When it suits you, move your manifests.*spec\.size/s);
  });

  it('puts a move that cannot wait before the stored objects and the upgrade', () => {
    const notes = renderNotes(compare(versions(beta, stable), versions(stable)));
    expect(notes).toContain('must move to `v1` before you upgrade');
    expect(notes).toMatch(/1\. Move your manifests.*2\. Migrate the stored objects.*3\. Upgrade to v2\.0\.0/s);
  });

  it('makes one change and one step of the fields that a new storage version drops', () => {
    const old = ['v1beta1', object({ a: STRING, b: INTEGER })];
    const notes = renderNotes(compare(versions(old), versions(['v1', object({})], old)));
    expect(notes).toMatch(/\*\*1 breaking change,.*without a conversion webhook they lose the fields/);
    expect(notes).toMatch(/1\. Keep the fields that `v1` lacks.*`spec\.a` and `spec\.b`/);
    expect(notes).not.toContain('When it suits you');
  });

  it('names the kinds that move, and a release on the way that serves both versions', () => {
    const gadget = crd(object({}), { names: { kind: 'Gadget', plural: 'gadgets' } });
    const unserved = crd(
      {},
      { versions: [widgetVersion('v1', { storage: true }), widgetVersion('v1beta1', { served: false })] },
    );
    const between = [{ tag: 'v1.5.0', definitions: snapshotOf(versions(beta, stable)).definitions.map(outlineOf) }];
    const notes = renderNotes(compare([gadget, versions(beta)], [gadget, unserved], { between }));
    expect(notes).toContain('For Widget, `v1beta1` is no longer served');
    expect(notes).toContain('v1.5.0 serves both `v1beta1` and `v1`');
  });

  it('starts every script at the margin, where its here-document ends', () => {
    const notes = renderNotes(compare(versions(beta, stable), versions(stable)));
    expect(notes.match(/^ *EOF$/gm)).toEqual(['EOF']);
  });

  it('is told for two API versions of one release too', () => {
    const [definition] = snapshotOf(versions(beta, stable)).definitions;
    const sides = ['v1beta1', 'v1'].map((version) => ({ definition, version }));
    const notes = renderNotes(compareVersions(...sides, { from: 'v2.0.0', to: 'v2.0.0' }));
    expect(notes).toMatch(/^## Moving from v1beta1 to v1\n.*Set `apiVersion` to `example.com\/v1`.*spec\.size/s);
    expect(notes).not.toContain('Upgrad');
  });
});

describe('the body', () => {
  it('goes from old to new, then to changed defaults, then to what is new', () => {
    const renames = [{ crd: 'widgets.example.com', from: 'spec.size', to: 'spec.capacity' }];
    const paused = { type: 'boolean', description: 'Stops *all* work, e.g. for repairs. It is off at first.' };
    const old = crd(object({ size: INTEGER, mode: { ...STRING, default: 'a' } }));
    const next = crd(object({ capacity: INTEGER, mode: { ...STRING, default: 'b' }, paused }));
    const notes = unfolded(renderNotes(compare(old, next, { renames })));
    expect(notes).toMatch(/### Steps.*\| `spec\.size` \| `spec\.capacity` \|.*spec\.mode.*### What is new/s);
    expect(notes.split('### What is new')[1].trim()).toBe('- `spec.paused`: Stops \\*all\\* work, e.g. for repairs.');
  });

  it('says what is new in a new API version, apart from where old fields went', () => {
    const beta = widgetVersion('v1beta1', { storage: true }, object({ size: INTEGER }));
    const stable = widgetVersion(
      'v1',
      {},
      object({ capacity: INTEGER, grace: { ...STRING, description: 'How long to wait.' } }),
    );
    const renames = [{ crd: 'widgets.example.com', from: 'spec.size', to: 'spec.capacity' }];
    const notes = renderNotes(
      compare(crd({}, { versions: [beta] }), crd({}, { versions: [beta, stable] }), { renames }),
    );
    expect(notes.split('### What is new')[1].match(/^- `.*/gm)).toEqual(['- `spec.grace`: How long to wait.']);
  });

  it('gives the fields that went from one object one row, and the required ones one table', () => {
    const fields = (names) => Object.fromEntries([...names].map((name) => [name, STRING]));
    const old = object({ auth: object(fields('abcdz')), ...fields('efgh') });
    const next = object({ auth: object(fields('z')), ...fields('efgh') }, { required: [...'efgh'] });
    const notes = unfolded(renderNotes(compare(crd(old), crd(next))));
    expect(notes).toContain('| In `spec.auth`: `a`, `b`, `c` and `d` |');
    expect(notes).toContain('| `spec.e`, `spec.f`, `spec.g`, `spec.h` |');
  });

  it('says what a removed field was for', () => {
    const notes = renderNotes(compare(crd(object({ size: { ...INTEGER, description: 'A | B.' } })), crd(object({}))));
    expect(html(notes)).toMatch(/will have no effect.*<td><code>spec\.size<\/code><\/td><td>A \| B\.<\/td>/s);
  });

  it('tells a repeated change once, with its places', () => {
    const kinds = (pod) =>
      ['Widget', 'Gadget'].map((kind) =>
        crd(object({ main: pod, side: pod }), { names: { kind, plural: `${kind.toLowerCase()}s` } }),
      );
    const notes = renderNotes(
      compare(kinds(object({ cpu: INTEGER })), kinds(object({ cpu: { ...INTEGER, minimum: 1 } }))),
    );
    expect(notes).toContain('**1 breaking change.**');
    expect(notes.match(/^- .*/gm)).toEqual([
      expect.stringMatching(/spec\.main\.cpu.*spec\.side\.cpu.*Gadget and Widget/),
    ]);
  });

  it('folds slight tightening into one line for each kind of bound', () => {
    const old = object({ a: INTEGER, b: INTEGER, c: STRING });
    const next = object({
      a: { ...INTEGER, minimum: 0 },
      b: { ...INTEGER, minimum: 0 },
      c: { ...STRING, minLength: 1 },
    });
    const notes = renderNotes(compare(crd(old), crd(next)));
    expect(notes.match(/<summary>.*/g)).toEqual([
      expect.stringMatching(/1 .*empty/),
      expect.stringMatching(/2 .*negative/),
    ]);
    expect(unfolded(notes)).not.toContain('spec.');
  });

  it('sets changes to status apart', () => {
    const withStatus = (status) => {
      const manifest = crd(object({}));
      manifest.spec.versions[0].schema.openAPIV3Schema.properties.status = status;
      return manifest;
    };
    const notes = renderNotes(compare(withStatus(object({ phase: STRING })), withStatus(object({ phase: INTEGER }))));
    expect(unfolded(notes)).toContain('**1 breaking change.** Only the controllers and readers of `status` are hit');
    expect(notes).not.toContain('### Steps');
    expect(notes).toContain('status.phase');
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
        const { predicate, path, successors } = report.findings.find((finding) => finding.rule === rule.id);
        const told =
          path && (successors || ['field-removed', 'versions-diverge'].includes(rule.id)) ? code(path) : predicate;
        expect(html(renderNotes(report)), rule.id).toContain(html(told).slice('<p>'.length, -'</p>'.length));
      }
  });

  it('files, ranks and counts the same however the rules word things', () => {
    const PROSE = ['message', 'predicate', 'consequence', 'remedy', 'hint'];
    const reworded = (findings, reword) =>
      findings.map((finding) => ({
        ...finding,
        ...Object.fromEntries(PROSE.filter((key) => finding[key]).map((key) => [key, `«${reword(finding[key])}»`])),
      }));
    const skeleton = (report, reword) => {
      const migrations = report.migrations.map((it) => ({ ...it, findings: reworded(it.findings, reword) }));
      const told = conclude({ ...report, migrations, findings: reworded(report.findings, reword) });
      const changes = told.changes.map(({ message: _, ...change }) => change);
      return { changes, headline: told.headline, notes: renderNotes(told).replace(/«.*?»/g, '«»') };
    };
    for (const { id, examples } of RULES)
      for (const report of examples.map(exampleReport))
        expect(
          skeleton(report, (text) => digest([text])),
          id,
        ).toEqual(skeleton(report, String));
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
  expect(short).toMatch(/900 breaking changes.*… and \d+ more\.\n\n<\/details>\n$/s);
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
