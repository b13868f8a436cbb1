import { digest } from '../../base/digest';
import { groupBy } from '../../base/group';
import type { Problem } from '../../crd/snapshot';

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
  /** Equal for the annotations that tell the same change. */
  change?: string;
  /** The reason for which a maintainer accepted it. */
  accepted?: string;
}

/** An annotation that no other of its run can be taken for. */
export type DistinctAnnotation = Annotation & { name: string; fingerprint: string };

export const placeName = ({ subject, place }: Annotation): string => (place ? `${subject} ${place}` : subject);

export const titleOf = (annotation: Annotation): string => `${annotation.rule}: ${placeName(annotation)}`;

/** Neither GitHub's code scanning nor GitLab honours a suppression, so what is accepted must be left out for them. */
export const isOpen = ({ level, accepted }: Annotation): boolean => level !== 'pass' && !accepted;

export const unreadable = (problem: Problem, level: Annotation['level']): Annotation => ({
  level,
  rule: 'unreadable-file',
  subject: problem.file,
  ...problem,
});

/** Gives each text back, and numbers those that it has seen before. */
function numberer(): (text: string) => string {
  const counts = new Map<string, number>();
  return function numbered(text: string): string {
    const count = (counts.get(text) ?? 0) + 1;
    counts.set(text, count);
    return count === 1 ? text : numbered(`${text} (${count})`);
  };
}

/** CI systems keep one of the results that share a test name or a fingerprint, and lose the others. */
export function distinguished(annotations: readonly Annotation[]): DistinctAnnotation[] {
  const [nameOf, fingerprintOf] = [numberer(), numberer()];
  const byTitle = groupBy(annotations, titleOf);
  return annotations.map((annotation) => {
    const { file, fingerprint = digest([titleOf(annotation), file]) } = annotation;
    const title = titleOf(annotation);
    const isInSeveralFiles = byTitle.get(title)?.some((other) => other.file !== file);
    const name = nameOf(isInSeveralFiles ? `${title} in ${file}` : title);
    return { ...annotation, name, fingerprint: fingerprintOf(fingerprint) };
  });
}
