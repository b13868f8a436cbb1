import { DEFINITION_KINDS } from '../history/errors/subject';
import { everyDefinition, type IndexedHistory } from '../history/fields';
import { keywordsOf, mainGroupOf } from '../history/project-list';
import { summariseProject } from '../history/project-summary';
import { readComplaints } from '../history/server-error';
import type { Listing } from '../store/catalogue';
import type { ProjectRecord } from '../store/store';
import type { Services } from './context';
import { type FieldWalk, readDerived, saveDerived, saveFields } from './field-index';
import { loadHistory } from './histories';
import { requireProject } from './repositories';

/** A search shows 30 hits, so looking into more projects, or more definitions of one, would add little. */
const PROJECTS_SEARCHED = 30;
const DEFINITIONS_SEARCHED = 40;
const MAX_WORDS = 8;
const MAX_TERM_LENGTH = 64;

/** What a term names. A later part of a name, such as `Settings` in `providerSettings`, ranks below all whole names. */
const RANK = { project: 0, kind: 1, definition: 2, field: 3, laterPart: 20 };

/** For each definition, its kind and then the words in its name and its fields' names, each between spaces. */
type Vocabulary = [crd: string, words: string][];
const VOCABULARY = 'vocabulary';

const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];
const termOf = (word: string): string => [...word.toLowerCase()].slice(0, MAX_TERM_LENGTH).join('');
const termsOf = (text: string): string[] => [...new Set(wordsOf(text.replace(/\[\d+\]/g, '.')).map(termOf))];

/** Indexes the fields of a project's definitions, and gives what the list and the search need to know of it. */
export async function listingOf(
  services: Services,
  name: string,
  walk?: FieldWalk,
): Promise<{ project: ProjectRecord; listing: Omit<Listing, 'rules'> }> {
  // In this order, a release that arrives meanwhile leaves the listing marked as out of date.
  const [project, history] = [await requireProject(services, name), await loadHistory(services, name)];
  const terms = new Map<string, number>();
  function add(words: Iterable<string>, rank: number): void {
    for (const word of words)
      for (const { index } of word.matchAll(/^.|(?<!\p{Lu})\p{Lu}|\p{Lu}(?=\p{Ll})/gu)) {
        const term = termOf(word.slice(index));
        terms.set(term, Math.min(terms.get(term) ?? Infinity, index ? rank + RANK.laterPart : rank));
      }
  }

  const summary = summariseProject(history);
  add(wordsOf(project.name), RANK.project);
  if (summary.source.includes('://')) add(wordsOf(summary.source), RANK.definition);
  const vocabulary: Vocabulary = [];
  for (const { name: crd, kind, claimKind } of everyDefinition(history.releases)) {
    const lives = await saveFields(services, history, crd, walk);
    // Every holder of a field is in the index too, so the last step of each path is enough.
    const steps = lives.map(({ path }) => (path.includes('"') ? path : path.slice(path.lastIndexOf('.') + 1)));
    const fields = new Set([...new Set(steps)].flatMap(wordsOf));
    const kinds = claimKind ? [kind, claimKind] : [kind];
    add(kinds, RANK.kind);
    add(wordsOf(crd), RANK.definition);
    add(fields, RANK.field);
    vocabulary.push([crd, ` ${[...kinds, ...wordsOf(crd), ...fields].map(termOf).join(' ')} `]);
  }
  if (vocabulary.length > DEFINITIONS_SEARCHED) await saveDerived(services, history, VOCABULARY, vocabulary);
  const { name: _name, source: _source, globs: _globs, syncedAt: _at, alternatives: _others, ...facts } = summary;
  return { project, listing: { terms, keywords: keywordsOf(summary), group: mainGroupOf(summary), summary: facts } };
}

async function projectsFor({ store: { terms } }: Services, query: string): Promise<string[]> {
  const matching = (phrase: string): Promise<string[]> =>
    terms.matching(termsOf(phrase).slice(-MAX_WORDS), PROJECTS_SEARCHED);
  const complaints = readComplaints(query).slice(0, MAX_WORDS);
  if (complaints.length === 0) return matching(query);
  const phrases = complaints.flatMap(({ path = '', subject }) => {
    const owner = (DEFINITION_KINDS.includes(subject?.kind) ? subject?.name : subject?.kind) ?? '';
    return [`${path} ${owner}`, owner];
  });
  const lists = await Promise.all([...new Set(phrases)].map(matching));
  // The best of each list first.
  const ranked = lists.flatMap((names) => names.map((name, place) => ({ name, place })));
  return [...new Set(ranked.sort((a, b) => a.place - b.place).map(({ name }) => name))].slice(0, PROJECTS_SEARCHED);
}

/** How well a word fits a definition: as its kind, as a whole word, as the start of one, or as a part. */
function fitOf(words: string, word: string): number {
  if (!words.includes(word)) return 0;
  if (words.startsWith(` ${word} `)) return 10;
  return words.includes(` ${word} `) ? 3 : words.includes(` ${word}`) ? 2 : 1;
}

/** Of a project with many definitions, hides the fields of all but those that have the most of the query's words. */
async function narrowed(services: Services, history: IndexedHistory, query: string): Promise<IndexedHistory> {
  const isLarge = history.releases.some(({ definitions }) => definitions.length > DEFINITIONS_SEARCHED);
  const vocabulary = isLarge && (await readDerived<Vocabulary>(services, history, VOCABULARY));
  if (!vocabulary) return history;
  const wanted = termsOf(query);
  const scored = vocabulary.map(([crd, words]) => ({
    crd,
    score: wanted.reduce((sum, word) => sum + fitOf(words, word), 0),
  }));
  const best = scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, DEFINITIONS_SEARCHED);
  const kept = new Set(best.map(({ crd }) => crd));
  return { ...history, fields: async (crd) => (kept.has(crd) ? history.fields(crd) : []) };
}

/** The histories that a search has to look into: all of a small store, else the reader's own and the index's choice. */
export async function* historiesToSearch(
  services: Services,
  open: (project: string) => Promise<IndexedHistory>,
  query: string,
  current?: string,
): AsyncGenerator<IndexedHistory> {
  const first = await services.store.catalogue.names(PROJECTS_SEARCHED + 1);
  const own = current ? await services.store.project(current) : undefined;
  const names = first.length > PROJECTS_SEARCHED ? await projectsFor(services, query) : first;
  for (const name of new Set([...names, ...(own ? [own.name] : [])]))
    yield await narrowed(services, await open(name), query);
}
