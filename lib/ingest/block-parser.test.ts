import fc from 'fast-check';
import { expect, it } from 'vitest';
import { crd } from '../crd/testing/widgets';
import { toYaml } from '../crd/yaml';
import { blockParser } from './block-parser';
import { parseFile } from './parse-file';

const prose = 'A sentence about the field. '.repeat(25);
const objectOf = (count, child) => ({
  type: 'object',
  properties: Object.fromEntries(Array.from({ length: count }, (_, i) => [`f${i}`, child(i)])),
});
const schema = objectOf(6, () =>
  objectOf(5, (i) => ({ description: `${prose}\nAs in:\n  size: ${i}\n`, enum: ['a', i] })),
);
const text = `kind: Namespace\n---\n${toYaml(crd(schema))}---\n${toYaml(crd({ type: 'object' }))}`;
const specOf = ({ definitions }) => definitions[0].manifest.spec.versions[0].schema.openAPIV3Schema.properties.spec;

it('parses a block once for all the files that have it', () => {
  const parse = blockParser();
  const [a, b] = [text, text.replace('Namespaced', 'Cluster')].map((version) => parse(Buffer.from(version), false));
  expect(specOf(a)).toEqual(schema);
  expect(specOf(a).properties.f0).toBe(specOf(b).properties.f0);
});

it('gives what parsing the whole file gives, however it is mangled', () => {
  const parse = blockParser();
  const lines = text.split('\n');
  const tails = [
    ' &a',
    ' *a',
    ' |',
    ' |+',
    ' "',
    ' {',
    ' [',
    '\n',
    '\n# note',
    '\n---',
    ' {{ .A }}',
    '\r',
    ':',
    ' # x:',
  ];
  const edit = fc.tuple(fc.nat(lines.length - 1), fc.constantFrom(...tails), fc.nat(3));
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 3 }), (edits) => {
      const mangled = [...lines];
      for (const [at, tail, outdent] of edits) mangled[at] = mangled[at].slice(outdent === 3 ? 2 : 0) + tail;
      const bytes = Buffer.from(mangled.join('\n'));
      expect(parse(bytes, false)).toEqual(parseFile(bytes, false));
    }),
    { seed: 6, numRuns: 600 },
  );
});
