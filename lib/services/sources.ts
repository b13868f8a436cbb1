import type { Services } from './context';
import { openSide, openSides, type Side, type SideOptions } from './sides';

/** @deprecated Use `openSide` or `openSides`. */
export async function snapshotOfRef(
  services: Services,
  repo: string,
  ref: string,
  { previous, ...given }: SideOptions & { previous?: Side },
): Promise<Side> {
  const options = { ...given, services, repo, wholeHistory: true };
  return previous ? (await openSides(previous.label, ref, options)).next : openSide(ref, options);
}
