import { counted } from '../../base/prose';
import { APPLY_LIMIT, applySize } from '../../crd/apply-size';
import type { Definition } from '../../crd/definition';
import { object, STRING, specExample } from '../example';
import { procedure } from '../procedures/registry';
import type { Rule, Ruling } from '../rule';

const tooLarge = (definition: Definition): Ruling => ({
  change: `takes ${counted(applySize(definition), 'byte')} to record, over the limit of ${APPLY_LIMIT.toLocaleString('en')}`,
  consequence: 'Client-side `kubectl apply` fails.',
  error: `The CustomResourceDefinition ${JSON.stringify(definition.name)} is invalid: metadata.annotations: Too long: may not be more than ${APPLY_LIMIT} bytes`,
  procedures: [procedure('apply-server-side', { crds: [definition.name] })],
});

export const tooLargeForApply: Rule = {
  id: 'too-large-for-apply',
  title: 'Too large for kubectl apply',
  severity: 'caution',
  explanation:
    'Client-side apply records the whole CRD, as JSON, in an annotation, and the annotations of an object may hold 262,144 bytes in all. Argo CD applies this way unless told otherwise.',
  remedy: 'Use server-side apply. In Argo CD, set the sync option `ServerSideApply=true`.',
  reference: 'https://kubernetes.io/docs/reference/using-api/server-side-apply/',
  get examples() {
    const long = { ...STRING, description: 'A long description. '.repeat(13_200) };
    return [specExample('caution', 'A schema grows past the limit', object({}), object({ template: long }))];
  },
  affects: 'cluster',
  definition: ({ old, next }) =>
    applySize(next) > APPLY_LIMIT && applySize(old) <= APPLY_LIMIT ? tooLarge(next) : undefined,
  added: (definition) => (applySize(definition) > APPLY_LIMIT ? tooLarge(definition) : undefined),
};
