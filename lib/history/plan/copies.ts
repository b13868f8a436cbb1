import { asyncMemo } from '../../base/memo';
import type { Definition } from '../../crd/definition';
import { installedDefinition } from '../../crd/snapshot';
import { SEVERITIES } from '../../rules/finding';
import type { History, Release } from '../types';

export type PlanHistory = Pick<History, 'project' | 'releases' | 'snapshot' | 'definition'>;

/** A definition as it stood, unchanged, in one release after another. */
export interface Copy {
  tags: [string, ...string[]];
  outline: Release['definitions'][number];
  load(): Promise<Definition | undefined>;
}

/** Each definition's copies, lowest first. A plan loads few of them, and none twice. */
export function copiesOf({ releases, definition }: PlanHistory): Map<string, Copy[]> {
  const copies = new Map<string, Copy[]>();
  const at = new Map<string, Copy>();
  const loaded = asyncMemo<{ found?: Definition }>({ max: 256 });
  for (const { tag, baseline, definitions, gap } of releases)
    for (const outline of definitions) {
      const { name, summary } = outline;
      const isUnchanged = !gap && SEVERITIES.every((severity) => summary[severity] === 0);
      let copy = isUnchanged ? at.get(`${baseline} ${name}`) : undefined;
      copy?.tags.push(tag);
      if (!copy) {
        const read = async (): Promise<{ found?: Definition }> => {
          const source = await definition(tag, name);
          return { found: source && installedDefinition(source) };
        };
        copy = { tags: [tag], outline, load: async () => (await loaded(`${tag} ${name}`, read)).found };
        copies.set(name, [...(copies.get(name) ?? []), copy]);
      }
      at.set(`${tag} ${name}`, copy);
    }
  return copies;
}
