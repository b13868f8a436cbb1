import { execFileSync } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';
import which from 'which';
import { UserError } from '../../lib/base/error';

export const KUBERNETES = '1.34';

export interface Programs {
  etcd: string;
  apiserver: string;
  kubectl: string;
}

function programsIn(path: string | undefined): Programs | undefined {
  if (!path) return undefined;
  const [etcd, apiserver, kubectl] = ['etcd', 'kube-apiserver', 'kubectl'].map((name) =>
    which.sync(name, { path, nothrow: true }),
  );
  return etcd && apiserver && kubectl ? { etcd, apiserver, kubectl } : undefined;
}

function installFromCondaForge(prefix: string): Programs | undefined {
  const micromamba = which.sync('micromamba', { nothrow: true });
  if (!micromamba) return undefined;
  console.error(`Installing Kubernetes ${KUBERNETES} and etcd from conda-forge into ${prefix}`);
  const packages = [`kubernetes-server=${KUBERNETES}`, `kubernetes-client=${KUBERNETES}`, 'etcd'];
  execFileSync(micromamba, ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', ...packages], {
    stdio: 'inherit',
  });
  return programsIn(join(prefix, 'bin'));
}

/** From KUBEBUILDER_ASSETS, then PATH, then conda-forge. */
export function findPrograms(): Programs {
  const prefix = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), `kube-${KUBERNETES}`);
  const programs =
    programsIn(process.env.KUBEBUILDER_ASSETS) ??
    programsIn(process.env.PATH) ??
    programsIn(join(prefix, 'bin')) ??
    installFromCondaForge(prefix);
  if (programs) return programs;
  throw new UserError(
    `The conformance tests need etcd, kube-apiserver ${KUBERNETES} and kubectl. Put all three on PATH, or set ` +
      `KUBEBUILDER_ASSETS to their folder (setup-envtest use ${KUBERNETES} -p path), or install micromamba to have ` +
      'them fetched from conda-forge.',
    'unavailable',
  );
}
