import { memo } from '../../base/memo';
import { type Definition, storageVersion, versionOf } from '../../crd/definition';
import type { Schema } from '../../crd/schema';
import { installedDefinition, type SnapshotDefinition } from '../../crd/snapshot';
import { rootSchema } from '../fields';
import type { OtherKind } from './types';

/** The kinds that a field of `group` may have left for, on the way between two API versions. */
export type KindsAround = (group: string, from: string, to: string) => readonly OtherKind[];

/** A provider's hundreds of kinds belong to unrelated services, so there only the field's own group is searched. */
const MOST_RELATED = 60;

const schemaIn = (definition: Definition, version: string): Schema =>
  rootSchema((versionOf(definition, version) ?? storageVersion(definition))?.schema);

/** Nothing is read until a field is missing. */
export function kindsAround(old: readonly SnapshotDefinition[], next: readonly SnapshotDefinition[]): KindsAround {
  const remember = memo<OtherKind[]>(64);
  return (group, from, to) => {
    const few = next.length <= MOST_RELATED;
    return remember(`${few || group} ${from} ${to}`, () => {
      const before = new Map(old.map((source) => [source.name, source]));
      return next
        .filter(({ name }) => few || name.endsWith(`.${group}`))
        .map((source) => {
          const [definition, earlier] = [installedDefinition(source), before.get(source.name)];
          const was = earlier && schemaIn(installedDefinition(earlier), from);
          return { crd: source.name, kind: definition.kind, old: was, next: schemaIn(definition, to) };
        });
    });
  };
}
