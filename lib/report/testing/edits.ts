// Schema edits with the severity that each deserves. Model-labelled; the conformance run replays their proofs.
const S = { type: 'string' };
const I = { type: 'integer' };
const N = { type: 'number' };
const B = { type: 'boolean' };
const OPEN = { 'x-kubernetes-preserve-unknown-fields': true };
const SHORT = { ...S, maxLength: 64 };
const obj = (properties, ...required) => ({ type: 'object', properties, ...(required.length ? { required } : {}) });
const list = (items, rest = {}) => ({ type: 'array', items, maxItems: 8, ...rest });
const map = (values, rest = {}) => ({ type: 'object', additionalProperties: values, maxProperties: 8, ...rest });
const cel = (schema, ...rules) => ({
  ...schema,
  'x-kubernetes-validations': rules.map((rule) => (typeof rule === 'string' ? { rule } : rule)),
});
const keyed = (items, ...keys) => list(items, { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': keys });
const AB = obj({ a: SHORT, b: SHORT });
const ABC = obj({ a: SHORT, b: SHORT, c: SHORT });
const RANGE = obj({ min: I, max: I }, 'min', 'max');
const PORTS = list(obj({ name: SHORT, port: I }, 'name', 'port'));
const needs = (...names) => ({ required: names });
const gains = (schema, ...rules) => [schema, cel(schema, ...rules)];
const rewrites = (schema, old, ...rules) => [cel(schema, old), cel(schema, ...rules)];
const edit = (schema, old, next) => [
  { ...schema, ...old },
  { ...schema, ...next },
];

const upTo = (maximum, minimum = 0) => ({ ...I, minimum, maximum });
const SET = { 'x-kubernetes-list-type': 'set' };
const TIME = { ...S, format: 'date-time' };
const SHARES = obj({ a: upTo(100), b: upTo(100) }, 'a', 'b');
const EMBEDDED = { type: 'object', ...OPEN, 'x-kubernetes-embedded-resource': true };
const portsDefaultingTo = (protocol) =>
  keyed(obj({ port: I, protocol: { ...SHORT, default: protocol } }, 'port'), 'port', 'protocol');

const MEMBERS = [...'abcdefghijklmn'];
const unionOf = (last) =>
  cel(
    obj({ type: { ...S, enum: MEMBERS }, ...Object.fromEntries(MEMBERS.map((name) => [name, B])), n: last }, 'type'),
    ...MEMBERS.map((name) => `has(self.${name}) == (self.type == '${name}')`),
  );

const breaking = {
  'part of a text may no longer be a word': rewrites(
    SHORT,
    "self.split('@')[0] in ['old', 'new'] && self.matches('^[a-z]+@.+$')",
    "self.split('@')[0] == 'new' && self.matches('^[a-z]+@.+$')",
  ),
  'a number in a list of texts must be positive': rewrites(
    list(obj({ op: { ...S, enum: ['In', 'Gt', 'Lt'] }, values: list(SHORT) }, 'op')),
    "self.all(x, x.op == 'Gt' ? size(x.values) == 1 && int(x.values[0]) >= 0 : true)",
    "self.all(x, x.op == 'Gt' ? size(x.values) == 1 && int(x.values[0]) > 0 : true)",
  ),
  'a total over lists gets a cap': gains(
    list(list(B), { maxItems: 2 }),
    '(size(self) > 0 ? size(self[0]) : 0) + (size(self) > 1 ? size(self[1]) : 0) <= 15',
  ),
  'an object freezes once a condition holds': gains(
    obj({ plan: AB, conditions: list(obj({ type: SHORT, status: SHORT }, 'type', 'status')) }, 'plan', 'conditions'),
    "oldSelf.conditions.exists(c, c.type == 'Admitted' && c.status == 'True') ? self.plan == oldSelf.plan : true",
  ),
  'a rule arrives in one member of a wide union': [unionOf(I), unionOf(cel(I, 'self > 0'))],
  'a wildcard must stand alone': gains(list({ ...SHORT, minLength: 1 }, SET), "!('*' in self && self.size() > 1)"),
  'more map keys are reserved': rewrites(
    map(SHORT),
    "self.all(k, !k.startsWith('x.io/'))",
    "self.all(k, !k.contains('x.io/'))",
  ),
  'part of a map key gets a limit': gains(map(SHORT), "self.all(k, k.split('/')[0].size() < 100)"),
  'a URL may not have a port': rewrites(SHORT, 'isURL(self)', "isURL(self) && url(self).getPort() == ''"),
  'an address must be canonical': rewrites(SHORT, 'isIP(self)', 'isIP(self) && ip.isCanonical(self)'),
  'a subnet must be larger': rewrites(
    SHORT,
    'isCIDR(self) && cidr(self).prefixLength() <= 21',
    'isCIDR(self) && cidr(self).prefixLength() <= 20',
  ),
  'a quantity ceiling falls a little': rewrites(
    SHORT,
    "isQuantity(self) && quantity(self).isLessThan(quantity('65Mi'))",
    "isQuantity(self) && quantity(self).compareTo(quantity('60Mi')) <= 0",
  ),
  'a window gets a least length': rewrites(
    obj({ from: TIME, to: TIME }, 'from', 'to'),
    'self.from < self.to',
    "self.to - self.from >= duration('5m')",
  ),
  'a product gets a lower cap': rewrites(SHARES, 'self.a * self.b <= 900', 'self.a * self.b <= 890'),
  'a sum gets a lower cap': rewrites(SHARES, 'self.a + self.b <= 150', 'self.a < 150 - self.b'),
  'two texts share a length': gains(obj({ a: SHORT, b: SHORT }, 'a', 'b'), 'size(self.a) + size(self.b) <= 120'),
  'a percentage gets a cap': rewrites(
    { 'x-kubernetes-int-or-string': true, maxLength: 8 },
    "type(self) == int || self.matches('^[0-9]+%$')",
    "type(self) == int || self.matches('^[0-9]{1,2}%$')",
  ),
  'a loose pattern becomes a format': edit(S, { pattern: '^([0-9]{1,3}\\.){3}[0-9]{1,3}$' }, { format: 'ipv4' }),
  'a URI gets a length': edit({ ...S, format: 'uri' }, {}, { maxLength: 200 }),
  'a host name gets a length': edit({ ...S, format: 'hostname' }, {}, { maxLength: 253 }),
  'the default of a list key changes': [portsDefaultingTo('TCP'), portsDefaultingTo('UDP')],
  'an immutable set becomes a plain list': edit(cel(list(SHORT), 'self == oldSelf'), SET, {}),
  'immutability spreads to the parent': [
    obj({ a: cel(SHORT, 'self == oldSelf'), b: SHORT }),
    cel(AB, 'self == oldSelf'),
  ],
  'a rule counts items that have rules of their own': gains(
    list(
      cel(
        obj({ type: { ...S, enum: [...'ABCDEFGH'] }, h: obj({ n: I }, 'n') }, 'type'),
        "has(self.h) == (self.type == 'H')",
      ),
    ),
    "self.filter(x, x.type == 'H').size() <= 1",
  ),
  'a map of objects keeps only its keys': [map(AB), map(true)],
  'a boolean becomes a string': [B, S],
  'list items change type': [list(S), list(I)],
  'an object becomes a list': [AB, list(AB)],
  'anything becomes an object': [OPEN, { type: 'object', ...OPEN }],
  'a free-form object becomes a map': [{ type: 'object', ...OPEN }, map(S)],
  'fixed fields become a map of another type': [obj({ a: S, n: I }), map(S)],
  'a field goes from map values': [map(AB), map(obj({ a: SHORT }))],
  'a field goes behind a one-of': [
    { ...ABC, oneOf: [needs('a'), needs('b')] },
    { ...AB, oneOf: [needs('a'), needs('b')] },
  ],
  'a field goes behind a rule': [
    cel(ABC, 'has(self.a) && self.a.startsWith("x-")'),
    cel(AB, 'has(self.a) && self.a.startsWith("x-")'),
  ],
  'a field goes from a keyed list of two': [
    { ...keyed(obj({ name: SHORT, port: I }, 'name'), 'name'), minItems: 2 },
    { ...keyed(obj({ name: SHORT }, 'name'), 'name'), minItems: 2 },
  ],
  'a field goes beside a new required one': [AB, obj({ a: SHORT, c: SHORT }, 'c')],
  'null items are refused': [list({ ...S, nullable: true }), list(S)],
  'an enum changes case': edit(S, { enum: ['http'] }, { enum: ['HTTP'] }),
  'an enum on integers': edit(I, { minimum: 1, maximum: 4 }, { minimum: 1, maximum: 4, enum: [1, 2, 3] }),
  'a multiple': edit(I, { multipleOf: 2 }, { multipleOf: 4 }),
  'a fraction bound': edit(N, { maximum: 1.5 }, { maximum: 1.25 }),
  'a long limit': edit(S, { pattern: '^[a-z]+$' }, { pattern: '^[a-z]+$', maxLength: 253 }),
  'a limit on a set': edit({ type: 'array', items: S, 'x-kubernetes-list-type': 'set' }, {}, { maxItems: 32 }),
  'a limit on a keyed list': edit(keyed(obj({ name: SHORT }, 'name'), 'name'), { maxItems: 64 }, { maxItems: 16 }),
  'a least size of a list': edit(list(S), {}, { minItems: 1 }),
  'a least size of an object': edit(AB, {}, { minProperties: 1 }),
  'a pattern gets anchors': edit(S, { pattern: '[a-z]+' }, { pattern: '^[a-z]+$' }),
  'a pattern minds case': edit(S, { pattern: '(?i)^(a|b)$' }, { pattern: '^(a|b)$' }),
  'a pattern on int-or-string': edit({ 'x-kubernetes-int-or-string': true }, {}, { pattern: '^[0-9]+%$' }),
  'a narrower format': edit(S, { format: 'uuid' }, { format: 'uuid4' }),
  'another format': edit(S, { format: 'date' }, { format: 'date-time' }),
  'a key goes from a list': [
    keyed(obj({ a: SHORT, b: SHORT }, 'a', 'b'), 'a', 'b'),
    keyed(obj({ a: SHORT, b: SHORT }, 'a', 'b'), 'a'),
  ],
  'any-of becomes one-of': edit(AB, { anyOf: [needs('a'), needs('b')] }, { oneOf: [needs('a'), needs('b')] }),
  'a one-of gains a branch of an old field': edit(
    ABC,
    { oneOf: [needs('a'), needs('b')] },
    { oneOf: [needs('a'), needs('b'), needs('c')] },
  ),
  'a not': edit(AB, {}, { not: needs('a', 'b') }),
  'an all-of': edit(I, {}, { allOf: [{ minimum: 1 }] }),
  'a default outside a one-of': [
    { ...AB, oneOf: [needs('a'), needs('b')] },
    { ...obj({ a: SHORT, b: { ...SHORT, default: 'x' } }), oneOf: [needs('a'), needs('b')] },
  ],
  'a changed default trips a rule': [1, 5].map((value) =>
    cel(obj({ min: { ...I, default: value }, max: I }, 'max'), 'self.min <= self.max'),
  ),
  'a default trips a rule further up': [SHORT, { ...SHORT, default: 'x' }].map((b) =>
    cel(obj({ a: SHORT, inner: obj({ b }) }), '!has(self.a) || !has(self.inner) || !has(self.inner.b)'),
  ),
  'a rule reads an optional field': gains(AB, 'self.a == self.a'),
  'a rule about a new field with a default': [
    obj({ a: SHORT }),
    cel(obj({ a: SHORT, b: { ...B, default: true } }), '!self.b || has(self.a)'),
  ],
  'a rule demands a new field': [obj({ a: SHORT }), cel(AB, 'has(self.b)')],
  'a rule with many conditions': gains(
    obj({ a: SHORT, b: I, c: B, d: SHORT }),
    "!(has(self.a) && self.a == 'Exact' && has(self.b) && self.b > 41 && has(self.c) && self.c) || has(self.d)",
  ),
  'a rule on sizes': gains(list(SHORT), 'size(self) <= 5'),
  'a rule on a length': gains({ ...S, maxLength: 300 }, 'self.size() < 200'),
  'a rule on a sum': gains(RANGE, 'self.min + self.max <= 1000'),
  'a rule on a prefix': gains(SHORT, "!self.startsWith('kube-')"),
  'a rule on a pattern': gains({ ...SHORT, pattern: '^[a-z0-9]+$' }, "self.matches('^[a-z]')"),
  'a rule on map keys': gains(map(SHORT), "self.all(k, !k.startsWith('reserved/'))"),
  'a rule on map values': gains(map(SHORT), "self.all(k, self[k] != '')"),
  'a rule on a map key': gains(map(SHORT), "!('owner' in self)"),
  'a rule counts items': gains(PORTS, 'self.filter(p, p.port == 443).size() <= 1'),
  'a rule wants an item': gains(PORTS, "self.exists(p, p.name == 'http')"),
  'a rule on a duration': gains(SHORT, "duration(self) >= duration('1m')"),
  'a rule on a typed duration': gains({ ...SHORT, format: 'duration' }, "self <= duration('24h')"),
  'a rule on timestamps': gains(
    obj({ from: { ...S, format: 'date-time' }, to: { ...S, format: 'date-time' } }, 'from', 'to'),
    'self.from < self.to',
  ),
  'a rule on a quantity': rewrites(
    SHORT,
    'isQuantity(self)',
    "isQuantity(self) && quantity(self).isLessThan(quantity('10Gi'))",
  ),
  'a rule on a URL': rewrites(SHORT, 'isURL(self)', "isURL(self) && url(self).getScheme() == 'https'"),
  'a rule on an address': rewrites(SHORT, 'isIP(self)', 'isIP(self) && ip(self).family() == 4'),
  'a rule on sets': gains(obj({ a: list(SHORT), b: list(SHORT) }, 'a', 'b'), 'sets.contains(self.a, self.b)'),
  'a rule on order': gains(list(I), 'self.isSorted()'),
  'a rule with optional syntax': gains(obj({ n: I }), 'self.?n.orValue(1) > 0'),
  'a rule with an escaped name': gains(
    obj({ 'x-y': I, namespace: SHORT }),
    '!has(self.x__dash__y) || has(self.__namespace__)',
  ),
  'a rule loses an alternative': rewrites(AB, 'has(self.a) || has(self.b)', 'has(self.a)'),
  'a rule becomes strict': rewrites(RANGE, 'self.min <= self.max', 'self.min < self.max'),
  'an object becomes immutable': gains(AB, 'self == oldSelf'),
  'a list becomes immutable': gains(list(SHORT), 'self == oldSelf'),
  'a number may only grow': gains(I, 'self >= oldSelf'),
  'a field cannot be removed': gains(AB, '!has(oldSelf.a) || has(self.a)'),
  'a list may only grow': gains(list(SHORT), 'oldSelf.all(x, x in self)'),
  'one transition is refused': gains({ ...S, enum: ['Low', 'Mid', 'High'] }, "!(oldSelf == 'High' && self == 'Low')"),
  'a field of a keyed item becomes immutable': [I, cel(I, 'self == oldSelf')].map((port) =>
    keyed(obj({ name: SHORT, port }, 'name'), 'name'),
  ),
  'a rule with an optional old value': gains(I, {
    rule: 'self > 0 || (oldSelf.hasValue() && oldSelf.value() <= 0)',
    optionalOldSelf: true,
  }),
};

const caution = {
  'a default goes': edit(I, { default: 1 }, {}),
  'a new field has a default': [obj({ a: SHORT }), obj({ a: SHORT, b: { ...B, default: true } })],
  'a new required field has a default': [obj({ a: SHORT }), obj({ a: SHORT, b: { ...B, default: true } }, 'b')],
  'a list gains a key': [
    keyed(obj({ a: SHORT, b: SHORT }, 'a', 'b'), 'a'),
    keyed(obj({ a: SHORT, b: SHORT }, 'a', 'b'), 'a', 'b'),
  ],
  'a list of one becomes a set': edit(list(S, { maxItems: 1 }), {}, { 'x-kubernetes-list-type': 'set' }),
  'a map becomes atomic': edit(map(S), {}, { 'x-kubernetes-map-type': 'atomic' }),
  'a rule that is true for reasons of arithmetic': gains({ ...I, minimum: 0, maximum: 1000 }, 'self * self >= self'),
};

const safe = {
  'bounds move to the nearest multiples': edit({ ...I, multipleOf: 8 }, upTo(100, 1), upTo(96, 8)),
  'a default spells out the defaults inside it': edit(
    obj({ n: { ...I, default: 1 } }),
    { default: {} },
    { default: { n: 1 } },
  ),
  'a rule already demanded a key': [cel(AB, 'has(self.a) || has(self.b)'), { ...AB, minProperties: 1 }],
  'a URL is never empty': edit(cel(SHORT, 'isURL(self)'), {}, { minLength: 1 }),
  'none becomes not all': rewrites(list(I, { minItems: 1 }), '!self.exists(x, x == 1)', '!self.all(x, x == 1)'),
  'a pattern becomes one arm of a rule on types': [
    { ...SHORT, pattern: '^[0-9]+%$' },
    cel({ 'x-kubernetes-int-or-string': true }, "type(self) == int ? self >= 0 : self.matches('^[0-9]+%$')"),
  ],
  'a format already rules out the empty text': edit(TIME, {}, { minLength: 1 }),
  'a set cannot outgrow its enum': edit(
    { type: 'array', items: { ...S, enum: [...'ABC'] }, ...SET },
    {},
    { maxItems: 3 },
  ),
  'an embedded resource requires its kind': [
    EMBEDDED,
    { ...EMBEDDED, ...obj({ kind: { ...S, minLength: 1 } }, 'kind') },
  ],
  'a test of all items becomes a test of membership': rewrites(list(SHORT), "self.all(x, x != '*')", "!('*' in self)"),
  'exactly one becomes at least one': rewrites(
    PORTS,
    'self.exists_one(p, p.port == 80)',
    'self.exists(p, p.port < 90)',
  ),
  'a quantity ceiling rises': rewrites(
    SHORT,
    "isQuantity(self) && quantity(self).isLessThan(quantity('512Mi'))",
    "isQuantity(self) && quantity(self).compareTo(quantity('1Gi')) <= 0",
  ),
  'a sum is rearranged': rewrites(SHARES, 'self.a + self.b <= 100', 'self.a < 101 - self.b'),
  'bounds already order two fields': gains(obj({ a: upTo(10), b: upTo(20, 10) }, 'a', 'b'), 'self.a <= self.b'),
  'limits already cap a total': gains(
    list(list(I), { maxItems: 2 }),
    '(size(self) > 0 ? size(self[0]) : 0) + (size(self) > 1 ? size(self[1]) : 0) <= 16',
  ),
  'immutability is written with an optional': rewrites(SHORT, 'self == oldSelf', {
    rule: '!oldSelf.hasValue() || self == oldSelf.value()',
    optionalOldSelf: true,
  }),
  'immutability narrows to one field': [
    cel(AB, 'self == oldSelf'),
    obj({ a: cel(SHORT, 'self == oldSelf'), b: SHORT }),
  ],
  "a field's immutability moves to its parent": [
    obj({ a: cel(SHORT, 'self == oldSelf') }, 'a'),
    cel(obj({ a: SHORT }, 'a'), 'self.a == oldSelf.a'),
  ],
  'a rule on values moves to their map': [map(cel(SHORT, "self != ''")), cel(map(SHORT), "self.all(k, self[k] != '')")],
  'a rule on a map moves to its values': [cel(map(SHORT), "self.all(k, self[k] != '')"), map(cel(SHORT, "self != ''"))],
  'map keys may be longer': rewrites(map(SHORT), 'self.all(k, size(k) <= 63)', 'self.all(k, size(k) <= 253)'),
  'a rule restates the key of a list': gains(
    keyed(obj({ name: SHORT }, 'name'), 'name'),
    'self.all(x, self.exists_one(y, x.name == y.name))',
  ),
  'a map of strings takes any value': [map(S), map(true)],
  'an enum and a list of required fields are reordered': [
    obj({ a: { ...S, enum: ['x', 'y'] }, b: S }, 'a', 'b'),
    obj({ b: S, a: { ...S, enum: ['y', 'x'] } }, 'b', 'a'),
  ],
  'a typed value becomes anything': [S, OPEN],
  'a map becomes free-form': [map(S), { type: 'object', ...OPEN }],
  'numbers that were all integers': [
    { ...N, enum: [1, 2] },
    { ...I, enum: [1, 2] },
  ],
  'an enum of the whole range': [
    { ...I, minimum: 1, maximum: 3 },
    { ...I, enum: [1, 2, 3] },
  ],
  'bounds that an enum meets': edit({ ...I, enum: [1, 5] }, {}, { minimum: 0, maximum: 10 }),
  'an enum loses a value that the pattern refused': edit(
    { ...S, pattern: '^[a-z]+$' },
    { enum: ['a', 'B'] },
    { enum: ['a'] },
  ),
  'lengths that a pattern meets': edit({ ...S, pattern: '^[a-f0-9]{24}$' }, {}, { minLength: 24, maxLength: 24 }),
  'a pattern that lengths meet': edit(S, { minLength: 1 }, { minLength: 1, pattern: '(?s).+' }),
  'a pattern that matches anything': edit(S, {}, { pattern: '.*' }),
  'a pattern ignores case': edit(S, { pattern: '^(ab|cd)$' }, { pattern: '(?i)^(ab|cd)$' }),
  'anchors move into the branches': edit(S, { pattern: '^(a+|[[:digit:]]+)$' }, { pattern: '^a+$|^\\d+$' }),
  'a smaller multiple': edit(I, { multipleOf: 4 }, { multipleOf: 2 }),
  'a wider format': edit(S, { format: 'uuid4' }, { format: 'uuid' }),
  'a format that an enum meets': edit({ ...S, enum: ['192.0.2.1'] }, {}, { format: 'ipv4' }),
  'a wider integer': edit(I, { format: 'int32' }, { format: 'int64' }),
  'int32 within bounds': edit({ ...I, minimum: 0, maximum: 65535 }, {}, { format: 'int32' }),
  'a size that the fields meet': edit(obj({ a: S, b: S }, 'a'), {}, { minProperties: 1, maxProperties: 2 }),
  'a default on a required field': [obj({ a: S }, 'a'), obj({ a: { ...S, default: 'x' } }, 'a')],
  'a required field becomes optional with a default': [obj({ a: S }, 'a'), obj({ a: { ...S, default: 'x' } })],
  'a default inside a new optional object': [obj({ a: S }), obj({ a: S, o: obj({ n: { ...I, default: 1 } }) })],
  'a rule becomes a required field': [cel(AB, 'has(self.a)'), { ...AB, ...needs('a') }],
  'a rule becomes a bound': [cel(I, 'self >= 1'), { ...I, minimum: 1 }],
  'a rule becomes an enum': [cel(SHORT, "self in ['a', 'b']"), { ...SHORT, enum: ['a', 'b'] }],
  'a bound becomes a rule': [{ ...S, maxLength: 10 }, cel({ ...S, maxLength: 20 }, 'size(self) <= 10')],
  'a pattern becomes a rule': [{ ...SHORT, pattern: '^x-[a-z]+$' }, cel(SHORT, "self.startsWith('x-')")],
  'a one-of becomes a rule': [{ ...AB, oneOf: [needs('a'), needs('b')] }, cel(AB, 'has(self.a) != has(self.b)')],
  'a one-of gains a branch of a new field': [
    { ...AB, oneOf: [needs('a'), needs('b')] },
    { ...ABC, oneOf: [needs('a'), needs('b'), needs('c')] },
  ],
  'branches are reordered': edit(AB, { oneOf: [needs('a'), needs('b')] }, { oneOf: [needs('b'), needs('a')] }),
  'rules are merged': [
    cel(RANGE, 'self.min >= 0', 'self.min <= self.max'),
    cel(RANGE, 'self.max >= self.min && self.min >= 0'),
  ],
  'a rule is turned by De Morgan': rewrites(AB, '!(has(self.a) && has(self.b))', '!has(self.a) || !has(self.b)'),
  'a conditional becomes an implication': rewrites(
    obj({ a: SHORT, b: SHORT }, 'a'),
    "self.a == 'x' ? has(self.b) : true",
    "self.a != 'x' || has(self.b)",
  ),
  'a variable is renamed': rewrites(
    PORTS,
    'self.all(p, self.exists_one(q, p.name == q.name))',
    'self.all(a, self.exists_one(b, b.name == a.name))',
  ),
  'a rule on items is weakened': rewrites(PORTS, 'self.all(p, p.port > 1024)', 'self.all(p, p.port > 0)'),
  'a rule moves down': [cel(obj({ n: I }), '!has(self.n) || self.n > 0'), obj({ n: cel(I, 'self > 0') })],
  'a rule moves up': [obj({ n: cel(I, 'self > 0') }), cel(obj({ n: I }), '!has(self.n) || self.n > 0')],
  'a rule moves onto the items': [cel(list(SHORT), "self.all(x, x != '')"), list(cel(SHORT, 'size(self) > 0'))],
  'a rule gains a guard': rewrites(
    obj({ min: I, max: I }),
    'self.min <= self.max',
    '!has(self.min) || !has(self.max) || self.min <= self.max',
  ),
  'a guard becomes optional syntax': rewrites(obj({ n: I }), '!has(self.n) || self.n > 0', 'self.?n.orValue(1) > 0'),
  'a list of values grows': rewrites(SHORT, "self in ['a', 'b']", "self in ['a', 'b', 'c']"),
  'a duration limit is eased': rewrites(SHORT, "duration(self) >= duration('1m')", "duration(self) >= duration('30s')"),
  'a typed duration limit is eased': rewrites(
    { ...SHORT, format: 'duration' },
    "self <= duration('1h')",
    "self <= duration('1h30m')",
  ),
  'immutability is eased': rewrites(SHORT, 'self == oldSelf', "oldSelf == '' || self == oldSelf"),
  'immutable becomes grow-only': rewrites(I, 'self == oldSelf', 'self >= oldSelf'),
  'a new field is immutable': [obj({ a: SHORT }), cel(AB, 'has(self.b) == has(oldSelf.b)')],
  'a rule about a new value': [
    obj({ a: { ...S, enum: ['x'] }, b: SHORT }, 'a'),
    cel(obj({ a: { ...S, enum: ['x', 'y'] }, b: SHORT }, 'a'), "self.a == 'y' ? has(self.b) : true"),
  ],
  'a rule about a new field of items': [
    PORTS,
    cel(list(obj({ name: SHORT, port: I, tls: B }, 'name', 'port')), 'self.all(p, !has(p.tls) || p.port == 443)'),
  ],
  'a rule counts items with a new field': [
    PORTS,
    cel(list(obj({ name: SHORT, port: I, tls: B }, 'name', 'port')), 'self.filter(p, has(p.tls)).size() <= 1'),
  ],
  'a count of fields takes in a new one': [
    cel(AB, '[has(self.a), has(self.b)].exists_one(x, x)'),
    cel(ABC, '[has(self.a), has(self.b), has(self.c)].exists_one(x, x)'),
  ],
  'a filtered count takes in a new one': [
    cel(AB, '[has(self.a), has(self.b)].filter(x, x).size() <= 1'),
    cel(ABC, '[has(self.a), has(self.b), has(self.c)].filter(x, x).size() <= 1'),
  ],
  'a sum of fields takes in a new one': [
    cel(AB, '(has(self.a) ? 1 : 0) + (has(self.b) ? 1 : 0) == 1'),
    cel(ABC, '(has(self.a) ? 1 : 0) + (has(self.b) ? 1 : 0) + (has(self.c) ? 1 : 0) == 1'),
  ],
};

/** Each edit is to the schema of `spec.f`. */
export const EDITS = Object.entries({ breaking, caution, safe }).flatMap(([severity, edits]) =>
  Object.entries(edits).map(([name, [old, next]]) => ({
    name,
    severity,
    old: obj({ f: old }),
    next: obj({ f: next }),
  })),
);
