import { basename, join } from 'pathe';
import { type JsonObject, toJson } from '../../base/json';
import { boundedCache, memoiseObject } from '../../base/memo';
import type { ChartLine } from '../../crd/chart';
import { mentionsDefinition } from '../../crd/read';
import type { Files } from '../files';
import { definitionsIn, type Rendered } from './documents';
import { readText } from './load';
import { dotOf, lookupOn, type Occasion } from './objects';
import { type Environment, Execution, type Named } from './template/execute';
import { parseTemplate, type Template } from './template/parse';
import { TemplateSyntaxError } from './template/tokens';
import { RenderFailure, UNKNOWN } from './template/values';
import { type Member, membersOf } from './values';

/** One way in which a template can come out. */
export interface Outcome {
  output: string;
  definitions: Rendered[];
  /** The unknown conditions that were taken to be false. All others were taken to be true. */
  denied: ChartLine[];
  skipped: Execution['skipped'];
  /** Where Helm would stop with an error. */
  failure?: ChartLine;
  /** Where Helm would stop for want of a value that people have to give. */
  unmet?: ChartLine;
  /** A line whose output is not known, and may be any definition. */
  unread?: ChartLine;
  /** The line to name if a definition's annotations are not known. */
  unknownAnnotations?: ChartLine;
}

export interface RenderedTemplate {
  member: Member;
  file: string;
  /** Whether its text could lead to a definition at all. */
  suspect: boolean;
  /** One for each way in which its unknown conditions can go. */
  install: Outcome[];
  upgrade: Outcome[];
}

interface Source {
  member: Member;
  file: string;
  /** As Helm names it: `chart/charts/subchart/templates/file.yaml`. */
  name: string;
  text: string;
  parsed: Template | TemplateSyntaxError;
}

const STEPS_PER_CHART = 1_000_000;
const MAX_OUTCOMES = 32;
const TELLS_UPGRADES_APART = /\b(?:lookup|IsInstall|IsUpgrade|Revision|APIVersions)\b/;
const NOT_IN_FILES = /^(?:templates\/|(?:Chart\.(?:yaml|lock)|values\.(?:yaml|schema\.json))$)/;

export const mayLeadToDefinition = (text: string): boolean => mentionsDefinition(text) || /\bFiles\b/.test(text);

/** Most templates are the same from one release to the next. */
const parsedTexts = boundedCache<Source['parsed']>({ maxSize: 16 * 1024 * 1024 });

function tryParsing(text: string): Source['parsed'] {
  try {
    const parsed = parsedTexts.get(text) ?? parseTemplate(text);
    parsedTexts.set(text, parsed, { size: text.length + 1 });
    return parsed;
  } catch (error) {
    return error instanceof TemplateSyntaxError ? error : new TemplateSyntaxError(1);
  }
}

async function sourcesOf(files: Files, member: Member, prefix: string): Promise<Source[]> {
  const { folder, paths, metadata } = member.chart;
  const own = paths
    .filter((path) => path.startsWith('templates/') && (metadata.type !== 'library' || basename(path).startsWith('_')))
    .map(async (path): Promise<Source> => {
      const text = await readText(files, join(folder, path));
      return { member, file: join(folder, path), name: `${prefix}/${path}`, text, parsed: tryParsing(text) };
    });
  const below = member.members
    .filter(({ disabledBy }) => !disabledBy)
    .map((child) => sourcesOf(files, child, `${prefix}/charts/${child.key}`));
  return [...(await Promise.all(own)), ...(await Promise.all(below)).flat()];
}

/** Helm goes from the deepest file to the shallowest. A later `define` wins, and a template sees what earlier ones `set`. */
const inHelmOrder = (a: Source, b: Source): number =>
  b.name.split('/').length - a.name.split('/').length || (a.name < b.name ? 1 : -1);

function namedTemplates(sources: Source[]): Map<string, Named> {
  return new Map(
    sources.flatMap(({ file, name, parsed }) =>
      parsed instanceof Error
        ? []
        : [[name, parsed.body] as const, ...parsed.defines].map(([key, body]) => [key, { file, body }] as const),
    ),
  );
}

const isSameLine = (a: ChartLine, b: ChartLine): boolean =>
  a.file === b.file && a.line === b.line && a.action === b.action;

type Shared = Omit<Environment, 'assume'>;

