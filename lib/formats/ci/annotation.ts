/** One result as CI systems want it, whether it comes from a report or from a check of manifests. */
export interface Annotation {
  /** Only an error fails the run. A pass shows up in JUnit alone. */
  level: 'error' | 'warning' | 'notice' | 'pass';
  rule: string;
  /** What it is about: a definition, or a manifest's kind and name. */
  subject: string;
  /** Where in the subject, such as a version and a field path. */
  place?: string;
  /** Prose. */
  message: string;
  file?: string;
  line?: number;
  /** Stays the same from run to run, however lines move. */
  fingerprint?: string;
  /** The reason for which a maintainer accepted it. */
  accepted?: string;
}

export const titleOf = ({ rule, subject, place }: Annotation): string =>
  `${rule}: ${place ? `${subject} ${place}` : subject}`;
