import fc from 'fast-check';
import { expect, it } from 'vitest';
import { toYaml } from '../crd/yaml';
import { parseFile } from './parse-file';
import { scanFile } from './scan';
import { widget } from './testing/widgets';

const large = widget(Array.from({ length: 3000 }, (_, i) => `größe${i}`));
const other = widget(['a'], 'gadgets');
const { spec, ...head } = large;

it.each([
  ['a bundle', `${toYaml(large)}---\n${toYaml(other)}`],
  ['names after the schema', toYaml({ spec, ...head })],
  ['JSON', JSON.stringify(large, null, 1)],
  ['a JSON stream', JSON.stringify(large) + JSON.stringify(other)],
  ['a List', toYaml({ kind: 'List', items: [large, other] })],
  ['a byte order mark', `\ufeff${toYaml(large)}---\n${toYaml(other)}`],
  ['UTF-16', Buffer.from(`\ufeff${toYaml(large)}`, 'utf16le')],
])('finds by skimming what parsing finds: %s', (_, content) => {
  const bytes = Buffer.from(content);
  const names = parseFile(bytes, false).definitions.map(({ name }) => name);
  expect(names).toContain('widgets.acme.io');
  expect(scanFile(bytes, false).copies.map(({ name }) => name)).toEqual(names);
});

it('finds a separator that straddles two of the windows in which a file is searched', () => {
  const first = toYaml(widget());
  for (let end = 32 * 1024 - 6; end <= 32 * 1024 + 6; end++) {
    const bytes = Buffer.from(`${first}${'#'.repeat(end - first.length)}\n---\n${toYaml(other)}`);
    expect(scanFile(bytes, false).copies).toHaveLength(2);
  }
});

it('never misses a definition that parsing finds in a mangled file', () => {
  const texts = fc.constantFrom(`${toYaml(widget())}---\n${toYaml(other)}`, JSON.stringify(other, null, 1));
  const junk = fc.constantFrom('{{', '{{ .A }}', '"', '[', '{', '\n---\n', '\n', '#', '- ', ': ');
  fc.assert(
    fc.property(texts, fc.nat(900), fc.nat(20), junk, fc.boolean(), (text, at, cut, put, isTemplate) => {
      const bytes = Buffer.from(text.slice(0, at) + put + text.slice(at + cut));
      const whole = (scanFile(bytes, isTemplate).copies ?? []).filter((copy) => !copy.incomplete);
      expect(whole.length).toBeGreaterThanOrEqual(parseFile(bytes, isTemplate).definitions.length);
    }),
    { seed: 3, numRuns: 1000 },
  );
});
