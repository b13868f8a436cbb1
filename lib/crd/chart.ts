/** What a snapshot records of its Helm charts. Snapshots stored by crdlog 0.1 have none of the optional keys. */

/** A line of one of a chart's files, and the action or pattern on it. */
export interface ChartLine {
  file: string;
  line: number;
  action: string;
}

/** Why a chart does not render a copy that it holds. */
export interface Omission {
  reason: 'condition' | 'subchart' | 'ignored' | 'failure';
  at: ChartLine;
}

/** A copy of a definition inside a Helm chart or its subcharts, whether or not it is the chosen one. */
export interface ChartCopy {
  /** The definition's name. */
  name: string;
  /** The name of the chart that people install, from its Chart.yaml. */
  chart: string;
  /** That chart's folder, which tells apart two charts of one name. */
  folder?: string;
  file: string;
  /** An install renders it as a part of the release, so that Helm deletes it once a later chart no longer does. */
  inTemplates: boolean;
  /** Whether it is rendered with `helm.sh/resource-policy: keep`. */
  keepPolicy: boolean;
  /** Whether an upgrade renders it, where that differs from an install. */
  onUpgrade?: boolean;
  /** Helm creates it, but it belongs to no release. */
  unowned?: 'crds' | 'hook';
  /** For a copy in the `crds/` of a subchart: the names of the subcharts that lead there. */
  subcharts?: string[];
  /** Its file gives it the label and annotations by which a release owns an object. */
  claimsRelease?: true;
  omitted?: Omission;
  /** The line that could not be worked out, on which `inTemplates` depends. It is then true. */
  renderDoubt?: ChartLine;
  /** Likewise for `keepPolicy`. */
  keepDoubt?: ChartLine;
}

/** A chart that people install: one that is not another's subchart. */
export interface ChartOutline {
  name: string;
  /** From the root of the source. */
  folder: string;
  /** The lines that may render any definition: a dependency that the source lacks, or an action with unknown output. */
  unread?: ChartLine[];
  /** Where Helm stops with an error, and so refuses to install or upgrade. */
  failure?: ChartLine;
  /** About how many bytes Helm stores for a release, if that is over half its limit. */
  storedBytes?: number;
  /** It was rendered under someone's own values, not only its defaults. */
  valuesGiven?: true;
}

/** What a Secret may hold. Helm keeps each revision of a release in one. */
export const RELEASE_LIMIT = 1024 * 1024;
