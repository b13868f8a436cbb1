/** Likeliest to hit somebody first. */
export const IMPACTS = ['high', 'medium', 'low'] as const;
export type Impact = (typeof IMPACTS)[number];

/** The ways in which a change reaches people, each with its impact and the reason for it. Changes are listed in this order. */
export const HARMS = {
  'upgrade-blocked': ['high', 'The upgrade fails or loses objects unless you prepare for it.'],
  'api-gone': ['high', 'Every manifest and client that uses it stops working.'],
  'field-gone': ['high', 'Whatever people set there is lost.'],
  'type-changed': ['high', 'Every value of the old type is refused.'],
  'enum-value-gone': ['high', 'A value that the schema offered is refused.'],
  'newly-required': ['high', 'Every manifest that leaves it out is refused.'],
  'keys-dropped': ['high', 'Keys that used to be kept are lost or refused.'],
  'default-changed': ['high', 'Objects that leave it out behave differently, with no error.'],
  'install-hazard': ['high', 'Some clusters or ways of installing fail.'],

  'values-listed': ['medium', 'Other spellings and values, which the operator may have taken, are refused.'],
  'repeats-refused': ['medium', 'Lists with a repeated entry are refused.'],
  'updates-refused': ['medium', 'Edits to existing objects that used to be allowed are refused.'],
  'values-refused': ['medium', 'Some values that could have worked are refused.'],
  'status-gone': ['medium', 'Tools that read it from the status no longer find it as it was.'],
  'default-added': ['medium', 'Objects that leave it out gain a value, which the operator may have assumed already.'],
  'behaviour-shifts': ['medium', 'Nothing is refused, but behaviour may change.'],
  undecided: ['medium', 'It could be neither proven harmful nor shown harmless.'],

  'empty-value': ['low', 'Only an empty value is refused.'],
  'negative-number': ['low', 'Only a negative number is refused.'],
  'zero-count': ['low', 'Only zero or a negative number is refused, and the schema gave zero no meaning.'],
  'invalid-port': ['low', 'Only a number that is no port is refused.'],
  'far-bound': ['low', 'The bound is far above ordinary use.'],
  'malformed-url': ['low', 'Only a URL with no scheme, or an unusual one, is refused.'],
  'malformed-value': ['low', 'Only a text that is no name, duration, size or address is refused where one belongs.'],
  'merge-changed': ['low', 'It matters only where several tools apply parts of the same value.'],
  'number-format': ['low', 'It matters only for very large numbers.'],
  'null-value': ['low', 'It matters only for an explicit null.'],
  'status-only': ['low', 'It concerns what controllers write to the status, not manifests.'],
  none: ['low', 'Nothing that worked is affected.'],
} as const satisfies Record<string, readonly [Impact, string]>;

export type Harm = keyof typeof HARMS;

export const impactOf = (harm: Harm = 'none'): Impact => HARMS[harm][0];
