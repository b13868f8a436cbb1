import { distinct } from '../../base/group';
import type { Json } from '../../base/json';
import { code, counted, listOf } from '../../base/prose';
import { written } from '../../rules/remedies';
import { WORST_FIRST } from '../summary';
import { managerText } from './tools';
import type { BlindSpot, Blocker, DefinitionMatch, Failure, LiveDefault, LiveIssue, Plan, Position } from './types';

/** The sentences of a plan, as prose. */

const NEXT_STEP: Record<Failure['cause'], string> = {
  forbidden: 'Ask for the right to list them.',
  webhook: 'Bring the conversion webhook back first: backups and migrations stop while it is down.',
  unreachable: 'Check your kubectl context, or plan from the history alone with `--from TAG`.',
  'not-found': '',
  other: '',
};

export function describeBlindSpot(spot: BlindSpot): string {
  if (spot.what === 'conversion')
    return `The objects of ${code(spot.crd)} are converted by a webhook that comes with ${code(spot.release)}, so they are unchecked. Plan again once it runs.`;
  const subject =
    spot.what === 'objects'
      ? `the objects of ${code(spot.crd)} as ${code(spot.version)}`
      : { definitions: "the cluster's CRDs", kubernetes: 'the Kubernetes version' }[spot.what];
  return `Could not read ${subject}: ${code(spot.error)}. ${NEXT_STEP[spot.cause]}`.trimEnd();
}

export function describeBlocker(blocker: Blocker): string {
  const subject = `${code(blocker.crd)} of ${code(blocker.release)}`;
  switch (blocker.kind) {
    case 'kubernetes':
      return `${subject} needs Kubernetes ${blocker.highest ? `${blocker.highest} or earlier` : `${blocker.lowest} or later. Upgrade the cluster first`}.`;
    case 'refused':
      return `The API server refuses ${subject}: ${code(blocker.error)}. Choose another release.`;
    case 'newer':
      return `The cluster stores objects as ${code(blocker.version)}, which is newer than any version in ${subject}. Choose a later release.`;
    case 'immutable':
      return `${subject} cannot replace the installed one in place, and deleting that would delete its objects. Follow the guide of the project that owns it.`;
  }
}

const rangeText = (tags: readonly string[]): string =>
  tags.length > 2 ? `${code(tags[0] ?? '')} to ${code(tags.at(-1) ?? '')}` : listOf(tags.map(code));

export const describeMatch = ({ name, releases, exact, storedVersions }: DefinitionMatch): string =>
  `${code(name)}: ${exact ? 'as in' : 'nearest to'} ${rangeText(releases)}, stored as ${listOf(storedVersions.map(code))}`;

const UNTOUCHED: Record<NonNullable<DefinitionMatch['untouched']>, string> = {
  leftover: 'Left over from earlier releases, and neither changed nor checked',
  ahead: 'Already newer than the target, and neither changed nor checked',
  foreign: "Probably another project's, and neither changed nor checked",
};

function positionSentences({ release, releases, mixed, definitions, operator }: Position): string[] {
  const named = (wanted: (match: DefinitionMatch) => unknown): string =>
    listOf(
      definitions.filter(wanted).map(({ name }) => code(name)),
      4,
    );
  const inexact = named(({ exact, untouched }) => !exact && !untouched);
  const also = releases.length > 1 ? ` They are the same in ${rangeText(releases)}.` : '';
  const managers = distinct(definitions.flatMap(({ manager }) => (manager ? managerText(manager) : [])));
  return [
    mixed
      ? `The cluster's CRDs are mixed: they come from several releases, of which the oldest is ${code(release)}.`
      : `The cluster's CRDs are ${inexact ? 'nearest to those' : 'those'} of ${code(release)}.${also}`,
    inexact && `No release has ${inexact} exactly as the cluster does, so the install overwrites what differs.`,
    operator?.ahead &&
      `They are older than the installed chart, whose Deployment ${code(operator.workload)} is at ${code(operator.release)}.`,
    managers.length > 0 && `They come from ${listOf(managers)}.`,
    ...Object.entries(UNTOUCHED).map(([reason, text]) => {
      const crds = named(({ untouched }) => untouched === reason);
      return crds && `${text}: ${crds}.`;
    }),
  ].filter((sentence): sentence is string => Boolean(sentence));
}

