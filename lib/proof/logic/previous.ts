import type { CelRule } from '../../crd/schema';
import type { Subject } from './subject';
import type { World } from './world';

const PREFIX = 'previous ';

export const isPrevious = ({ key }: Subject): boolean => key.startsWith(PREFIX);

/** Whether the value whose transition rule is being judged replaces an earlier one. */
const isUpdate = (world: World): boolean => world.choose('update', [true, false]);

/** Whether a subject had a value before the request, where the world tells. `judged` is the value that `isUpdate` is about. */
export function hadValue(world: World, subject: Subject, judged: Subject | undefined): boolean | undefined {
  if (!judged) return undefined;
  if (subject.key === judged.key) return isUpdate(world);
  const holdsJudged = judged.key.startsWith(`${subject.key}.`) || judged.key.startsWith(`${subject.key}[`);
  if (holdsJudged) return isUpdate(world) || undefined;
  // Only fields are paired by their place. An item is not the successor of the one that had its index.
  const holder = subject.fieldOf && world.subjects.get(subject.fieldOf[0]);
  return (holder && world.subjects.has(PREFIX + subject.key) && hadValue(world, holder, judged)) || undefined;
}

/** What `oldSelf` stands for in a rule on `self`. Where nobody knows whether it is there, it stays opaque. */
export function oldSelfOf(self: Subject, { optionalOldSelf }: CelRule, present: boolean | undefined): Subject {
  if (present === undefined) return { key: `maybe ${PREFIX}${self.key}`, old: { nullable: true }, prunes: false };
  const previous = { ...self, key: PREFIX + self.key, itemOf: undefined, fieldOf: undefined };
  return optionalOldSelf ? { ...previous, optional: present ? 'some' : 'none' } : previous;
}
