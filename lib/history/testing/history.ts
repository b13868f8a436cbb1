import { crd } from '../../crd/testing/widgets';
import { openServices } from '../../services/context';
import { addProject } from '../../services/projects';
import { storeArchive, storeBackend } from '../../services/queries';
import { createRepository, temporaryFolder } from '../../sources/git/testing/repository';

export const WIDGETS = 'widgets.example.com';
export const text = { type: 'string' };
export const number = { type: 'integer' };
export const object = (properties, rest = {}) => ({ type: 'object', properties, ...rest });

/** The files of a release whose one CRD has these fields in its spec. */
export const widget = (fields, overrides = {}) => ({ 'crds/widgets.yaml': crd(object(fields), overrides) });

/** A shape that is distinctive enough to be recognised when it moves. */
export const endpoint = object(
  { host: { ...text, description: 'The name to dial.' }, port: number, protocol: text, timeout: text },
  { description: 'Where the widget sends its reports.' },
);

/** Makes a real repository of these releases and ingests it as the project `widgets`. */
export async function ingested(releases) {
  const services = await openServices(temporaryFolder());
  const repository = createRepository(releases);
  await addProject(services, repository.path);
  const history = await storeArchive(services).history('widgets');
  return { services, repository, history, backend: storeBackend(services) };
}
