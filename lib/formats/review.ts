import { distinct } from '../base/group';
import { code, counted, listOf } from '../base/prose';
import { blindSpotsOf } from '../gitops/judge';
import type { Review, ReviewedUpgrade, Unapplied } from '../gitops/types';
import { describeDefault, titleOf } from '../migrate/summary';
import { type ResolvedChange, resolveChanges } from '../report/changes';
import { headlineText } from '../report/headline';
import type { Report } from '../report/types';
import { isLoud } from '../rules/finding';
import { mergeProcedures } from '../rules/procedures/registry';
import { passagesOf } from '../rules/procedures/script';
import type { Passage } from '../rules/procedures/types';
import { fenced, proseMarkdown } from './escape';
import { indent, oneLine, type Terminal } from './text/terminal';

/** All text is prose. */
interface Section {
  title: string;
  /** What the reviewer has to act on or know. */
  points: string[];
  steps: Passage[];
  /** The release's breaking changes and cautions, whether or not they reach this repository. */
  changes: string[];
}

/** With these, a comment on any number of pins stays under GitHub's 65,536 characters. */
const [MAX_POINTS, MAX_CHANGES, MAX_UNRESOLVED, MAX_LENGTH] = [6, 10, 50, 60_000];

const at = ({ file, line }: { file: string; line?: number }): string => code(line ? `${file}:${line}` : file);

const capped = (items: string[], limit: number): string[] =>
  items.length > limit ? [...items.slice(0, limit - 1), `… and ${items.length - limit + 1} more.`] : items;

/** The first line: "Safe to merge", or the file and line that stand in the way. */
export function leadOf({ verdict, upgrades, unresolved }: Review): string {
  const places = distinct(
    (verdict === 'breaks'
      ? upgrades.flatMap(({ breaks }) => breaks)
      : [...unresolved, ...upgrades.flatMap(blindSpotsOf)]
    ).map(at),
  );
  const more =
    places.length > 1
      ? `, as ${verdict === 'breaks' ? 'will' : 'with'} ${counted(places.length - 1, 'other line')}`
      : '';
  if (verdict === 'breaks') return `${places[0]} will break${more}.`;
  if (verdict === 'unknown') return `${places[0]} could not be reviewed${more}. Nothing else is known to break.`;
  if (upgrades.length === 0) return 'Safe to merge: no pinned version moves.';
  const idle = upgrades.filter(({ unapplied }) => unapplied.length > 0).map(({ tool }) => tool);
  if (idle.length > 0)
    return `Safe to merge for your manifests, but ${listOf(distinct(idle))} will not apply the new CRDs.`;
  const isQuiet = upgrades.every(({ report }) => report.findings.length === 0);
  return isQuiet ? 'Safe to merge: no CRD changes.' : 'Safe to merge: no CRD change breaks this repository.';
}

function unappliedPoint({ reason, crds, advice }: Unapplied, tool: string): string {
  const names = listOf(crds.map(code), 3);
  if (reason === 'switched-off')
    return `Your values leave ${names} out of the release. Upgrade where you install that.`;
  return `${tool} will not apply the changes to ${names}, in the chart's \`crds/\`. ${advice ?? 'Apply that folder before the upgrade.'}`;
}

function tallyOf({ results, breaks, report }: ReviewedUpgrade): string {
  const hit = results.filter(({ file, line, issues }) =>
    breaks.some((one) => one.file === file && (one.line === line || issues.some((issue) => issue.line === one.line))),
  );
  const already = results.filter(
    (result) => !hit.includes(result) && /^(?:rejected|pruned)$/.test(result.before ?? ''),
  );
  const own = results.length
    ? `${counted(results.length, 'manifest')} of this repository checked, ${hit.length || 'none'} hit`
    : 'This repository has no manifests of its kinds';
  return `${headlineText(report.headline)}. ${own}${already.length ? `; ${already.length} did not fit the old CRDs either` : ''}.`;
}

function changeLine({ severity, message, findings }: ResolvedChange, { definitions }: Report): string {
  const kinds = definitions
    .filter(({ name }) => findings.some(({ crd }) => crd === name))
    .map(({ kind }) => code(kind));
  return `${severity === 'breaking' ? 'Breaking' : 'Caution'}, in ${listOf(distinct(kinds), 3)}: ${message}`;
}

