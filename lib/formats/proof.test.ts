import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { parseDocuments } from '../crd/yaml';
import { markedProof, proofYaml } from './proof';

const manifest = {
  kind: 'Widget',
  spec: { note: 'two\nlines', rules: [{ port: 1 }, { name: 'b', port: 2, tags: ['x', 'y'] }], tail: { a: 1 } },
};
const proof = (rest) => ({ effect: 'rejected', manifest, error: '', at: [], ...rest });

it.each([
  [['spec', 'note'], 'note: |-'],
  [['spec', 'rules', 1], '- name: b'],
  [['spec', 'rules', 1, 'port'], 'port: 2'],
  [['spec', 'rules', 1, 'tags', 1], '- y'],
  [['spec', 'tail'], 'tail:'],
  [['spec', 'tail', 'absent'], 'tail:'],
  [[], 'kind: Widget'],
])('marks the line of %j, and the YAML stays the same manifest', (at, line) => {
  const { yaml, markedLine } = proofYaml(proof({ at }));
  expect(yaml.split('\n')[markedLine - 1].trim().replaceAll("'", '')).toBe(line);
  expect(parseDocuments(markedProof(proof({ at }))).documents[0].value).toEqual(manifest);
});

it('marks the edited copy for a refused update', () => {
  const update = { ...manifest, spec: { ...manifest.spec, tail: { a: 2 } } };
  const { yaml, markedLine } = proofYaml(proof({ effect: 'update-refused', update, at: ['spec', 'tail', 'a'] }));
  expect(yaml.split('\n')[markedLine - 1].trim()).toBe('a: 2');
});

it('hands kubectl the manifest untouched by the shell', () => {
  const { yaml, command } = proofYaml(proof({ manifest: { EOF: '$(echo no) `echo no` $HOME', text: 'a\nEOF\nb' } }));
  expect(execFileSync('sh', ['-c', `kubectl() { cat; }\n${command}`], { encoding: 'utf8' })).toBe(yaml);
});
