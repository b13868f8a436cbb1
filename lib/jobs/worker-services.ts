import { asyncMemo } from '../base/memo';
import { type Installation, openInstallation, type Services } from '../services/context';

// Whoever gave this process its work is gone, and another will do it again.
process.on('disconnect', () => process.kill(process.pid));

const opened = asyncMemo<Services>({ max: 1 });

/** The services of a worker's process, which it keeps from one task to the next. */
export const workerServices = (installation: Installation): Promise<Services> =>
  opened('services', () => openInstallation(installation));