function sectionOf(upgrade: ReviewedUpgrade): Section {
  const { name, report, tool, results, breaks, unapplied, notes } = upgrade;
  const blocking = new Set(breaks.map(({ finding }) => finding));
  const groups = new Set(report.findings.filter(({ id }) => blocking.has(id)).map(({ group }) => group));
  const procedures = mergeProcedures([
    ...report.findings.filter(({ group }) => groups.has(group)).flatMap((finding) => finding.procedures ?? []),
    ...(unapplied.length > 0 ? (report.skippedByHelm ?? []) : []).map(({ procedure }) => procedure),
  ]);
  const defaults = results.flatMap((result) =>
    result.defaults.map(
      (change) => `${at({ ...result, line: change.line })}: In ${code(titleOf(result))}, ${describeDefault(change)}`,
    ),
  );
  const others = resolveChanges(report).filter((change) => isLoud(change) && !groups.has(change.findings[0].group));
  const isHazard = ({ severity, findings }: ResolvedChange): boolean =>
    severity === 'caution' && findings[0].affects === 'cluster';
  const moved =
    report.from === report.to ? `${code(report.to)} with new values` : `${code(report.from)} → ${code(report.to)}`;
  return {
    title: `${code(name)} ${moved}, at ${at(upgrade)}. ${tallyOf(upgrade)}`,
    points: [
      ...capped(
        breaks.map((one) => (one.finding ? one.message : `${at(one)}: ${one.message}`)),
        MAX_POINTS,
      ),
      ...unapplied.map((group) => unappliedPoint(group, tool)),
      ...capped(
        blindSpotsOf(upgrade).map((problem) => `${at(problem)} could not be checked: ${problem.message}`),
        3,
      ),
      ...capped([...others.filter(isHazard).map(({ message }) => message), ...defaults], 3),
      ...notes,
    ],
    steps: procedures.flatMap((procedure) =>
      passagesOf(procedure).map((passage, i) =>
        i ? passage : { ...passage, text: `${procedure.title} ${passage.text}`.trim() },
      ),
    ),
    changes: capped(
      others.filter((change) => !isHazard(change)).map((change) => changeLine(change, report)),
      MAX_CHANGES,
    ),
  };
}

/** Most pins of a repository are applications, which need no more than to be named. */
const isBystander = ({ report, notes }: ReviewedUpgrade): boolean =>
  report.definitions.length + report.problems.length + notes.length === 0;

function sectionsOf({ upgrades, unresolved }: Review): Section[] {
  const plain = (title: string, points: string[] = []): Section => ({ title, points, steps: [], changes: [] });
  const told = upgrades.filter((upgrade) => !isBystander(upgrade));
  const bystanders = distinct(upgrades.filter(isBystander).map(({ name }) => code(name)));
  const reasons = unresolved.map(
    (pin) => `${at(pin)}${pin.name === pin.file ? '' : ` (${code(pin.name)})`}: ${pin.reason}`,
  );
  return [
    ...told.filter(({ breaks }) => breaks.length > 0).map(sectionOf),
    ...(reasons.length > 0 ? [plain('Not reviewed:', capped(reasons, MAX_UNRESOLVED))] : []),
    ...told.filter(({ breaks }) => breaks.length === 0).map(sectionOf),
    ...(bystanders.length > 0 ? [plain(`No CRDs come with ${listOf(bystanders, 10, 'or')}.`)] : []),
  ];
}

const bullets = (items: string[]): string => items.map((item) => `- ${proseMarkdown(item)}`).join('\n');
const paragraphs = (parts: (string | undefined)[]): string => parts.filter(Boolean).join('\n\n');
const fold = (summary: string, body: string): string =>
  body && `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;

/** One comment for a pull request. */
export function reviewMarkdown(review: Review): string {
  const sections = sectionsOf(review).map(({ title, points, steps, changes }) =>
    paragraphs([
      proseMarkdown(title),
      bullets(points),
      fold(
        'Before you merge',
        paragraphs(steps.flatMap(({ text, script }) => [proseMarkdown(text), script && fenced(script, 'sh')])),
      ),
      fold('What changes in the CRDs', bullets(changes)),
    ]),
  );
  let room = MAX_LENGTH;
  const shown = sections.filter((section) => {
    room -= section.length;
    return room > 0;
  });
  const rest = sections.length - shown.length;
  return paragraphs([
    proseMarkdown(leadOf(review)),
    ...shown,
    rest ? `… and ${rest} more, which \`crdlog review\` prints.` : '',
  ]);
}

export function reviewText(review: Review, { style, prose, wrap }: Terminal): string {
  const colour = { safe: style.green, breaks: style.red, unknown: style.yellow }[review.verdict];
  const item = (text: string): string => `  - ${indent(wrap(prose(text), 4), 4).trimStart()}`;
  const sections = sectionsOf(review).map(({ title, points, steps, changes }) =>
    paragraphs([
      [wrap(prose(title)), ...points.map(item)].join('\n'),
      // A block holds a heredoc, which ends only at the start of a line.
      ...steps.flatMap(({ text, script }) => [wrap(prose(text)), script]),
      changes.length > 0 ? [style.dim('  What changes in the CRDs:'), ...changes.map(item)].join('\n') : '',
    ]),
  );
  return paragraphs([colour(oneLine(leadOf(review))), ...sections]);
}
