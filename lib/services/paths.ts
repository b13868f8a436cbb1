import { requireDefinitions, type Side, type SideOptions } from './side';
import { sideOfPath } from './side-of-path';

export { requireDefinitions };

/** @deprecated Use `openSide` or `openSides`. */
export const snapshotOfPath = async (path: string, options: SideOptions & { previous?: Side }): Promise<Side> =>
  requireDefinitions(await sideOfPath(path, options, options.previous));
