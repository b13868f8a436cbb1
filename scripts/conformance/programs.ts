import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import which from 'which';
import { UserError } from '../../lib/base/error';

export const KUBERNETES = '1.34';

interface Kubernetes {
  etcd: string;
  apiserver: string;
  kubectl: string;
}

export interface Programs extends Kubernetes {
  helm: string;
}

export const cacheFolder = (name: string): string =>
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), name);

function programsIn(path: string | undefined): Kubernetes | undefined {
  if (!path) return undefined;
  const [etcd, apiserver, kubectl] = ['etcd', 'kube-apiserver', 'kubectl'].map((name) =>
    which.sync(name, { path, nothrow: true }),
  );
  return etcd && apiserver && kubectl ? { etcd, apiserver, kubectl } : undefined;
}

/** Gives the folder of the programs, or nothing without micromamba. */
function installFromCondaForge(prefix: string, packages: string[]): string | undefined {
  const micromamba = which.sync('micromamba', { nothrow: true });
  if (!micromamba) return undefined;
  console.error(`Installing ${packages.join(', ')} from conda-forge into ${prefix}`);
  execFileSync(micromamba, ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', ...packages], {
    stdio: 'inherit',
  });
  return join(prefix, 'bin');
}

/** One program: from PATH, then from its package on conda-forge. */
export function toolFromConda(name: string, condaPackage = name): string {
  const prefix = cacheFolder(`crdlog-tools/${name}`);
  const inFolder = (path: string | undefined): string | null =>
    path ? which.sync(name, { path, nothrow: true }) : null;
  const found =
    inFolder(process.env.PATH) ??
    inFolder(join(prefix, 'bin')) ??
    inFolder(installFromCondaForge(prefix, [condaPackage]));
  if (found) return found;
  throw new UserError(`The conformance tests need ${name}. Put it on PATH, or install micromamba.`, 'unavailable');
}

/** The kube-apiserver of another minor version, such as `1.31`. */
export function findApiserver(version: string): string {
  const prefix = cacheFolder(`kube-${version}`);
  const apiserver = join(prefix, 'bin', 'kube-apiserver');
  if (existsSync(apiserver) || installFromCondaForge(prefix, [`kubernetes-server=${version}`])) return apiserver;
  throw new UserError(`Put kube-apiserver ${version} at ${apiserver}, or install micromamba.`, 'unavailable');
}

/** From KUBEBUILDER_ASSETS, then PATH, then conda-forge. */
export function findPrograms(): Programs {
  const prefix = cacheFolder(`kube-${KUBERNETES}`);
  const packages = [`kubernetes-server=${KUBERNETES}`, `kubernetes-client=${KUBERNETES}`, 'etcd'];
  const programs =
    programsIn(process.env.KUBEBUILDER_ASSETS) ??
    programsIn(process.env.PATH) ??
    programsIn(join(prefix, 'bin')) ??
    programsIn(installFromCondaForge(prefix, packages));
  if (programs) return { ...programs, helm: toolFromConda('helm', 'kubernetes-helm=4') };
  throw new UserError(
    `The conformance tests need etcd, kube-apiserver ${KUBERNETES} and kubectl. Put all three on PATH, or set ` +
      `KUBEBUILDER_ASSETS to their folder (setup-envtest use ${KUBERNETES} -p path), or install micromamba to have ` +
      'them fetched from conda-forge.',
    'unavailable',
  );
}
