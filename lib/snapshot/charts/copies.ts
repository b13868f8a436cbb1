import { join } from 'pathe';
import type { ChartCopy, ChartLine, Omission } from '../../crd/chart';
import type { Files } from '../files';
import { definitionsIn, type Rendered } from './documents';
import { type Dependency, inFolder, readText } from './load';
import { mayLeadToDefinition, type Outcome, type RenderedTemplate } from './render';
import { hasUnknownSwitch, isEnabled, type Member, membersOf } from './values';

/** A definition that a file of the chart spells out, found without rendering. */
export interface Written {
  name: string;
  file: string;
}

export type Standing = Omit<ChartCopy, 'chart' | 'folder'>;

const find = ({ definitions }: Outcome, name: string): Rendered | undefined =>
  definitions.findLast((definition) => definition.name === name);

/** A way that ends in an error is one that nobody's install took. */
const possible = (outcomes: Outcome[]): Outcome[] => outcomes.filter(({ failure }) => !failure);

/** The condition that first makes an answer differ, where the ways in which a template can go disagree. */
function doubtAbout(outcomes: Outcome[], answer: (outcome: Outcome) => unknown): ChartLine | undefined {
  const [first] = outcomes;
  const other = first && outcomes.find((outcome) => answer(outcome) !== answer(first));
  return other && (other.unread ?? other.denied.at(-1) ?? first.unread);
}

function renderedStanding({ file, install, upgrade }: RenderedTemplate, name: string): Standing {
  const isOwned = (outcome: Outcome): boolean => find(outcome, name)?.hook === false;
  const [installs, upgrades] = [possible(install), possible(upgrade)];
  const owning = installs.filter(isOwned);
  const isKept = (outcome: Outcome): boolean | undefined => find(outcome, name)?.kept;
  const blind = owning.find((outcome) => isKept(outcome) === undefined);
  const renderDoubt = doubtAbout(installs, isOwned) ?? doubtAbout(upgrades, isOwned);
  const keepDoubt =
    doubtAbout(owning, isKept) ?? (blind && (blind.unknownAnnotations ?? { file, line: 1, action: '' }));
  const inTemplates = owning.length > 0;
  return {
    name,
    file,
    inTemplates,
    keepPolicy: owning.some((outcome) => isKept(outcome) !== false),
    ...(upgrades.some(isOwned) !== inTemplates && { onUpgrade: !inTemplates }),
    ...(!inTemplates && installs.some((outcome) => find(outcome, name)) && { unowned: 'hook' }),
    ...(renderDoubt && { renderDoubt }),
    ...(keepDoubt && { keepDoubt }),
  };
}

/** Why a template that spells out a definition, or one that might read its file, did not render it. */
function omissionIn(templates: RenderedTemplate[], name: string): Omission | undefined {
  const failure = templates.find(({ install }) => possible(install).length === 0)?.install[0]?.failure;
  if (failure) return { reason: 'failure', at: failure };
  const skipped = templates.flatMap(({ install }) => install[0]?.skipped ?? []);
  const blocks = skipped.filter(({ text }) => mayLeadToDefinition(text));
  const at = (blocks.find(({ text }) => text.includes(name)) ?? blocks[0])?.line;
  return at && { reason: 'condition', at };
}

async function writtenStanding(
  files: Files,
  { name, file }: Written,
  members: Member[],
  templates: RenderedTemplate[],
): Promise<Standing> {
  const standing = { name, file, inTemplates: false, keepPolicy: false };
  const ignored = members.map(({ chart }) => chart.ignored.get(file)).find(Boolean);
  if (ignored) return { ...standing, omitted: { reason: 'ignored', at: ignored } };
  const holders = members.filter(({ chart }) => chart.paths.includes(inFolder(chart.folder, file) ?? ''));
  const holder = holders.find(({ disabledBy }) => !disabledBy) ?? holders[0];
  if (holder?.disabledBy) return { ...standing, omitted: { reason: 'subchart', at: holder.disabledBy } };
  if (holder && file.startsWith(join(holder.chart.folder, 'crds/'))) {
    const text = await readText(files, file);
    const claims =
      text.includes('meta.helm.sh/') && definitionsIn(text).definitions.some((found) => found.claimsRelease);
    return {
      ...standing,
      unowned: 'crds',
      ...(holder.trail.length > 0 && { subcharts: holder.trail }),
      ...(claims && { claimsRelease: true }),
    };
  }
  const own = templates.filter((template) => template.file === file);
  const omitted = omissionIn(
    own.length ? own : templates.filter(({ member, suspect }) => suspect && member === holder),
    name,
  );
  return { ...standing, ...(omitted && { omitted }) };
}

/** What Helm does with each copy that a release renders or holds. */
export async function standingsOf(
  files: Files,
  root: Member,
  templates: RenderedTemplate[],
  written: Written[],
): Promise<Standing[]> {
  const rendered = templates.flatMap((template) => {
    const outcomes = possible([...template.install, ...template.upgrade]);
    const names = new Set(outcomes.flatMap(({ definitions }) => definitions.map(({ name }) => name)));
    return [...names].map((name) => renderedStanding(template, name));
  });
  const members = membersOf(root);
  const rest = await Promise.all(written.map((copy) => writtenStanding(files, copy, members, templates)));
  const names = new Set(rendered.map(({ name }) => name));
  const switchDoubt = (file: string): ChartLine | undefined =>
    members.flatMap(({ members: children, values }) =>
      children.flatMap(({ chart, dependency }) =>
        dependency && hasUnknownSwitch(dependency, values) && inFolder(chart.folder, file) ? [dependency.at] : [],
      ),
    )[0];
  return [
    ...rendered.map((standing) => {
      const renderDoubt = standing.renderDoubt ?? switchDoubt(standing.file);
      return { ...standing, ...(renderDoubt && { renderDoubt }) };
    }),
    ...rest.filter(({ name, unowned }) => unowned || !names.has(name)),
  ];
}

/** The dependencies that are switched on, and that the source does not hold. */
const absentDependencies = (root: Member): Dependency[] =>
  membersOf(root)
    .filter(({ disabledBy }) => !disabledBy)
    .flatMap(({ chart, values }) =>
      chart.dependencies.filter(
        (dependency) =>
          isEnabled(dependency, values, root.values) && !chart.subcharts.some(({ name }) => name === dependency.name),
      ),
    );

/** The lines of a chart that may render any definition. */
export function unreadLines(root: Member, templates: RenderedTemplate[]): ChartLine[] {
  const inTemplates = templates.flatMap(({ install, upgrade, suspect }) => {
    const unread = [...install, ...upgrade].find((outcome) => outcome.unread && (suspect || outcome.output))?.unread;
    return unread ?? [];
  });
  return [...inTemplates, ...absentDependencies(root).map(({ at }) => at)];
}

/** Where Helm stops whatever the cluster is like. A value that seems missing may be an absent dependency's default. */
export function certainFailure(root: Member, templates: RenderedTemplate[]): ChartLine | undefined {
  if (absentDependencies(root).length > 0) return undefined;
  const stopOf = ({ failure, unmet }: Outcome): ChartLine | undefined => unmet ?? failure;
  const first = templates.find(({ upgrade }) => upgrade.every(stopOf))?.upgrade[0];
  return first && stopOf(first);
}
