import type { JsonObject } from '../base/json';

export interface Spot {
  file: string;
  line: number;
}

/** What a pin points at. */
export type Pinned =
  /** `repo` is as `--repo` takes it. `version` may be a range, and `folder` is a part of the release. */
  | { kind: 'release'; repo: string; version: string; folder?: string }
  | { kind: 'address'; url: string }
  /** `reason` is prose. `basis` is all that the pin is known to depend on, so that it moves when that changes. */
  | { kind: 'unresolved'; reason: string; basis: string };

/** The Helm values that a repository sets. */
export interface Values {
  given: JsonObject;
  /** Prose: each further source of values that could not be read. */
  unread: string[];
}

/** How the tool behind a pin gets a release into the cluster. */
export interface Installer {
  tool: string;
  /** What an upgrade does with a chart's `crds/`: `created` only adds the CRDs that are new. */
  crdsFolder: 'applied' | 'created' | 'skipped';
  /** Prose: how to have `crds/` applied. Without it, by hand. */
  toApplyCrds?: string;
  /** Whether it makes a Helm release, or one that holds the chart as a subchart. Other tools only render the chart. */
  helmRelease?: 'own' | 'parent';
  /** It takes over objects that belong to no release, or to another. */
  takesOwnership?: boolean;
  /** It may apply as plain `kubectl apply` does. */
  clientSide?: boolean;
}

/** A place at which a repository names the version of something that it installs. The spot is that of the version. */
export interface Pin extends Spot {
  /** Tells it from the other pins of its manager, and stays the same when it moves. */
  key: string;
  name: string;
  pinned: Pinned;
  values?: Values;
  installer: Installer;
}