/** Where the upgrade starts. */
export function startSentences({ position, from, kubernetes }: Plan): string[] {
  const version = kubernetes ? [`Kubernetes is ${kubernetes}.`] : [];
  if (position) return [...positionSentences(position), ...version];
  if (from === null) return [];
  return [
    `No cluster was read. The plan takes it to have the CRDs of ${code(from)}, installed with kubectl, and objects in every version that a release up to there stored.`,
    ...version,
  ];
}

export function routeSentence({ from, to, stops, blockers }: Plan): string {
  if (from === null) return 'There are no steps, since it is not known where the cluster stands.';
  if (stops.length === 0) return `The CRDs are already those of ${code(to)}.`;
  if (blockers.length) return `No steps lead to ${code(to)} as things stand.`;
  const between = stops.slice(0, -1).map(code);
  return between.length
    ? `Stop at ${listOf(between, between.length)} on the way, so that every stored object stays readable. The operator itself must be upgraded at each stop.`
    : `The CRDs can go straight to ${code(to)}. Upgrade the operator itself with them.`;
}

export function objectSentences({ basis, summary, to, unseen, breakingChanges, from }: Plan): string[] {
  if (from === null) return [];
  const changes = counted(breakingChanges, 'breaking change');
  if (basis !== 'cluster')
    return [`No objects were checked. The upgrade has ${breakingChanges ? changes : 'no breaking changes'}.`];
  const total = WORST_FIRST.reduce((sum, verdict) => sum + summary[verdict], 0);
  const counts = WORST_FIRST.filter((verdict) => summary[verdict]).map((verdict) =>
    counted(summary[verdict], verdict, verdict),
  );
  return [
    `Checked ${counted(total, 'object')} against ${code(to)}${counts.length ? `: ${counts.join(', ')}` : ''}.`,
    ...(unseen.length ? ['The plan is partial, so more may be hit.'] : []),
    ...(breakingChanges ? [`The upgrade has ${changes}, so run \`crdlog check\` on your manifests too.`] : []),
  ];
}

export function wayBackSentence({ wayBackCloses: closing, from, steps }: Plan): string | undefined {
  if (steps.length === 0 || from === null) return undefined;
  if (!closing)
    return `The way back stays open: the CRDs of ${code(from)} can be installed again, until objects use what only later ones have.`;
  const reason =
    closing.kind === 'stored'
      ? `${code(closing.crd)} lists ${code(closing.version)} as stored, which ${code(from)} lacks, so the server refuses the old CRD`
      : closing.kind === 'deleted'
        ? `${code(closing.crd)} and its objects are gone but for the backup`
        : `values that ${closing.certain ? 'were not mended are' : 'the new schemas lack may be'} gone but for the backup`;
  return `The way back closes at step ${closing.step}. From there on, ${reason}.`;
}

function describeIssue({ effect, path, message, clue, hint, finding, toleratedUnder, cause }: LiveIssue): string {
  if (clue?.kind === 'retired')
    return `${hint} Its CRD stays in the cluster, but the operator may no longer act on it.`;
  const said = effect === 'pruned' ? `${code(path)} will be dropped.` : `${code(message)}.`;
  const outlook = toleratedUnder
    ? `The server tolerates this until an update changes ${code(toleratedUnder)}, but not in a new object.`
    : effect === 'rejected' && 'Updates are refused until that is mended.';
  return [said, outlook, hint ?? finding?.message, cause === 'existing' && 'It is already so today.']
    .filter(Boolean)
    .join(' ');
}

/** The dropped values of which nothing more is known share one sentence. */
export function describeIssues(issues: readonly LiveIssue[]): string[] {
  const plain = issues.filter(
    ({ effect, clue }) => effect === 'pruned' && (!clue || (clue.kind === 'removed' && !clue.nearest)),
  );
  if (plain.length < 2) return issues.map(describeIssue);
  const paths = plain.map(({ path }) => code(path));
  return [
    ...issues.filter((issue) => !plain.includes(issue)).map(describeIssue),
    `${listOf(paths, 30)} will be dropped.`,
  ];
}

export function describeLiveDefault({ path, from, to, kept }: LiveDefault): string {
  const shown = (value: Json | undefined): string => (value === undefined ? 'no value' : written(value));
  return kept
    ? `${code(path)} keeps the old default, ${shown(from)}. If its manifest leaves it out, it gets ${shown(to)} once it is replaced or created again.`
    : `${code(path)} is not set, and gets ${shown(to)}.`;
}
