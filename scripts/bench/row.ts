export interface BenchContext {
  /** A bare clone of the history that is measured. */
  repository: string;
  /** A store that has it as `project`. */
  data: string;
  project: string;
  /** Two releases to compare. */
  from: string;
  to: string;
  scratch: string;
  /** The built command line. */
  cli: string;
  /** The sizes of the parts `load` and `faults`. */
  projects: number;
  kills: number;
}

export interface Row {
  work: string;
  value: number;
  unit: string;
  /** Measured in the same run, in the same unit. */
  baseline?: number;
  /** The most that `value / baseline` may be, or `value` itself where there is no baseline. */
  limit: number;
}

const figureOf = ({ value, baseline }: Row): number => (baseline === undefined ? value : value / baseline);

export const holds = (row: Row): boolean => figureOf(row) <= row.limit;

const rounded = (value: number): string => String(Number(value.toPrecision(3)));

export const HEADER = '| Work | Measured | Baseline | Ratio | Limit | Holds |\n|---|---|---|---|---|---|';

export function formatRow(row: Row): string {
  const { work, value, unit, baseline, limit } = row;
  const against =
    baseline === undefined
      ? ['', '', `${limit} ${unit}`]
      : [`${rounded(baseline)} ${unit}`, rounded(figureOf(row)), limit];
  return `| ${[work, `${rounded(value)} ${unit}`, ...against, holds(row) ? 'yes' : 'NO'].join(' | ')} |`;
}
