import { Feed } from 'feed';
import { proseParts } from '../base/prose';
import { links, placeOf } from '../history/links';
import type { FindingBrief, History, Release } from '../history/types';
import { changesOf } from '../report/changes';
import { headlineText } from '../report/headline';

const ENTRIES = 50;
const CHANGES_PER_ENTRY = 30;

/** XML allows no control characters, not even as references. */
const printable = (text: string): string => text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ');

const escapeHtml = (text: string): string =>
  printable(text).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

const proseHtml = (prose: string): string =>
  proseParts(prose)
    .map(({ text, code }) => (code ? `<code>${escapeHtml(text)}</code>` : escapeHtml(text)))
    .join('');

function entryHtml(release: Release, findings: FindingBrief[], linkTo: (change: FindingBrief) => string): string {
  if (release.gap) return `<p>A gap in the record. ${proseHtml(release.gap)}</p>`;
  if (!release.baseline) return '<p>The first release.</p>';
  const byId = new Map(findings.map((finding) => [finding.id, finding]));
  const breaking = changesOf(
    findings.flatMap((finding) => (finding.severity === 'breaking' ? { group: finding.id, ...finding } : [])),
  ).flatMap(({ findings: [first = ''] }) => byId.get(first) ?? []);
  const items = breaking.slice(0, CHANGES_PER_ENTRY).map((change) => {
    const place = escapeHtml([change.crd, change.version].filter(Boolean).join(' '));
    return `<li><a href="${escapeHtml(linkTo(change))}">${place}</a>: ${proseHtml(change.message)}</li>`;
  });
  if (breaking.length > items.length) items.push(`<li>and ${breaking.length - items.length} more</li>`);
  const counts = Object.entries(release.headline.counts).map(([severity, count]) => `${count} ${severity}`);
  return `<p>Since ${escapeHtml(release.baseline)}: ${counts.join(', ')}.</p>${items.length ? `<ul>${items.join('')}</ul>` : ''}`;
}

export interface FeedAddresses {
  /** The feed's own URL. */
  self: string;
  /** The URL of a page, from its path. */
  page(href: string): string;
}

/** An Atom feed of the newest releases, each with its breaking changes. */
export async function renderFeed(history: History, { self, page }: FeedAddresses): Promise<string> {
  const { name } = history.project;
  const newest = history.releases
    .filter(({ deleted }) => !deleted)
    .reverse()
    .sort((a, b) => Date.parse(b.date) - Date.parse(a.date))
    .slice(0, ENTRIES);
  const link = page(links.timeline(name));
  const updated = new Date(newest[0]?.date ?? 0);
  const feed = new Feed({
    id: link,
    link,
    updated,
    title: `${name}: CRD changes`,
    generator: 'crdlog',
    author: { name },
    feedLinks: { atom: self },
  });
  for (const release of newest) {
    const { tag, baseline, headline } = release;
    const changes = headline.counts.breaking ? await history.changes(tag) : [];
    feed.addItem({
      id: page(links.release(name, tag)),
      link: page(baseline ? links.compare(name, baseline, tag) : links.release(name, tag)),
      date: new Date(release.date),
      // The library marks titles as HTML.
      title: escapeHtml(baseline && !release.gap ? `${name} ${tag}: ${headlineText(headline)}` : `${name} ${tag}`),
      content: entryHtml(release, changes, (change) =>
        page(links.compare(name, baseline ?? tag, tag, placeOf(change))),
      ),
    });
  }
  return feed.atom1();
}
