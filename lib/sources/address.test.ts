import { expect, it } from 'vitest';
import { allowedAddress, parseAddress } from './address';

it.each([
  ['https://user:secret@example.com/org/repo.git', 'https://example.com/org/repo.git'],
  ['https://example.com/org/repo/tree/main/config?token=secret', 'https://example.com/org/repo'],
  ['example.com/org/repo', 'https://example.com/org/repo'],
  ['ssh://git@example.com:2222/org/repo', 'ssh://git@example.com:2222/org/repo'],
  ['git@example.com:org/repo.git', 'git@example.com:org/repo.git'],
])('shows %s as %s', (typed, source) => expect(parseAddress(typed)).toMatchObject({ kind: 'remote', source }));

it.each([
  [
    'helm+https://user:secret@Charts.example/stable/queue/',
    'helm',
    'helm+https://charts.example/stable/queue',
    undefined,
  ],
  ['helm+http://charts.example/queue:1.0.0+build', 'helm', 'helm+http://charts.example/queue', '1.0.0+build'],
  ['oci://registry.example:5000/acme/tags', 'oci', 'oci://registry.example:5000/acme/tags', undefined],
  ['oci://registry.example/queue:v1@sha256:0a', 'oci', 'oci://registry.example/queue', 'sha256:0a'],
])('reads %s', (typed, kind, source, ref) => {
  const address = parseAddress(typed);
  expect([address.kind, address.source, address.ref]).toEqual([kind, source, ref]);
});

it.each([
  'oci://registry.example',
  '--upload-pack=x',
  'ext::x',
  'fd::1',
  'ssh://-oOption=x/repo',
  'ssh://-o@example.com/a',
  'example.com:-x',
  'ftp://a:secret@example.com/a',
])('refuses %s, without repeating a password', (typed) => {
  expect(() => parseAddress(typed)).toThrow(/is not a project's name/);
  expect(() => parseAddress(typed)).not.toThrow(/secret/);
});

it.each([
  '.',
  'file:///',
  'https://example.org/a/b',
  'https://example.com:8443/a/b',
  'https://example.com@example.org/a',
])('keeps a hosted server from reading %s', (typed) =>
  expect(() => allowedAddress(typed, ['example.com'])).toThrow(/only from example.com/),
);

it('lets a hosted server read from an allowed host', () => {
  expect(allowedAddress('https://EXAMPLE.com/a/b', ['example.com']).source).toBe('https://example.com/a/b');
});
