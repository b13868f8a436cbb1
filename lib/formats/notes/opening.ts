import { distinct } from '../../base/group';
import { code, listOf } from '../../base/prose';
import type { ResolvedChange } from '../../report/changes';
import { headlineText, versionName } from '../../report/headline';
import type { Report } from '../../report/types';
import { IMPACTS } from '../../rules/harm';
import { escapeMarkdown, proseMarkdown } from '../escape';
import { isDivergence, moversText, type Scope, type VersionMove } from './scopes';
import { actingFindings, canMoveFirst, losesFields } from './steps';
import { incompleteSentence, kubernetesSentence, surpriseSentence } from './summary';
import { kindsText, sentences, type Writing } from './writing';

/** How the breaking changes divide by impact, and which kinds the worst of them are in. */
function breakingSentence(breaking: readonly ResolvedChange[], writing: Writing): string | false {
  const [first] = breaking;
  if (!first) return false;
  const inStatus = breaking.filter(({ findings: [{ affects }] }) => affects === 'status');
  if (inStatus.length === breaking.length)
    return `Only the controllers and readers of ${code('status')} are hit, not manifests.`;
  const parts = IMPACTS.flatMap((impact) => {
    const own = breaking.filter((change) => change.impact === impact);
    const kinds =
      impact === first.impact &&
      writing.hasKinds &&
      kindsText(
        own.flatMap(({ findings }) => findings),
        writing,
        5,
      );
    const amount = own.length < breaking.length ? own.length : own.length > 1 ? 'All' : 'It';
    const lead =
      impact === first.impact
        ? `${amount} ${own.length > 1 ? 'are' : 'is'} of ${impact} impact`
        : `${amount} of ${impact}`;
    return own.length ? `${lead}${kinds ? ` (in ${kinds})` : ''}` : [];
  });
  return `${listOf(parts)}.`;
}

function moveSentence(move: VersionMove, report: Report, upgrade: Scope, writing: Writing): string {
  const movers = moversText(move, report, writing);
  const [from, to] = [
    `${movers ? `For ${movers}, ` : ''}${listOf(move.from.map(code), 5)} ${move.from.length > 1 ? 'are' : 'is'}`,
    code(move.to),
  ];
  if (move.forced)
    return `${from} no longer served, so manifests must move to ${to}${canMoveFirst(move, report) ? ' before you upgrade' : ''}.`;
  const versions = new Map(report.definitions.map(({ name, next }) => [name, next?.versions]));
  const isDeprecated = move.migrations.every((migration) =>
    versions.get(migration.crd)?.some(({ name, deprecated }) => deprecated && name === versionName(migration.from)),
  );
  const condition = losesFields(move, upgrade)
    ? `, but without a conversion webhook they lose the fields that ${to} lacks`
    : '';
  return `${from} ${isDeprecated ? 'deprecated but ' : ''}still served, so manifests can move to ${to} after the upgrade, one by one${condition}.`;
}

/** Whether the reader has to act before upgrading. */
function urgencySentence(report: Report, upgrade: Scope): string | false {
  const { changes } = upgrade;
  const stops = distinct(
    actingFindings(upgrade).flatMap(({ procedures = [] }) => procedures.flatMap(({ stop }) => stop ?? [])),
  );
  if (stops.length > 0) return `You cannot upgrade in one go: stop at ${listOf(stops.map(escapeMarkdown))} on the way.`;
  if (changes.some((change) => change.harm === 'upgrade-blocked' || isDivergence(change)))
    return 'Do not upgrade before you have taken the steps below.';
  const defaults = changes.filter(({ harm }) => harm === 'default-changed');
  if (report.headline.counts.breaking > 0) return false;
  if (defaults.length > 0) return 'A default changes with the upgrade, so see below whether you rely on it.';
  const isQuiet = report.headline.tone === 'safe' && !report.migrations.some(({ forced }) => forced);
  return isQuiet && 'Your manifests work as they are.';
}

/** Whether and when the reader has to act. */
export function openingOf(report: Report, [upgrade, ...others]: [Scope, ...Scope[]], writing: Writing): string {
  const unchanged = report.headline.tone === 'unchanged' && !report.apiVersions;
  const breaking = upgrade.changes.filter(({ severity }) => severity === 'breaking');
  const surroundings = report.apiVersions
    ? []
    : [proseMarkdown(surpriseSentence(report) ?? ''), kubernetesSentence(report)];
  return sentences(
    `**${unchanged ? 'The definitions are unchanged' : escapeMarkdown(headlineText(report.headline))}.**`,
    breakingSentence(breaking, writing),
    !report.apiVersions && urgencySentence(report, upgrade),
    ...others.slice(0, writing.told).map(({ move }) => move && moveSentence(move, report, upgrade, writing)),
    ...surroundings,
    incompleteSentence(report),
  );
}
