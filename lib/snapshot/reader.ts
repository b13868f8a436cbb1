import type { Charts } from './charts/load';
import type { Copy } from './eligible';
import type { Files } from './files';
import type { Parsed } from './parse-file';
import type { Scan } from './scan';

/** How files are scanned and parsed: on the spot, or in threads with the results stored. */
export interface Reader<M> {
  /** In the order of `paths`. */
  scan(files: Files, paths: string[]): Promise<Scan[]>;
  parse(files: Files, path: string): Promise<Parsed<M>>;
}

export interface Scanned {
  files: Files;
  scans: ReadonlyMap<string, Scan>;
  copies: Copy[];
  /** Absent where there is no chart. */
  charts?: Charts;
}
