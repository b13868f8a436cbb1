import { crd } from '../../crd/testing/widgets';

/** A CRD whose spec has these string fields. */
export const widget = (fields = ['size'], plural = 'widgets', group = 'acme.io') =>
  crd(
    { type: 'object', properties: Object.fromEntries(fields.map((field) => [field, { type: 'string' }])) },
    { group, names: { kind: plural[0].toUpperCase() + plural.slice(1, -1), plural } },
  );

/** Releases v1.0.0, v1.1.0 and so on, each of which swaps one field for another. */
export const changingReleases = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, i) => [`v1.${i}.0`, { 'crds/widgets.yaml': widget(['size', `field${i}`]) }]),
  );