function runOnce(
  { file, parsed }: Source,
  dot: JsonObject,
  shared: Shared,
  denied: ChartLine[],
): [Outcome, ChartLine[]] {
  const nothing = { output: '', definitions: [], denied, skipped: [] };
  if (parsed instanceof Error) return [{ ...nothing, unread: { file, line: parsed.line, action: '' } }, []];
  const met: ChartLine[] = [];
  const assume = (condition: ChartLine): boolean => {
    if (!met.some((other) => isSameLine(other, condition))) met.push(condition);
    return !denied.some((other) => isSameLine(other, condition));
  };
  const execution = new Execution({ ...shared, assume }, file);
  try {
    const output = execution.render({ file, body: parsed.body }, dot);
    const { definitions, unreadable } = definitionsIn(output);
    const { unknownWrites: writes, skipped, unmet } = execution;
    const documents = writes.find(
      ({ start, text }) => text.trimEnd() === UNKNOWN && (output[start - 1] ?? '\n') === '\n',
    );
    const unread = documents?.line ?? (unreadable ? (writes[0]?.line ?? { file, line: 1, action: '' }) : undefined);
    const annotations = writes.find(({ start, text }) => start + text.length > output.indexOf('annotations'));
    return [{ output, definitions, denied, skipped, unmet, unread, unknownAnnotations: annotations?.line }, met];
  } catch (error) {
    // Any other error is a function that was given what we do not model, or a limit of ours.
    return [{ ...nothing, [error instanceof RenderFailure ? 'failure' : 'unread']: execution.at }, met];
  }
}

/** Runs a template once for each way in which its unknown conditions can go. */
function explore(source: Source, dot: JsonObject, shared: Shared, suspect: boolean): Outcome[] {
  const outcomes: Outcome[] = [];
  const queue: ChartLine[][] = [[]];
  for (const denied of queue) {
    const [outcome, met] = runOnce(source, dot, shared, denied);
    if (outcomes.length === MAX_OUTCOMES) return [...outcomes, { ...outcome, unread: denied.at(-1) }];
    outcomes.push(outcome);
    const last = denied.at(-1);
    const later = met.slice(last ? met.findIndex((other) => isSameLine(other, last)) + 1 : 0);
    const [first = outcome] = outcomes;
    if (suspect || first.definitions.length > 0 || first.failure || first.unmet)
      queue.push(...later.map((condition) => [...denied, condition]));
  }
  return outcomes;
}

async function fileTexts(files: Files, { chart }: Member): Promise<[string, string][]> {
  const paths = chart.paths.filter((path) => !NOT_IN_FILES.test(path));
  return Promise.all(paths.map(async (path) => [path, await readText(files, join(chart.folder, path))]));
}

/** Renders a release as `helm install` and `helm upgrade` would. `definitions` names those that the chart holds. */
export async function renderChart(files: Files, root: Member, definitions: Set<string>): Promise<RenderedTemplate[]> {
  const sources = (await sourcesOf(files, root, root.key)).sort(inHelmOrder);
  // Values such as `extraObjects` can hold a definition that no template names.
  const inValues = mentionsDefinition(toJson(root.values));
  if (definitions.size === 0 && !inValues && !sources.some(({ text }) => mayLeadToDefinition(text))) return [];
  const isPartial = ({ name }: Source): boolean => basename(name).startsWith('_');
  const mentioned = (pattern: RegExp): boolean => sources.some(({ text }) => pattern.test(text));
  const readers = mentioned(/\bFiles\b/) ? membersOf(root).filter(({ disabledBy }) => !disabledBy) : [];
  const texts = new Map(
    await Promise.all(readers.map(async (member) => [member, await fileTexts(files, member)] as const)),
  );
  const templates = namedTemplates(sources);
  const budget = { steps: STEPS_PER_CHART };

  // Only the names of helpers that lead to a definition make the templates that mention them suspect.
  const helpers = sources.flatMap(({ parsed, text }) =>
    parsed instanceof Error || !mayLeadToDefinition(text) ? [] : [...parsed.defines.keys()],
  );
  const dots = [false, true].map((upgrade) => {
    const occasion: Occasion = { upgrade, definitions };
    const dotFor = memoiseObject((member: Member) => dotOf(member, occasion, (other) => texts.get(other) ?? []));
    return { dotFor, shared: { templates, budget, lookup: lookupOn(occasion) } };
  });
  const differs = mentioned(TELLS_UPGRADES_APART);
  return sources
    .filter((source) => !isPartial(source))
    .map((source) => {
      const { member, file, name, text } = source;
      const isNotes = name.endsWith('NOTES.txt');
      const suspect = !isNotes && (mayLeadToDefinition(text) || helpers.some((helper) => text.includes(`"${helper}"`)));
      const outcomesOn = ({ dotFor, shared }: (typeof dots)[number]): Outcome[] => {
        const Template = { Name: name, BasePath: name.replace(/(?<=\/templates)\/(?!.*\/templates\/).*/, '') };
        const outcomes = explore(source, Object.assign(dotFor(member), { Template }), shared, suspect);
        // Notes never reach the cluster, but a failure in them stops Helm.
        return isNotes ? outcomes.map((outcome) => ({ ...outcome, output: '', definitions: [] })) : outcomes;
      };
      const [install = [], upgrade = install] = dots
        .slice(0, differs && (suspect || TELLS_UPGRADES_APART.test(text)) ? 2 : 1)
        .map(outcomesOn);
      return { member, file, suspect, install, upgrade };
    });
}
