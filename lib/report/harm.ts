import { compilePattern } from '../admission/pattern';
import { fieldName } from '../crd/path';
import type { Schema } from '../crd/schema';
import type { AlignedNode } from '../diff/align';
import type { Finding } from '../rules/finding';
import type { Harm } from '../rules/harm';
import { RETIREMENTS } from '../rules/retirements';

/** A field as the harm of its edit is told from it. */
interface Edit {
  name: string;
  old: Schema;
  next: Schema;
  /** The rule's `detail`, which for a bound is its keyword. */
  detail?: string;
}

/** The least new upper bound that ordinary use does not come near. 253 characters is the longest Kubernetes name. */
const FAR: Record<string, number> = { maximum: 65_535, maxLength: 253, maxItems: 100, maxProperties: 100 };

function boundHarm({ name, old, next, detail = '' }: Edit): Harm {
  const bound = next[detail as keyof Schema];
  if (typeof bound !== 'number') return 'values-refused';
  if (/^port$|Port$/.test(name) && (detail === 'minimum' ? bound <= 1 : bound >= 65_535)) return 'invalid-port';
  if (detail === 'minimum') {
    // Some fields give a meaning to -1, and their description then says so.
    const mayBeNegative = /-1\b/.test(next.description ?? '') && bound > -1;
    const takesZero =
      /replicas|^min|seconds$/i.test(name) || old.default === 0 || /\b(0|zero)\b/i.test(old.description ?? '');
    if (bound === 1 && next.type === 'integer' && !next.exclusiveMinimum && !mayBeNegative && !takesZero)
      return 'zero-count';
    return bound <= 0 && !next.exclusiveMinimum && !mayBeNegative ? 'negative-number' : 'values-refused';
  }
  if (detail.startsWith('min')) return bound <= 1 ? 'empty-value' : 'values-refused';
  const isLabel = detail === 'maxLength' && bound >= 63 && /^(kind|namespace)$/.test(name);
  return isLabel || bound >= (FAR[detail] ?? Number.POSITIVE_INFINITY) ? 'far-bound' : 'values-refused';
}

/** A first pattern that takes all the usual values of one of these shapes only spells out what the operator parses. */
const SHAPES: { harm: Harm; usual: string[]; names?: RegExp }[] = [
  { harm: 'empty-value', usual: ['a', 'A b', '1', '-/:_.'] },
  { harm: 'malformed-url', usual: ['https://example.com/a?b=c', 'http://example.svc:8080'], names: /ur[il]|endpoint/i },
  { harm: 'malformed-value', usual: ['30s', '5m', '1h'], names: /interval|time|duration|period|wait|delay|retention/i },
  { harm: 'malformed-value', usual: ['0', '512MB', '2GiB'], names: /size|limit/i },
  { harm: 'malformed-value', usual: ['1', '512Mi', '100m'] },
  { harm: 'malformed-value', usual: ['a', 'my-name-1'], names: /^(name|namespace)$/ },
  { harm: 'malformed-value', usual: ['Pod', 'S3Bucket'], names: /^kind$/ },
];

function patternHarm({ name, old, next }: Edit): Harm {
  const matches = old.pattern ? undefined : compilePattern(next.pattern ?? '');
  const shape = matches && SHAPES.find(({ usual, names }) => (names?.test(name) ?? true) && usual.every(matches));
  return shape?.harm ?? 'values-refused';
}

/** By rule: the harm of a breaking finding, and that of a caution. */
const FIELD_HARMS: Record<string, [breaking: Harm | ((edit: Edit) => Harm), caution?: Harm | ((edit: Edit) => Harm)]> =
  {
    'field-removed': ['field-gone'],
    'field-added': [
      'values-refused',
      ({ next }) => (next.default === undefined ? 'behaviour-shifts' : 'default-added'),
    ],
    'field-undeclared': ['field-gone', 'behaviour-shifts'],
    'type-changed': ['type-changed', 'behaviour-shifts'],
    'required-changed': ['newly-required'],
    'enum-changed': [({ old }) => (old.enum ? 'enum-value-gone' : 'values-listed')],
    'default-changed': [
      'newly-required',
      ({ old }) => (old.default === undefined ? 'default-added' : 'default-changed'),
    ],
    'bound-changed': [boundHarm],
    'pattern-changed': [patternHarm],
    'format-changed': ['malformed-value', 'number-format'],
    'nullable-changed': ['null-value', 'null-value'],
    'unknown-keys-changed': ['keys-dropped'],
    'list-type-changed': ['repeats-refused', 'merge-changed'],
    'map-type-changed': ['values-refused', 'merge-changed'],
    'cel-rule-changed': [({ next }) => (next.validations?.every(isOnUpdate) ? 'updates-refused' : 'values-refused')],
  };

const isOnUpdate = ({ rule }: { rule: string }): boolean => /\boldSelf\b/.test(rule);

const INSTALL_HAZARDS = new Set([
  'too-large-for-apply',
  'too-large-for-helm',
  'needs-newer-kubernetes',
  'keyword-unknown',
]);

function definitionHarm({ rule, severity, affects }: Finding): Harm {
  if (INSTALL_HAZARDS.has(rule)) return 'install-hazard';
  if (severity !== 'breaking') return 'behaviour-shifts';
  if (RETIREMENTS.includes(rule)) return 'api-gone';
  if (rule === 'versions-diverge') return 'field-gone';
  return affects === 'cluster' ? 'upgrade-blocked' : 'values-refused';
}

/** The `status` of an embedded object, such as a volume claim's template, which people leave out. */
const isInEmbeddedStatus = ({ step, parent }: AlignedNode): boolean =>
  parent !== undefined &&
  ((step === 'status' && Boolean(parent.old?.properties?.has('spec'))) || isInEmbeddedStatus(parent));

/** How a breaking finding or a caution reaches people. `node` is the field that its rule looked at, if any. */
export function harmOf(finding: Finding, node: AlignedNode | undefined, detail: string | undefined): Harm {
  const { rule, severity, affects } = finding;
  if (affects === 'status') return rule === 'field-removed' || rule === 'type-changed' ? 'status-gone' : 'status-only';
  if (!node) return definitionHarm(finding);
  if (rule === 'field-removed' && isInEmbeddedStatus(node)) return 'status-gone';
  const [breaking = 'values-refused', caution = 'undecided'] = FIELD_HARMS[rule] ?? [];
  const harm = severity === 'breaking' ? breaking : caution;
  if (typeof harm === 'string') return harm;
  return harm({ name: fieldName(node.path) ?? '', old: node.old ?? {}, next: node.next ?? {}, detail });
}
