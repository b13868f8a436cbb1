import type { Definition } from '../crd/definition';
import type { Schema } from '../crd/schema';

type Fields = Record<string, Schema>;

const text: Schema = { type: 'string' };
const textMap: Schema = { type: 'object', additionalProperties: text };
const choice = (...options: string[]): Schema => ({ type: 'string', enum: options });
const listOf = (items: Schema): Schema => ({ type: 'array', items });

function object(fields: Fields, required: string[] = []): Schema {
  return { type: 'object', properties: new Map(Object.entries(fields)), ...(required.length && { required }) };
}

/** An object of strings. */
const reference = (required: string[], optional: string[] = []): Schema =>
  object(Object.fromEntries([...required, ...optional].map((name) => [name, text])), required);

const selector = object({ matchLabels: textMap }, ['matchLabels']);

const COMPOSITION: Fields = {
  compositionRef: reference(['name']),
  compositionSelector: selector,
  compositionRevisionRef: reference(['name']),
  compositionRevisionSelector: selector,
  compositionUpdatePolicy: choice('Automatic', 'Manual'),
};

const resourceRefs = listOf(reference(['apiVersion', 'kind'], ['name', 'namespace']));

const publishConnectionDetailsTo = object(
  {
    name: text,
    configRef: reference([], ['name']),
    metadata: object({ labels: textMap, annotations: textMap, type: text }),
  },
  ['name'],
);

/** An XRD does not say which Crossplane runs it, so a field that any 1.x release injects is allowed. */
const SPEC_FIELDS: Record<'composite' | 'legacyComposite' | 'claim', Fields> = {
  composite: { crossplane: object({ ...COMPOSITION, resourceRefs }) },
  legacyComposite: {
    ...COMPOSITION,
    resourceRefs,
    publishConnectionDetailsTo,
    claimRef: reference(['apiVersion', 'kind', 'namespace', 'name']),
    environmentConfigRefs: resourceRefs,
    writeConnectionSecretToRef: reference(['name', 'namespace']),
  },
  claim: {
    ...COMPOSITION,
    publishConnectionDetailsTo,
    compositeDeletePolicy: choice('Background', 'Foreground'),
    resourceRef: reference(['apiVersion', 'kind', 'name']),
    writeConnectionSecretToRef: reference(['name']),
  },
};

const STATUS_FIELDS: Fields = {
  conditions: listOf(
    object(
      {
        type: text,
        status: text,
        reason: text,
        message: text,
        lastTransitionTime: { type: 'string', format: 'date-time' },
        observedGeneration: { type: 'integer' },
      },
      ['lastTransitionTime', 'reason', 'status', 'type'],
    ),
  ),
  connectionDetails: reference([], ['lastPublishedTime']),
  claimConditionTypes: listOf(text),
};

const extended = (declared: Schema | undefined, injected: Fields): Schema => ({
  ...declared,
  type: 'object',
  properties: new Map([...(declared?.properties ?? []), ...Object.entries(injected)]),
});

/** The schema of the CRD that Crossplane makes from an XRD's version, for the composite or for its claim. */
export function crossplaneSchema(definition: Definition, declared: Schema | undefined, claim: boolean): Schema {
  const composite = definition.scope === 'LegacyCluster' ? 'legacyComposite' : 'composite';
  const spec = extended(declared?.properties?.get('spec'), SPEC_FIELDS[claim ? 'claim' : composite]);
  const status = extended(declared?.properties?.get('status'), STATUS_FIELDS);
  // The name becomes a label value.
  const maxLength = Math.min(63, declared?.properties?.get('metadata')?.properties?.get('name')?.maxLength ?? 63);
  const metadata = object({ name: { type: 'string', maxLength } });
  const root = object({ apiVersion: text, kind: text, metadata, spec, status }, ['spec']);
  return declared?.validations ? { ...root, validations: declared.validations } : root;
}
