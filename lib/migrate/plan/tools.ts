import { code } from '../../base/prose';
import type { Manager } from './types';

/** Prose for the steps that differ with the tool that manages the CRDs. */
interface Tool {
  /** What it calls the thing that installed them. */
  noun: string;
  /** How it installs a release. Absent where it never updates a CRD. */
  install?: (subject: string, release: string) => string;
  /** How it is kept from undoing an edit to a live CRD. Absent where it would not. */
  pause?: (subject: string) => string;
}

const fluxPause = (subject: string): string =>
  `Suspend ${subject} (\`spec.suspend: true\`) until the next release is committed.`;

const TOOLS: Record<Manager['tool'], Tool> = {
  helm: {
    noun: 'the Helm release',
    install: (subject, release) =>
      `Upgrade ${subject} to the chart of ${release} with \`helm upgrade\` and your own values. The chart's templates hold the CRDs, so do not apply them yourself.`,
  },
  'helm-crds': { noun: "a Helm chart's `crds/` folder" },
  flux: {
    noun: 'the Flux Kustomization',
    install: (subject, release) =>
      `Commit the CRDs of ${release} to the source of ${subject}, and let Flux reconcile it.`,
    pause: fluxPause,
  },
  'flux-helm': {
    noun: 'the Flux HelmRelease',
    install: (subject, release) => `Commit the chart version of ${release} to ${subject}, and let Flux reconcile it.`,
    pause: fluxPause,
  },
  'flux-helm-crds': {
    noun: 'the Flux HelmRelease',
    install: (subject, release) =>
      `Commit the chart version of ${release} to ${subject}, with \`spec.upgrade.crds: CreateReplace\`. Without that, Flux leaves the old CRDs in place.`,
    pause: fluxPause,
  },
  'argo-cd': {
    noun: 'the Argo CD application',
    install: (subject, release) =>
      `Point ${subject} at ${release} and sync it, with the sync option \`ServerSideApply=true\` if a CRD is large.`,
    pause: (subject) => `Turn off automated sync for ${subject} until it points at the next release.`,
  },
  olm: {
    noun: 'the OLM operator',
    install: (subject, release) =>
      `Have OLM upgrade ${subject} to ${release} and no further: set its Subscription to \`installPlanApproval: Manual\` and approve the InstallPlans up to that release, or pin its ClusterExtension to it. OLM refuses a CRD that an existing object fails.`,
  },
  crossplane: {
    noun: 'the Crossplane package',
    install: (subject, release) => `Set \`spec.package\` of ${subject} to ${release}, and wait until it is healthy.`,
    pause: (subject) => `Pause the active revision of ${subject} with the annotation \`crossplane.io/paused: "true"\`.`,
  },
};

/** Prose, such as "the Helm release `ops/operator`". */
export const managerText = ({ tool, name }: Manager): string => `${TOOLS[tool].noun}${name ? ` ${code(name)}` : ''}`;

export const installAdvice = (manager: Manager, release: string): string | undefined =>
  TOOLS[manager.tool].install?.(managerText(manager), code(release));

export const pauseAdvice = (manager: Manager): string | undefined => TOOLS[manager.tool].pause?.(managerText(manager));
