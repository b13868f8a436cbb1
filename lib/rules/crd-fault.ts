import type { ValuePath } from '../crd/path';

/** An estimated cost that is over the API server's limit. */
export interface Overrun {
  /** How many times the limit it is. */
  factor: number;
  /** With the bounds of all the overruns of a schema, it is within every limit. Empty where none are known to do that. */
  bounds: { path: string; keyword: 'maxItems' | 'maxProperties' | 'maxLength'; value: number }[];
}

/** What a finding has if it is about a fault in the CRD itself. */
export interface CrdFault {
  file?: string;
  /** The line of the fault. Where the file's text is not at hand, the line at which the document starts. */
  line?: number;
  /** The keys that lead to the fault in the document. */
  at?: ValuePath;
  overrun?: Overrun;
}
