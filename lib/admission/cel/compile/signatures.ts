import { memoiseText } from '../../../base/memo';
import type { Feature } from '../../features';
import { type CelType, optionalOf, paramOf, plain, variable } from './types';

/** One way to call a function. The target of a method is its first parameter. */
export interface Signature {
  method: boolean;
  params: CelType[];
  result: CelType;
  generic: boolean;
  feature?: Feature;
}

/** Function names, and their signatures with `|` between them. `a.(b) c` is a method of `a`; `A` and `B` are any type. */
type Table = Record<string, string>;

const each = (types: string, signature: (type: string) => string): string => types.split(' ').map(signature).join('|');
const from = (types: string, result: string): string => each(types, (type) => `(${type}) ${result}`);
const closed = (types: string): string => each(types, (type) => `(${type},${type}) ${type}`);

const ORDERED = 'int uint double bool duration timestamp string bytes';
const ORDERINGS = '_<_ _<=_ _>_ _>=_';

const STANDARD: Table = {
  '_?_:_': '(bool,A,A) A',
  '_&&_ _||_': '(bool,bool) bool',
  '!_ @not_strictly_false': '(bool) bool',
  '_==_ _!=_': '(A,A) bool',
  [ORDERINGS]: each(ORDERED, (type) => `(${type},${type}) bool`),
  '_+_': `${closed('bytes double duration')}|(duration,timestamp) timestamp|(timestamp,duration) timestamp|${closed('int list<A> string uint')}`,
  '_-_': `${closed('double duration int uint')}|(timestamp,duration) timestamp|(timestamp,timestamp) duration`,
  '_*_ _/_': closed('double int uint'),
  '_%_': closed('int uint'),
  '-_': '(double) double|(int) int',
  '_[_]': '(list<A>,int) A|(map<A,B>,A) B',
  '@in': '(A,list<A>) bool|(A,map<A,B>) bool',
  size: each('bytes list<A> map<A,B> string', (type) => `(${type}) int|${type}.() int`),
  type: '(A) type<A>',
  dyn: '(A) dyn',
  bool: from('bool string', 'bool'),
  bytes: from('bytes string', 'bytes'),
  double: from('double int string uint', 'double'),
  duration: from('duration int string', 'duration'),
  int: from('int double duration string timestamp uint', 'int'),
  string: from('string bool bytes double duration int timestamp uint', 'string'),
  timestamp: from('timestamp int string', 'timestamp'),
  uint: from('uint double int string', 'uint'),
  'contains startsWith endsWith': 'string.(string) bool',
  matches: 'string.(string) bool',
  'getFullYear getMonth getDayOfYear getDayOfMonth getDate getDayOfWeek': 'timestamp.() int|timestamp.(string) int',
  'getHours getMinutes getSeconds getMilliseconds': 'timestamp.() int|timestamp.(string) int|duration.() int',

  charAt: 'string.(int) string',
  'indexOf lastIndexOf': 'list<A>.(A) int|string.(string) int|string.(string,int) int',
  'lowerAscii upperAscii trim': 'string.() string',
  replace: 'string.(string,string) string|string.(string,string,int) string',
  split: 'string.(string) list<string>|string.(string,int) list<string>',
  substring: 'string.(int) string|string.(int,int) string',
  join: 'list<string>.() string|list<string>.(string) string',
  find: 'string.(string) string',
  findAll: 'string.(string) list<string>|string.(string,int) list<string>',
  isSorted: each(ORDERED, (type) => `list<${type}>.() bool`),
  'min max': each(ORDERED, (type) => `list<${type}>.() ${type}`),
  sum: each('int uint double duration', (type) => `list<${type}>.() ${type}`),
  url: '(string) URL',
  isURL: '(string) bool',
  'getScheme getHost getHostname getPort getEscapedPath': 'URL.() string',
  getQuery: 'URL.() map<string,list<string>>',
};

const FORMAT_NAMES =
  'dns1123Label dns1123Subdomain dns1035Label qualifiedName dns1123LabelPrefix dns1123SubdomainPrefix dns1035LabelPrefix labelValue uri uuid byte date datetime';

