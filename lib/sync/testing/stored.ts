import { openServices } from '../../services/context';
import { loadHistory } from '../../services/histories';
import { temporaryFolder } from '../../sources/git/testing/repository';

export const freshServices = () => openServices(temporaryFolder());

/** Everything that is stored of a project, read in full. */
export async function storedOf(services, name = 'widgets') {
  const history = await loadHistory(services, name);
  const whole = async (release) => ({
    ...release,
    content: await history.snapshot(release.tag),
    changes: await history.changes(release.tag),
    samples: await history.samples(release.tag),
  });
  return Promise.all(history.releases.map(whole));
}
