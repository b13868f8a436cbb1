/** What a server that is too old does with a CRD that uses a feature. */
export type Lack = 'unserved' | 'ignored' | 'uncompiled' | 'over-budget';

export interface FeatureFacts {
  /** The first minor version of Kubernetes 1.x that takes it in a new CRD, with default feature gates. */
  since: number;
  /** Prose. */
  label: string;
  lack: Lack;
  /** A server takes a library in new rules one release after it arrives, and at once in the rules that it has stored. */
  library?: true;
}

const key = (since: number, label: string): FeatureFacts => ({ since, label, lack: 'ignored' });
const syntax = (since: number, label: string): FeatureFacts => ({ since, label, lack: 'uncompiled' });
const library = (since: number, label: string): FeatureFacts => ({ ...syntax(since, label), library: true });

/** The conformance tests hold each entry to real servers. */
export const FEATURES = {
  v1: { since: 16, label: '`apiextensions.k8s.io/v1`', lack: 'unserved' },
  deprecation: key(19, 'deprecated versions'),
  rules: key(25, 'CEL validation rules'),
  messageExpression: key(27, '`messageExpression`'),
  reason: key(28, '`reason` in a rule'),
  fieldPath: key(28, '`fieldPath` in a rule'),
  globalMatches: syntax(28, '`matches` as a function in CEL'),
  optionals: library(29, 'CEL optional values'),
  mixedNumbers: library(29, 'CEL comparisons between kinds of number'),
  quantity: library(29, 'the CEL quantity library'),
  optionalOldSelf: key(30, '`optionalOldSelf`'),
  sets: library(30, 'the CEL sets library'),
  formatting: library(30, 'CEL string formatting'),
  selectableFields: key(31, '`selectableFields`'),
  network: library(31, 'the CEL IP and CIDR library'),
  namedFormats: library(32, 'the CEL format library'),
  reservedWords: library(32, 'a reserved word as a field name in CEL'),
  twoVariables: library(33, 'two-variable CEL comprehensions'),
  listEnds: syntax(33, '`first`, `last` and `unwrap` in CEL'),
  semver: library(34, 'the CEL semver library'),
  lists: library(35, 'the extended CEL list library'),
} as const satisfies Record<string, FeatureFacts>;

export type Feature = keyof typeof FEATURES;

/** The keys of a CRD that arrived after `apiextensions.k8s.io/v1`, by what holds them. */
export const LATER_KEYS = {
  version: { deprecated: 'deprecation', deprecationWarning: 'deprecation', selectableFields: 'selectableFields' },
  rule: {
    messageExpression: 'messageExpression',
    reason: 'reason',
    fieldPath: 'fieldPath',
    optionalOldSelf: 'optionalOldSelf',
  },
} as const satisfies Record<string, Record<string, Feature>>;
