import { UserError } from '../base/error';
import { code } from '../base/prose';

/** A minor version of Kubernetes, such as `1.31`, with its default feature gates. */
export type Kubernetes = `1.${number}`;

/** The first with `apiextensions.k8s.io/v1`. */
export const OLDEST_MINOR = 16;
/** The newest that the model has been held against. A later one is judged as this one. */
export const NEWEST_MINOR = 34;
export const LAST_V1BETA1_MINOR = 21;

export const kubernetesAt = (minor: number): Kubernetes => `1.${minor}`;

/** The versions to choose from, newest first. */
export const KUBERNETES_VERSIONS: readonly Kubernetes[] = Array.from(
  { length: NEWEST_MINOR - OLDEST_MINOR + 1 },
  (_, index) => kubernetesAt(NEWEST_MINOR - index),
);

/** Without a version, the newest. */
export const minorOf = (kubernetes: string | undefined): number =>
  kubernetes ? Number(kubernetes.split('.')[1]) : NEWEST_MINOR;

/** Reads `1.31`, and what clusters call themselves, such as `v1.31.4-eks-2d5f260`. Undefined for anything else. */
export function readKubernetes(text: string | null | undefined): Kubernetes | undefined {
  const minor = Number(/^v?1\.(\d\d)(?:$|[.+-])/.exec(text?.trim() ?? '')?.[1]);
  return minor >= OLDEST_MINOR ? kubernetesAt(minor) : undefined;
}

/** As `readKubernetes`, for what a user typed. */
export function parseKubernetes(text: string): Kubernetes {
  const kubernetes = readKubernetes(text);
  if (kubernetes) return kubernetes;
  throw new UserError(
    `${code(text)} is no Kubernetes version that crdlog knows. Give 1.${OLDEST_MINOR} or later, such as 1.${NEWEST_MINOR}.`,
  );
}

const FIRST_RATCHETING_MINOR = 30;

/** Whether an update may keep a stored value that the schema no longer allows. */
export const ratchets = (kubernetes: Kubernetes | undefined): boolean => minorOf(kubernetes) >= FIRST_RATCHETING_MINOR;
