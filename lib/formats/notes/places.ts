import { code, listOf } from '../../base/prose';
import { formatPath, parsePath } from '../../crd/path';
import type { Finding } from '../../rules/finding';
import { proseMarkdown } from '../escape';
import { type Change, distinct, groupBy } from './changes';
import { kindsText, linked, sentences, type Writing } from './writing';

const crdsOf = (findings: readonly Finding[]): string => distinct(findings.map(({ crd }) => crd)).join(' ');

/** The findings at each path. */
export const placesOf = (findings: readonly Finding[]): Change[] => [
  ...groupBy(findings, ({ path }) => path ?? '').values(),
];

/** Whether every place is in the same definitions, which then need naming only once. */
export const isUniform = (places: readonly Change[]): boolean => distinct(places.map(crdsOf)).length === 1;

function splitPath({ path }: Finding): { parent: string; leaf: string } {
  const steps = parsePath(path ?? '');
  const last = Math.max(
    0,
    steps.findLastIndex((step) => typeof step === 'string'),
  );
  return { parent: formatPath(steps.slice(0, last)), leaf: formatPath(steps.slice(last)) };
}

/** A line for each object that holds some of the places. A field with a hint has a line to itself. */
export function placeLines(places: readonly Change[], writing: Writing): string[] {
  const uniform = isUniform(places);
  const keyOf = (place: Change): string =>
    `${crdsOf(place)} ${place[0].hint ? place[0].path : splitPath(place[0]).parent}`;
  return [...groupBy(places, keyOf).values()].map((siblings) => {
    const [[first]] = siblings;
    const { parent } = splitPath(first);
    const leaves = siblings.map(([finding]) => linked(code(splitPath(finding).leaf), finding, writing));
    const fields =
      siblings.length > 1 && parent
        ? `${code(parent)}: ${listOf(leaves, Math.max(writing.listed, 2))}`
        : listOf(
            siblings.map(([finding]) => linked(code(finding.path ?? '.'), finding, writing)),
            Math.max(writing.listed, 2),
          );
    const text = sentences(fields, !uniform && `(${kindsText(siblings[0], writing)})`);
    // The line has just spelled out the parent.
    const hint = first.hint?.replaceAll(`\`${parent}.`, '`');
    return hint ? `${text}: ${proseMarkdown(hint)}` : text;
  });
}
