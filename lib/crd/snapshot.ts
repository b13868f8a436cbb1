import type { JsonObject } from '../base/json';
import { memoiseObject } from '../base/memo';
import type { ChartCopy, ChartOutline } from './chart';
import { type Definition, toDefinition } from './definition';
import type { ValuePath } from './path';

export interface Problem {
  file: string;
  line?: number;
  /** What is wrong and what to do next. */
  message: string;
}

export interface SkippedFile {
  file: string;
  reason: string;
  /** It holds a copy of the same format and channel as the one that counts. */
  spare?: true;
}

export interface SnapshotDefinition {
  name: string;
  file: string;
  /** The line of `file` at which the document starts. */
  line: number;
  /** The document as parsed. Never changed. */
  manifest: JsonObject;
  /** Field paths ('' for the root) under which a template action hides part of a version's schema. */
  hidden?: { version: string; path: string }[];
  /** The places in `manifest` that a template or a kustomization may change before it is installed. */
  unsettled?: ValuePath[];
  /** An enabled kustomize patch that gives it a conversion webhook. */
  webhookPatch?: string;
}

/** A release's definitions. Plain data that is never changed. */
export interface Snapshot {
  /** Sorted by name, one for each. */
  definitions: SnapshotDefinition[];
  skipped: SkippedFile[];
  problems: Problem[];
  chartCopies: ChartCopy[];
  /** Absent where there is no chart. */
  charts?: ChartOutline[];
  /** Why this release is a gap in the record: a definition that it lacks has not been removed. */
  gap?: string;
  /** In files that are no gap: the names of earlier definitions whose files are out of sight, and so not removed. */
  unread?: string[];
}

/** A file of custom resources that a repository gives as an example. */
export interface SampleFile {
  file: string;
  text: string;
}

const withWebhook = memoiseObject((definition: Definition): Definition => ({ ...definition, conversionWebhook: true }));

/** The definition as people install it, which includes a webhook that kustomize patches in. */
export function installedDefinition({ manifest, webhookPatch }: SnapshotDefinition): Definition {
  const definition = toDefinition(manifest);
  return webhookPatch ? withWebhook(definition) : definition;
}
