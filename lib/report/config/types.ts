import type { Severity } from '../../rules/finding';
import type { KnownRename } from '../types';

export type FailOn = Severity | 'never';

/** Covers the findings that match every key that it has. */
export interface Acceptance {
  id?: string;
  rule?: string;
  /** A definition's name or kind. */
  crd?: string;
  version?: string;
  /** Covers the fields under it too. */
  path?: string;
  reason: string;
}

/** What `.crdlog.yaml` says. */
export interface Config {
  include?: string[];
  exclude?: string[];
  tags?: string[];
  failOn?: FailOn;
  failOnAlpha?: boolean;
  severities?: Record<string, Severity>;
  renames?: KnownRename[];
  accepted?: Acceptance[];
  baseUrl?: string;
}
