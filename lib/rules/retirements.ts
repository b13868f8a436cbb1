/** The rules whose findings mean that an apiVersion and kind are no longer served. */
export const RETIREMENTS = [
  'crd-removed',
  'crd-renamed',
  'kind-changed',
  'claim-changed',
  'version-removed',
  'version-not-served',
];