const LIBRARIES: Partial<Record<Feature, Table>> = {
  globalMatches: { matches: '(string,string) bool' },
  mixedNumbers: {
    [ORDERINGS]: from('int,double int,uint uint,double uint,int double,int double,uint', 'bool'),
  },
  optionals: {
    'optional.of optional.ofNonZeroValue': '(A) optional<A>',
    'optional.none': '() optional<A>',
    value: 'optional<A>.() A',
    hasValue: 'optional<A>.() bool',
    or: 'optional<A>.(optional<A>) optional<A>',
    orValue: 'optional<A>.(A) A',
    '_[?_]': '(list<A>,int) optional<A>|(map<A,B>,A) optional<B>',
    '_[_] _[?_]': '(optional<list<A>>,int) optional<A>|(optional<map<A,B>>,A) optional<B>',
  },
  listEnds: {
    'first last': 'list<A>.() optional<A>',
    'optional.unwrap': '(list<optional<A>>) list<A>',
    unwrapOpt: 'list<optional<A>>.() list<A>',
  },
  quantity: {
    quantity: '(string) Quantity',
    isQuantity: '(string) bool',
    sign: '(Quantity) int',
    'isGreaterThan isLessThan': 'Quantity.(Quantity) bool',
    compareTo: 'Quantity.(Quantity) int',
    asApproximateFloat: 'Quantity.() double',
    asInteger: 'Quantity.() int',
    isInteger: 'Quantity.() bool',
    'add sub': 'Quantity.(Quantity) Quantity|Quantity.(int) Quantity',
  },
  sets: { 'sets.contains sets.equivalent sets.intersects': '(list<A>,list<A>) bool' },
  formatting: { format: 'string.(list<dyn>) string', 'strings.quote': '(string) string' },
  network: {
    ip: '(string) IP|CIDR.() IP',
    cidr: '(string) CIDR',
    'isIP isCIDR ip.isCanonical': '(string) bool',
    family: 'IP.() int',
    'isUnspecified isLoopback isLinkLocalMulticast isLinkLocalUnicast isGlobalUnicast': 'IP.() bool',
    containsIP: 'CIDR.(string) bool|CIDR.(IP) bool',
    containsCIDR: 'CIDR.(string) bool|CIDR.(CIDR) bool',
    prefixLength: 'CIDR.() int',
    masked: 'CIDR.() CIDR',
    string: from('IP CIDR', 'string'),
  },
  namedFormats: {
    [FORMAT_NAMES.replace(/\w+/g, 'format.$&')]: '() NamedFormat',
    'format.named': '(string) optional<NamedFormat>',
    validate: 'NamedFormat.(string) optional<list<string>>',
  },
  twoVariables: { 'cel.@mapInsert': '(map<A,B>,A,B) map<A,B>|(map<A,B>,map<A,B>) map<A,B>' },
  semver: {
    semver: '(string) Semver|(string,bool) Semver',
    isSemver: '(string) bool|(string,bool) bool',
    'isGreaterThan isLessThan': 'Semver.(Semver) bool',
    compareTo: 'Semver.(Semver) int',
    'major minor patch': 'Semver.() int',
  },
  lists: {
    slice: 'list<A>.(int,int) list<A>',
    flatten: 'list<dyn>.() list<dyn>|list<dyn>.(int) list<dyn>',
    'sort distinct reverse': 'list<A>.() list<A>',
    '@sortByAssociatedKeys': 'list<A>.(list<B>) list<A>',
    'lists.range': '(int) list<int>',
  },
};

function named(name: string, params: CelType[]): CelType {
  if (name.length === 1) return variable(name);
  if (name === 'optional') return optionalOf(paramOf(plain(name, ...params)));
  if (name === 'IP' || name === 'CIDR') return { kind: 'opaque', name: `net.${name}`, params };
  return /^[A-Z]/.test(name) ? { kind: 'object', name: `kubernetes.${name}`, params } : plain(name, ...params);
}

/** Takes types off the front of `tokens`, up to the end of the list that they are in. */
function readTypes(tokens: string[]): CelType[] {
  const types: CelType[] = [];
  for (let name = tokens.shift(); name && name !== '>'; name = tokens.shift())
    types.push(named(name, tokens[0] === '<' && tokens.shift() ? readTypes(tokens) : []));
  return types;
}

function readSignature(text: string, feature: Feature | undefined): Signature {
  const params = readTypes(text.match(/\w+|[<>]/g) ?? []);
  const result = params.pop() as CelType;
  return { method: text.includes('.('), params, result, generic: /\b[AB]\b/.test(text), feature };
}

const DECLARED = [[undefined, STANDARD], ...Object.entries(LIBRARIES)].flatMap(([feature, table]) =>
  Object.entries(table as Table).map(([names, text]) => ({
    names: ` ${names} `,
    text,
    feature: feature as Feature | undefined,
  })),
);

/** Every signature of a function that some version of Kubernetes has. */
export const signaturesOf = memoiseText(
  (name: string): Signature[] =>
    DECLARED.filter(({ names }) => names.includes(` ${name} `)).flatMap(({ text, feature }) =>
      text.split('|').map((one) => readSignature(one, feature)),
    ),
  256,
);
