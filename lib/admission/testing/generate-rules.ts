import type { JsonObject } from '../../base/json';
import type { Dice } from './dice';

/** A schema with a field of every type that rules can read, and bounds on some of them. */
export function ruledSchema(dice: Dice): JsonObject {
  const bound = (keyword: string): JsonObject => (dice.oneIn(6) ? {} : { [keyword]: dice.pick([1, 3, 8, 20, 63]) });
  const text = (rest: JsonObject = {}): JsonObject => ({ type: 'string', ...bound('maxLength'), ...rest });
  const list = (items: JsonObject): JsonObject => ({ type: 'array', items, ...bound('maxItems') });
  const map = (values: JsonObject): JsonObject => ({
    type: 'object',
    additionalProperties: values,
    ...bound('maxProperties'),
  });
  const count = { type: 'integer' };
  const port = (): JsonObject => ({
    type: 'object',
    required: dice.pick([[], ['name'], ['name', 'port']]),
    properties: { name: text(), port: count, tags: list(text()), peer: { type: 'object', properties: { id: text() } } },
  });
  const properties = {
    ...{ name: text(), namespace: text(), 'x-y': text(), mode: { type: 'string', enum: ['On', 'Standby'] } },
    ...{ count, ratio: { type: 'number' }, on: { type: 'boolean' }, blob: text({ format: 'byte' }) },
    ...{ wait: text({ format: 'duration' }), at: text({ format: dice.pick(['date', 'date-time']) }) },
    either: { 'x-kubernetes-int-or-string': true, ...bound('maxLength') },
    free: { 'x-kubernetes-preserve-unknown-fields': true },
    ...{ words: list(text()), numbers: list(count), ports: list(port()), inner: port(), grid: list(list(text())) },
    ...{ labels: map(text()), named: map(port()) },
  };
  return { type: 'object', properties };
}

/**
 * The ways to write a value of each type, with `;` or a line break between them. `$type` is another value, and
 * `@type` declares a variable of that type, which `$type` may then stand for. The first line has no `$`.
 */
