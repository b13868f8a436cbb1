import { type CiFormat, type CiRun, renderCi } from '../formats/ci/render';
import { ownCommands } from './output';

/** A run in a CI format, ready for `print`, which defuses every workflow command that is not marked as ours. */
export const forCi = (format: CiFormat, run: CiRun): string =>
  format === 'github' ? ownCommands(renderCi(format, run)) : renderCi(format, run);
