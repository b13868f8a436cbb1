import { describeProgress, type Progress } from '../history/job';
import { withProgress } from './progress';

/** Runs an ingest, showing how far it is on standard error. */
export const withIngestProgress = <T>(work: (onProgress: (progress: Progress) => void) => Promise<T>): Promise<T> =>
  withProgress((show) => work((progress) => show(describeProgress(progress))));
