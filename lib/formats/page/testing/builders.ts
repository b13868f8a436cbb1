import { readSchema } from '../../../crd/schema';
import { align } from '../../../diff/align';
import type { Finding } from '../../../rules/finding';

export const tree = (old, next) => align(readSchema(old), readSchema(next));

export const finding = (path: string | null, rest: Partial<Finding> = {}): Finding => ({
  id: `${path}`,
  rule: 'field-removed',
  severity: 'breaking',
  message: '',
  crd: 'widgets.example.com',
  version: 'v1',
  path,
  affects: 'manifests',
  group: `${path}`,
  ...rest,
});
