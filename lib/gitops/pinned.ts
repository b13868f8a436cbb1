import { normalize } from 'pathe';
import { canonicalJson, type Json } from '../base/json';
import { code } from '../base/prose';
import { TEMPLATED } from '../crd/helm';
import type { Pinned } from './pin';

const PLACEHOLDER = new RegExp(`${TEMPLATED}|\\$\\{|\\{\\{`);

export const hasPlaceholder = (text: string): boolean => PLACEHOLDER.test(text);

export const unresolved = (reason: string, ...basis: unknown[]): Pinned => ({
  kind: 'unresolved',
  reason,
  basis: canonicalJson(basis),
});

/** YAML reads an unquoted `1.2` as a number. */
export const textIn = (value: Json | undefined): string | undefined =>
  (typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '') || undefined;

/** A git repository, or an OCI repository that is named in full. */
export function releaseAt(repo: string, version: string, path = '.'): Pinned {
  const folder = normalize(path).replace(/^\/|\/$/g, '');
  return { kind: 'release', repo: repo.replace(/\/+$/, ''), version, ...(folder && folder !== '.' && { folder }) };
}

/** A chart in a Helm repository or a registry. Without a version, every tool takes the highest. */
export function chartAt(repository: string, chart: string, version = '*'): Pinned {
  const base = repository.replace(/\/+$/, '');
  if (/^https?:\/\//.test(base)) return releaseAt(`helm+${base}/${chart}`, version);
  if (/^oci(?:\+http)?:\/\//.test(base) || hasPlaceholder(base)) return releaseAt(`${base}/${chart}`, version);
  return unresolved(`Its repository ${code(base)} is no https:// or oci:// address.`, base, chart, version);
}

/** A pin that still has a placeholder depends on `inputs`, which is whatever may fill it. */
export function unlessTemplated(pinned: Pinned, inputs: () => unknown): Pinned {
  if (!Object.values(pinned).some(hasPlaceholder)) return pinned;
  if (pinned.kind === 'release' && !hasPlaceholder(pinned.repo + pinned.version))
    return releaseAt(pinned.repo, pinned.version);
  return unresolved('A template or a variable sets its address or version, and its inputs changed.', pinned, inputs());
}