const FORMS: Record<string, string> = {
  bool: `true; self.on; has(self.name); has(self.inner.peer.id); has(self.labels.a)
    $bool && $bool; $bool || $bool; !($bool); ($bool ? $bool : $bool); has($port.name); $text == $text; $text != $text
    $int < $int; $int == $int; $double >= $double; $int > $double; $text < $text; $bytes == $bytes; $span < $span
    $time > $time; $texts == $texts; $ints != $ints; $port == self.inner; $map == $map; $text in $texts; $int in $ints
    $text in $map; $text.startsWith($text); $text.endsWith($text); $text.contains($text); $text.matches('^[a-z]+$')
    $text.matches($text); matches($text, 'a+'); $texts.all(@text, $bool); $texts.exists(@text, $bool)
    $ints.exists_one(@int, $bool); $ports.all(@port, $bool); $ports.exists(@port, $bool); $map.all(@text, $bool)
    self.named.all(@text, $bool); self.grid.all(@texts, $bool); $texts.isSorted(); $ints.isSorted(); isURL($text)
    $texts.all(@int, @text, $bool); $map.exists(@text, @text, $bool); $ports.existsOne(@int, @port, $bool)
    $maybe.hasValue(); $maybe == $maybe; sets.contains($texts, $texts); sets.intersects($ints, $ints)
    sets.equivalent($texts, $texts); isIP($text); isCIDR($text); ip.isCanonical($text); ip($text).isLoopback()
    cidr($text).containsIP($text); cidr($text).containsCIDR(cidr($text)); ip($text) == cidr($text).ip()
    isQuantity($text); quantity($text).isLessThan(quantity($text)); quantity($text) == quantity('1')
    url($text) == url($text); isSemver($text); semver($text).isGreaterThan(semver('1.0.0')); $dyn == $text
    format.dns1123Label().validate($text).hasValue(); type($dyn) == string; $dyn > $int; $port != null
    self == oldSelf; $text == oldSelf.name; $dyn.matches('%$'); $dyn.all(@dyn, $bool); bool($text)`,
  text: `'a'; 'a longer text'; ''; self.name; self.__namespace__; self.x__dash__y; self.mode; self.inner.name; self.namespace
    $port.name; $port.peer.id; ($text + $text); $texts[$int]; $map[$text]; self.labels.a; ($bool ? $text : $text)
    $text.lowerAscii(); $text.trim(); $text.substring($int); $text.substring(0, 2); $text.replace($text, $text)
    $text.replace('a', 'bb', 1); $text.charAt($int); $texts.join(); $texts.join($text); $text.find('[0-9]+')
    string($int); string($text); string($bytes); string($dyn); $texts.min(); $maybe.orValue($text); $maybe.value()
    url($text).getHost(); '%s and %d'.format([$text, $int]); strings.quote($text); string(ip($text)); string($time)`,
  int: `1; 0; self.count; self.inner.port
    $port.port; ($int + $int); ($int % 2); -($int); size($text); $text.size(); $texts.size(); size($map); size($ports)
    $ints[0]; $ints.sum(); $ints.max(); int($text); int($double); $text.indexOf($text); $texts.indexOf($text)
    $text.lastIndexOf('a', 1); $time.getHours(); $span.getSeconds(); ip($text).family(); quantity($text).asInteger()
    ($bool ? $int : $int); self.?count.orValue(0); size($bytes); semver($text).major(); int(uint($int) + 1u)`,
  double: `1.5; self.ratio
    double($int); ($double * $double); quantity($text).asApproximateFloat()`,
  bytes: `b'ab'; self.blob
    bytes($text); ($bytes + $bytes)`,
  span: `duration('1h'); self.wait
    duration($text); ($time - $time); ($span + $span)`,
  time: `timestamp('2024-01-01T00:00:00Z'); self.at
    ($time + $span); timestamp($text)`,
  dyn: `self.either
    dyn($text); dyn($texts); dyn($port).name`,
  maybe: `self.?name; self.?inner.name; self.labels[?'a']
    self.?name.or(optional.none())
    optional.of($text); $port.?name; $texts[?0]; $maybe.or($maybe); $maybe.optMap(@text, $text); $texts.first()
    $maybe.optFlatMap(@text, $maybe); optional.ofNonZeroValue($text)`,
  port: `self.inner
    $ports[0]; self.named[$text]`,
  ports: `self.ports
    $ports.filter(@port, $bool); (self.ports + $ports); self.?ports.orValue([])`,
  texts: `self.words; ['a', 'bc']; self.inner.tags; []
    $port.tags; [$text]; [$text, $text]; ($texts + $texts); $texts.filter(@text, $bool); $ports.map(@port, $text)
    $texts.map(@text, $bool, $text); $map.map(@text, $text); $text.split($text); $text.split(',', 2); self.grid[$int]
    $text.findAll('[a-z]'); ($bool ? $texts : $texts); $texts.transformList(@int, @text, $text); [?$maybe]`,
  ints: `self.numbers; [1, 2, 3]
    [$int]; $texts.map(@text, $int); $ints.filter(@int, $bool)`,
  map: `self.labels; {'a': 'b'}
    {$text: $text}; $map.transformMap(@text, @text, $text); $map.transformMapEntry(@text, @text, {$text: $text})`,
};

/** What people write by mistake. */
const SLIPS = `self.absent; self.free; self.x-y; self.inner.nam; null; other; self.name.length(); self.words.length; 1u; 1.0
  [1, 'a']; {'a': 1, 'b': 'c'}; self.name.matches('(?=a)'); duration('1d'); timestamp('today'); has(self); self.if
  self.name = 'a'; (self.on; self.name.all(c, true); 'it; self.name.reverse(); self.words.sort(); '%d'.format(['a'])
  '%s'.format([]); self.words.all(a.b, true); int('a'); self.name.find('['); has(self.words[0]); self.on and self.on
  '\\d'; self.metadata.name; math.abs(1); self.words.contains('a'); size(self.inner); 99999999999999999999; type
  Port{name: 'a'}; self.on\u00a0|| true; cel.bind(a, true, a); self.words.existsOne(a, true); self.in; size(self.name, 1)`;

const formsIn = (text: string): string[] => text.split(/;|\n/).map((form) => form.trim());

/** A random expression over `ruledSchema`. It has the type, but for a slip now and then. */
export function expression(dice: Dice, type: string, depth: number, outer: [string, string][] = []): string {
  if (dice.oneIn(60)) return dice.pick(formsIn(SLIPS));
  const forms = FORMS[dice.oneIn(80) ? dice.pick(Object.keys(FORMS)) : type] ?? '';
  const variables = outer.filter(([of]) => of === type);
  if (variables.length && (depth === 0 || dice.oneIn(2)) && !dice.oneIn(5)) return dice.pick(variables)[1];
  const scope = [...outer];
  const isLeaf = depth === 0 || (type !== 'bool' && dice.oneIn(3));
  return dice.pick(formsIn(isLeaf ? (forms.split('\n')[0] ?? '') : forms)).replace(/([$@])([a-z]+)/g, (_, sign, of) => {
    if (sign === '$') return expression(dice, of, depth - 1, scope);
    scope.push([of, `v${scope.length}`]);
    return `v${scope.length - 1}`;
  });
}
