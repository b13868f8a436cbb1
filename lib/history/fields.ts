import { memoiseObject } from '../base/memo';
import type { Arrival } from './backend';
import { type FieldLife, indexFields } from './field-indexer';
import type { History, Release } from './types';

/** A history that can tell which fields a definition has ever had, without reading its schemas again. */
export interface IndexedHistory extends History {
  fields(crd: string): Promise<FieldLife[]>;
}

export const livesAt = ({ spans }: FieldLife, position: number): boolean =>
  spans.some(([first, last]) => first <= position && position <= last);

export const lastPosition = ({ spans }: FieldLife): number => spans.at(-1)?.[1] ?? -1;

export const indexed = (history: History | IndexedHistory): IndexedHistory =>
  'fields' in history ? history : { ...history, fields: (crd) => indexFields(history, crd) };

/** Every definition that the project has had, as of the last release that has it. */
export const everyDefinition = memoiseObject((releases: readonly Release[]): Release['definitions'] => [
  ...new Map(releases.flatMap(({ definitions }) => definitions).map((outline) => [outline.name, outline])).values(),
]);

/** The release since which each field of a version has been there without a break. */
export async function arrivalsAt(
  history: IndexedHistory,
  tag: string,
  crd: string,
  version: string,
): Promise<Arrival[]> {
  const { releases } = history;
  const at = releases.findIndex((release) => release.tag === tag);
  const wayBack = [...releases.entries()]
    .filter(([position, release]) => position === at || (position < at && !release.prerelease && !release.gap))
    .reverse();
  const sinceOf = (life: FieldLife): string => {
    const missing = wayBack.findIndex(([position]) => !livesAt(life, position));
    return wayBack.at(missing < 0 ? -1 : missing - 1)?.[1].tag ?? tag;
  };
  const lives = (await history.fields(crd)).filter((life) => life.version === version && livesAt(life, at));
  return lives.map((life) => ({ path: life.path, since: sinceOf(life) }));
}
