import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { temporaryFolder } from '../sources/git/testing/repository';
import { readDeclarations } from './declared';

function read(content) {
  const file = join(temporaryFolder(), 'projects.yaml');
  writeFileSync(file, content);
  return readDeclarations(file);
}

const ONE = 'projects:\n- repo: https://example.com/org/widgets\n';

it('reads a file saved as UTF-16 with CRLF', async () => {
  const text = `\ufeff${ONE}  tags: v*\n`.replaceAll('\n', '\r\n');
  expect(await read(Buffer.from(text, 'utf16le'))).toMatchObject([{ name: 'widgets', globs: { tags: ['v*'] } }]);
});

it.each([
  [`${ONE}- repo: https://example.com/other/Widgets\n`, /:3: projects\[1\]: An earlier project is named Widgets/],
  [`${ONE}  includes: a\n`, /:3: projects\[0\].includes: Unknown key. Did you mean `include`/],
  [`${ONE}name: a\n`, /:3: name: This key belongs at another level/],
  [`${ONE}  name: a/b\n`, /:2: .*A project's name has/],
  [`${ONE}- name: a\n`, /:3: projects\[1\].repo: Give a URL/],
  [`${ONE}  tags: [a\n`, /:\d: It is not valid YAML/],
  ['', /:1: projects: Give a list/],
])('refuses %j with its line', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});
