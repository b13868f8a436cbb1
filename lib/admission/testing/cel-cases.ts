import type { JsonObject } from '../../base/json';

const text = { type: 'string', maxLength: 64 };
const list = (items: JsonObject, rest: JsonObject = {}): JsonObject => ({ type: 'array', maxItems: 8, items, ...rest });
const port = { type: 'object', required: ['name'], properties: { name: text, port: { type: 'integer' } } };
const ports = list(port, { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] });

/** Each field's schema and, unless it is absent, its value. */
const FIELDS: Record<string, [JsonObject, JsonObject[string]?]> = {
  name: [text, 'héllo🌍'],
  absent: [text],
  nothing: [{ ...text, nullable: true }, null],
  count: [{ type: 'integer' }, 3],
  big: [{ type: 'integer' }, 9223372036854775807n],
  ratio: [{ type: 'number' }, 2],
  either: [{ 'x-kubernetes-int-or-string': true }, '50%'],
  wait: [{ ...text, format: 'duration' }, '2 days'],
  day: [{ ...text, format: 'date' }, '2024-02-29'],
  at: [{ ...text, format: 'date-time' }, '2024-03-01T01:30:00.25+02:00'],
  blob: [{ ...text, format: 'byte' }, 'aGk='],
  plus: [{ ...text, format: 'byte' }, 'a+8='],
  'x-y.z': [text, 'escaped'],
  namespace: [text, 'reserved'],
  numbers: [list({ type: 'integer' }), [3, 1, 2]],
  words: [list(text), ['b', 'a']],
  set: [list(text, { 'x-kubernetes-list-type': 'set' }), ['b', 'a']],
  ports: [ports, [{ name: 'a', port: 1 }, { name: 'b' }]],
  pair: [
    list(ports),
    [
      [{ name: 'a' }, { name: 'b' }],
      [{ name: 'b' }, { name: 'a' }],
    ],
  ],
  labels: [
    { type: 'object', maxProperties: 8, additionalProperties: text },
    { 'a-b': '1', c: '2' },
  ],
  inner: [port, { name: 'x' }],
  pod: [
    { type: 'object', 'x-kubernetes-embedded-resource': true, 'x-kubernetes-preserve-unknown-fields': true },
    { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'p' } },
  ],
};

export const CEL_SCHEMA: JsonObject = {
  type: 'object',
  properties: Object.fromEntries(Object.entries(FIELDS).map(([name, [schema]]) => [name, schema])),
};

export const CEL_SELF: JsonObject = Object.fromEntries(
  Object.entries(FIELDS).flatMap(([name, [, value]]) => (value === undefined ? [] : [[name, value]])),
);

const lines = (block: string): string[] => block.trim().split('\n');

