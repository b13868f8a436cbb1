import { digest } from '../base/digest';

/** `detail` tells apart several findings of one rule at one place. */
export const findingId = (rule: string, crd: string, version?: string, path?: string, detail?: string): string =>
  digest([rule, crd, version, path, detail]).slice(0, 12);
