import { code, counted, listOf } from '../base/prose';
import type { Snapshot, SnapshotDefinition } from '../crd/snapshot';
import type { Split } from '../diff/split';

function sourceNotices(shared: Split<SnapshotDefinition>['shared']): string[] {
  const moved = shared.filter(([old, next]) => old.file !== next.file && old.name === next.name);
  const [first] = moved;
  if (!first) return [];
  const files = `${code(first[1].file)}, not ${code(first[0].file)}`;
  if (moved.length === 1) return [`${code(first[0].name)} is now read from ${files}.`];
  return [`${counted(moved.length, 'definition')} are now read from other files, such as ${files}.`];
}

function hiddenNotices(label: string, { definitions }: Snapshot): string[] {
  return definitions.flatMap(({ name, hidden }) => {
    if (!hidden?.length) return [];
    const places = [...new Set(hidden.map(({ path }) => (path ? code(path) : 'its root')))];
    return [
      `In ${code(label)}, a template action hides part of the schema of ${code(name)}, at ${listOf(places)}. Changes there are not reported.`,
    ];
  });
}

/** What a reader should know of the record itself. */
export function noticesOf(
  sides: [string, Snapshot][],
  pairs: Split<SnapshotDefinition>,
  sameRepository: boolean,
): string[] {
  return [
    ...sides.flatMap(([label, { gap }]) =>
      gap ? [`${code(label)} is a gap in the record, so definitions that it lacks are not compared. ${gap}`] : [],
    ),
    ...(sameRepository ? sourceNotices(pairs.shared) : []),
    ...sides.flatMap(([label, snapshot]) => hiddenNotices(label, snapshot)),
  ];
}