/** Rules that hold for `CEL_SELF`. The conformance suite puts each one, and its negation, to the server. */
export const TRUE_RULES = lines(String.raw`
1 + 2 * 3 == 7 && -7 / 2 == -3 && -7 % 2 == -1 && 0x10 == 16 && 2u + 3u == 5u && 1e2 == 100.0 && .5 < 1
"a\tb\u00e9\101" == 'a' + "\x09" + """béA""" && r'\d' == '\\d' && b'\xff'.size() == 1 && size(b'é') == 2
(self.count > 2 ? 'many' : 'few') == 'many' && !!true // a comment
self.count < 3.5 && self.ratio / 4.0 == 0.5 && type(self.ratio) == double && type(self.count) == int
self.big == 9223372036854775807 && self.big - 1 < self.big
type(self.either) == string && self.either.endsWith('%') && self.either != 50
self.absent == 'x' || true
!(self.absent == 'x' && false)
!has(self.absent) && !has(self.nothing) && has(self.inner.name) && has(self.ports[0].port) && !has(self.labels.z)
self.x__dash__y__dot__z == 'escaped' && self.__namespace__ == 'reserved' && self.namespace == 'reserved'
self.pod.kind == 'Pod' && self.pod.metadata.name == 'p' && !has(self.pod.metadata.generateName)
self.?absent.orValue('d') == 'd' && self.?inner.name.value() == 'x' && !self.inner.?port.hasValue()
self.labels[?'c'].value() == '2' && !self.numbers[?7].hasValue() && has(self.?inner.name)
self.?absent.or(self.?name).hasValue() && self.?count.optMap(n, n + 1).value() == 4
!self.?count.optFlatMap(n, optional.ofNonZeroValue(n - 3)).hasValue()
[?self.?absent, ?self.?name].size() == 1 && {?'a': self.?absent, 'b': 'c'} == {'b': 'c'}
self.numbers.first().value() == 3 && self.numbers.last().value() == 2
self.numbers.all(n, n > 0) && self.numbers.exists(n, n == 2) && self.numbers.exists_one(n, n > 2)
self.numbers.map(n, n * 2) == [6, 2, 4] && self.numbers.map(n, n > 1, n) == self.numbers.filter(n, n != 1)
[0, 1].exists(n, 1 / n == 1) && ![0, 1].all(n, 1 / n == 2)
self.labels.all(k, self.labels[k].size() == 1) && 'a-b' in self.labels && size(self.labels) == 2
self.numbers.all(i, n, i < 3 && n > 0) && self.labels.exists(k, v, k == 'c' && v == '2')
self.numbers.existsOne(i, n, n > i) && !self.numbers.exists_one(i, n, i == n)
self.numbers.transformList(i, n, i * n) == [0, 1, 4] && self.numbers.transformList(i, n, i > 1, n) == [2]
self.labels.transformMap(k, v, int(v)) == {'a-b': 1, 'c': 2}
self.labels.transformMapEntry(k, v, {v: k}) == {'1': 'a-b', '2': 'c'}
self.set == ['a', 'b'] && self.words != ['a', 'b'] && self.pair[0] == self.pair[1]
(self.set + ['a', 'c']).size() == 3 && (self.words + ['a']).size() == 3 && (self.pair[0] + self.pair[1]).size() == 2
self.name.size() == 6 && self.name.charAt(5) == '🌍' && self.name.charAt(6) == '' && self.name.substring(1, 3) == 'él'
self.name.indexOf('l') == 2 && self.name.indexOf('l', 3) == 3 && self.name.lastIndexOf('l', 2) == 2
self.name.indexOf('z') == -1 && self.name.upperAscii() == 'HéLLO🌍' && 'ÀB'.lowerAscii() == 'Àb'
'a,b,c'.split(',', 2) == ['a', 'b,c'] && 'ab'.split('') == ['a', 'b'] && ''.split(',') == [''] && 'a'.split(',', 0) == []
'aaa'.replace('a', 'b', 2) == 'bba' && 'ab'.replace('', '-') == '-a-b-' && 'aa'.replace('a', '$&', 0) == 'aa'
' a b\n'.trim() == 'a b' && '  '.trim() == '' && self.words.join('+') == 'b+a' && strings.quote('a"') == '"a\\""'
'%s has %d of %.1f%%'.format([self.name, self.count, self.ratio]) == 'héllo🌍 has 3 of 2.0%'
'%s %x %s'.format([self.words, 255, true]) == '["b", "a"] ff true'
'Z' < 'a' && '\uffff' < '🌍' && false < true && b'a' < b'b'
self.name.matches('^h.llo.$') && 'AB'.matches('(?i)^ab$') && !'a\n'.matches('^a$')
'a1b22'.find('[0-9]+') == '1' && 'a1b22'.findAll('[0-9]+') == ['1', '22'] && 'a1b22'.findAll('[0-9]', 1) == ['1']
'a1'.findAll('[0-9]*') == ['', '1'] && 'a'.find('b') == ''
!self.numbers.isSorted() && self.numbers.sum() == 6 && self.numbers.min() == 1 && self.words.max() == 'b'
self.numbers.indexOf(1) == 1 && self.words.lastIndexOf('z') == -1 && 2 in self.numbers
sets.contains(self.numbers, [1, 1]) && sets.equivalent(self.words, self.set) && !sets.intersects(self.numbers, [9])
int('-12') == -12 && int(2.9) == 2 && double('1e3') == 1000.0 && uint(3) == 3u && bool('T') && string(b'hi') == 'hi'
string(self.ratio) == '2' && string(1.5) == '1.5' && string(1234567.0) == '1.234567e+06' && string(0.00001) == '1e-05'
self.wait == duration('48h') && duration('1h30m').getMinutes() == 90 && duration('-1.5s') < duration('0')
string(duration('90.5s')) == '90.5s' && [duration('1s'), duration('2s')].sum() == duration('3s')
duration('1.5s').getMilliseconds() == 1500
self.at - self.day == duration('23h30m0.25s') && self.day + duration('24h') == timestamp('2024-03-01T00:00:00Z')
self.day.getFullYear() == 2024 && self.day.getMonth() == 1 && self.day.getDayOfYear() == 59 && self.day.getDayOfWeek() == 4
self.at.getHours() == 23 && self.at.getHours('+02:00') == 1 && self.at.getDate('Asia/Tokyo') == 1
int(self.day) == 1709164800 && string(self.day) == '2024-02-29T00:00:00Z' && self.at.getMilliseconds() == 250
self.blob == b'hi' && size(self.blob) == 2
isURL('/path') && isURL('mailto:a@b') && !isURL('example.com') && !isURL('http://a b/') && !isURL('http://a:b/')
url('HTTPS://u:p@[::1]:80/a b?k=1&k=2#f').getHost() == '[::1]:80' && url('https://[::1]:80').getHostname() == '::1'
url('HTTPS://a/').getScheme() == 'https' && url('https://a:80').getPort() == '80' && url('https://a').getPort() == ''
url('https://a/b c?k=1&k=2#f').getEscapedPath() == '/b%20c' && url('https://a?k=1&k=2#f').getQuery() == {'k': ['1', '2']}
isIP('::1') && isIP('1.2.3.4') && !isIP('01.2.3.4') && !isIP('::ffff:1.2.3.4') && !isIP('fe80::1%eth0') && !isIP('1.2.3')
ip('::1').family() == 6 && ip('127.1.1.1').isLoopback() && ip('0.0.0.0').isUnspecified() && ip('10.0.0.1').isGlobalUnicast()
ip('fe80::1').isLinkLocalUnicast() && ip('224.0.0.1').isLinkLocalMulticast() && !ip('255.255.255.255').isGlobalUnicast()
ip.isCanonical('2001:db8::1') && !ip.isCanonical('2001:DB8::1') && string(ip('0:0::1')) == '::1' && ip('::1') == ip('0::1')
isCIDR('10.0.0.1/8') && !isCIDR('10.0.0.0/33') && !isCIDR('10.0.0.0') && cidr('10.0.0.0/8').prefixLength() == 8
cidr('10.0.0.0/8').containsIP('10.1.2.3') && !cidr('10.0.0.0/8').containsIP(ip('::1')) && cidr('::/0').containsCIDR('::1/128')
cidr('10.255.0.1/9').masked() == cidr('10.128.0.0/9') && cidr('10.0.0.1/8').ip() == ip('10.0.0.1')
isQuantity('1.5Gi') && isQuantity('2e3') && isQuantity('.5') && !isQuantity('1GB') && !isQuantity('') && !isQuantity('1K')
quantity('1Ki') == quantity('1024') && quantity('500m').isLessThan(quantity('1')) && quantity('1k').compareTo(quantity('1e3')) == 0
quantity('2k').asInteger() == 2000 && !quantity('1500m').isInteger() && quantity('1500m').asApproximateFloat() == 1.5
quantity('1').add(2).sub(quantity('500m')) == quantity('2.5') && sign(quantity('-1')) == -1
!quantity('1000m').isInteger() && quantity('1Gi').isInteger() && !quantity('1.5Gi').isInteger() && quantity('1.5k').isInteger()
isSemver('1.2.3-rc.1+b') && !isSemver('v1.2.3') && !isSemver('1.02.3') && isSemver('v1.02', true) && semver('1.2.3').minor() == 2
semver('1.0.0-rc.2').isLessThan(semver('1.0.0-rc.10')) && semver('1.0.0').isGreaterThan(semver('1.0.0-z'))
semver('1.0.0+a') == semver('1.0.0+b') && semver('v1', true).compareTo(semver('1.0.1')) == -1
!format.dns1123Label().validate('a-1').hasValue() && format.dns1035Label().validate('1a').hasValue()
!format.dns1123SubdomainPrefix().validate('a.b-').hasValue() && format.named('uuid').value().validate('x').hasValue()
!format.qualifiedName().validate('a.b/C_d').hasValue() && format.labelValue().validate('-').hasValue()
!format.named('nope').hasValue() && format.uri().validate('a').hasValue() && !format.date().validate('2024-01-01').hasValue()
`);

/** Rules whose evaluation goes wrong, which rejects the object. */
export const FAILING_RULES = lines(`
self.absent == 'x'
self.nothing == 'x'
self.labels['z'] == 'x'
self.numbers[3] == 1
self.big + 1 > 0
self.count / (self.count - 3) == 1
self.either > 1
int(self.name) == 1
self.name.substring(7) == ''
self.name.indexOf('l', -1) == 0
duration(self.name) > duration('1s')
self.?absent.value() == ''
self.numbers.filter(n, n > 5).min() == 0
self.numbers.exists_one(n, 1 / (n - 1) == 1)
quantity(self.name).isInteger()
ip(self.name).family() == 4
url(self.name).getHost() == ''
semver(self.name).major() == 1
size(self.plus) == 2
`);
