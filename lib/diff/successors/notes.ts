import type { AlignedNode } from '../align';
import { hasWord, keyWords } from './names';
import type { Places } from './places';
import { DEPRECATION, sentencesOf } from './traits';
import { fieldsUnder, nameOf, rootOf } from './tree';
import type { Orphan } from './types';

const POINTER =
  /\b(?:use|using|set|replaced (?:by|with)|in favou?r of|(?:moved|renamed|migrate|switch) to|superseded by|prefer)\s+(?:the\s+)?(?:new\s+)?(?:field\s+)?[`'"[]*\.?([\w.[\]*]*\w)/gi;
/** "Defaults to `spec.version`" says where else the value can be given. */
const FALLBACK = /\bdefaults to\b[^.]{0,40}?\b(spec(?:\.\w+)+)/gi;

const stepsOf = (path: string): string[] => path.toLowerCase().match(/\w+/g) ?? [];

/** The paths that a description gives as the field's replacement, each as steps in lower case. */
export function pointersIn(description = ''): string[][] {
  const sentences = sentencesOf(description);
  const notice = sentences.findIndex((sentence) => DEPRECATION.test(sentence));
  const text = notice < 0 ? '' : sentences.slice(notice, notice + 3).join(' ');
  return [...text.matchAll(POINTER)].map(([, path = '']) => stepsOf(path));
}

const fieldNamed = (node: AlignedNode | undefined, name: string): AlignedNode | undefined =>
  node && fieldsUnder(node, 'next').find(({ step }) => String(step).toLowerCase() === name);

export const follow = (start: AlignedNode, steps: readonly string[]): AlignedNode | undefined =>
  steps.reduce(fieldNamed, start);

/** A note may start its path at any object around the field, a little below it, or at the name of a Go type. */
function resolve(home: AlignedNode, steps: readonly string[]): AlignedNode | undefined {
  for (const path of steps.length > 1 ? [steps, steps.slice(1)] : [steps])
    for (let start: AlignedNode | undefined = home; start; start = start.parent) {
      const found = follow(start, path);
      if (found?.parent?.parent) return found;
      const below = start === home ? fieldsUnder(home, 'next').flatMap((field) => follow(field, path) ?? []) : [];
      if (below.length === 1) return below[0];
    }
  return undefined;
}

/** The one object beside it whose description names this field, as a reference to a secret lists the keys that it holds. */
export function describedAsHolding(orphan: Orphan, places: Places): AlignedNode | undefined {
  const { node, home } = orphan;
  const name = nameOf(node);
  // A name of one word turns up in any prose.
  if (name.words.length < 2 || node.parent !== home) return undefined;
  const found = places
    .beside(orphan)
    .filter(({ next }) => next?.properties && next.description?.toLowerCase().split(/\W+/).includes(name.flat));
  return found.length === 1 ? found[0] : undefined;
}

/** The place that a field's old description names as its replacement. */
export function notedPlace({ node, home }: Orphan): AlignedNode | undefined {
  const description = node.old?.description ?? '';
  const [replacement] = pointersIn(description).flatMap((steps) => resolve(home, steps) ?? []);
  if (replacement) return replacement;
  return [...description.matchAll(FALLBACK)]
    .flatMap(([, path = '']) => follow(rootOf(home), stepsOf(path)) ?? [])
    .find((place) => keyWords(nameOf(place)).some((word) => hasWord(nameOf(node), word)));
}
