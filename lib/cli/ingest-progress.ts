import { describeProgress, type Progress } from '../history/job';
import { optimiseLightly } from '../optimiser';
import { withProgress } from './progress';

/** Runs an ingest, showing how far it is on standard error. */
export function withIngestProgress<T>(work: (onProgress: (progress: Progress) => void) => Promise<T>): Promise<T> {
  optimiseLightly();
  return withProgress((show) => work((progress) => show(describeProgress(progress))));
}
