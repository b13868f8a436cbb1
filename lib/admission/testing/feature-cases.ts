import type { JsonObject } from '../../base/json';
import type { Feature } from '../features';
import { withValue } from '../install/older';
import { crdOf } from './generate-crds';

const text = { type: 'string', maxLength: 20 };
const FIELDS = {
  name: text,
  namespace: text,
  size: { type: 'integer' },
  words: { type: 'array', maxItems: 9, items: text },
  mode: { type: 'string', enum: ['On', 'Off'] },
  limit: { 'x-kubernetes-int-or-string': true, maxLength: 20 },
};

const withEntry = (entry: JsonObject): JsonObject =>
  crdOf({ type: 'object', properties: FIELDS, 'x-kubernetes-validations': [{ rule: 'true', ...entry }] });
const withRules = (...rules: string[]): JsonObject[] => rules.map((rule) => withEntry({ rule }));
const inVersion = (key: string, value: JsonObject[string]): JsonObject =>
  withValue(crdOf({ type: 'object', properties: FIELDS }), ['spec', 'versions', 0, key], value);

/** CRDs that use each feature, and nothing that came later. */
export const FEATURE_CASES: Record<Feature, JsonObject[]> = {
  v1: [crdOf({ type: 'object' })],
  deprecation: [inVersion('deprecated', true)],
  rules: withRules(
    "self.name.lowerAscii().startsWith('a')",
    'self.words.isSorted()',
    'isURL(self.name)',
    "self.__namespace__ != ''",
  ),
  messageExpression: [withEntry({ messageExpression: 'self.name' })],
  reason: [withEntry({ reason: 'FieldValueForbidden' })],
  fieldPath: [withEntry({ fieldPath: '.name' })],
  globalMatches: withRules("matches(self.name, 'a')"),
  optionals: withRules('self.?name.hasValue()', 'optional.of(1).optMap(n, n > 0).orValue(true)'),
  mixedNumbers: withRules('self.size < 1.5'),
  quantity: withRules('isQuantity(self.name)', "quantity(self.name).isLessThan(quantity('1'))"),
  optionalOldSelf: [withEntry({ rule: 'dyn(oldSelf) != null', optionalOldSelf: true })],
  sets: withRules("sets.contains(self.words, ['a'])"),
  formatting: withRules("'%s'.format([self.name]) != ''", "strings.quote(self.name) != ''"),
  selectableFields: [inVersion('selectableFields', [{ jsonPath: '.spec.name' }])],
  network: withRules('isIP(self.name)', "cidr('10.0.0.0/8').containsIP(self.name)"),
  namedFormats: withRules('!format.dns1123Label().validate(self.name).hasValue()'),
  reservedWords: withRules("self.namespace != ''", 'has(self.namespace)'),
  twoVariables: withRules('self.words.all(i, word, i < 5)', 'self.words.transformList(i, word, i).size() > 0'),
  listEnds: withRules('self.words.first().hasValue()', '[self.?name].unwrapOpt().size() > 0'),
  semver: withRules('isSemver(self.name)'),
  lists: withRules(
    'self.words.sort() == self.words',
    'self.words.distinct() == self.words',
    'lists.range(2).size() > 0',
  ),
};

const inEachOf = (maxItems: number, rule: string): JsonObject =>
  crdOf({
    type: 'array',
    maxItems,
    items: { type: 'object', properties: FIELDS, 'x-kubernetes-validations': [{ rule }] },
  });

/** CRDs whose rules cost too much before a minor version. */
export const COST_CASES: [since: number, crd: JsonObject][] = [
  [26, inEachOf(1000, "self.name.trim().matches('^a')")],
  [29, inEachOf(1000, "self.mode.matches('^O')")],
  [30, inEachOf(1000, "self.words.filter(word, word != '').all(word, true)")],
  [33, inEachOf(1000, "dyn(self.name).matches('^a')")],
  [34, inEachOf(1000, 'isQuantity(self.limit)')],
];
