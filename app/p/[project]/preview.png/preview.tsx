import type { ReactNode } from 'react';
import { shorten } from '@/lib/base/prose';
import type { Card } from '@/lib/history/describe';
import { SEVERITIES } from '@/lib/rules/finding';

const COLOURS = { breaking: '#b91c2b', caution: '#946200', safe: '#126b32', docs: '#555f6b' };
const [INK, MUTED, BRAND] = ['#1c2128', '#555f6b', '#2456d6'];

/** The renderer goes to the network for emoji and for any letter that its one bundled font lacks. */
const drawable = (text: string, limit: number): string =>
  shorten(text, limit)
    .replaceAll('→', 'to')
    .replace(/[^\x20-\x7e·…À-ÿ]/gu, '?');

export function Preview({ card: { context, headline, outcome, lines } }: { card: Card }): ReactNode {
  const tone = outcome ? COLOURS[outcome.tone === 'unchanged' ? 'safe' : outcome.tone] : BRAND;
  return (
    <div
      style={{
        display: 'flex',
        flexDirection: 'column',
        width: '100%',
        height: '100%',
        padding: '56px 72px 48px',
        background: 'white',
        color: INK,
        borderTop: `14px solid ${tone}`,
      }}
    >
      <div style={{ fontSize: 36, color: MUTED }}>{drawable(context, 60)}</div>
      <div
        style={{
          margin: '14px 0 22px',
          fontSize: headline.length > 24 ? 56 : 84,
          letterSpacing: '-0.03em',
          color: outcome ? tone : INK,
          wordBreak: 'break-all',
        }}
      >
        {drawable(headline, 70)}
      </div>
      {lines.map(({ text, severity }) => (
        <div
          key={text}
          style={{
            display: 'flex',
            marginBottom: 14,
            paddingLeft: 18,
            fontSize: 26,
            lineHeight: 1.25,
            borderLeft: `5px solid ${COLOURS[severity ?? 'docs']}`,
          }}
        >
          {drawable(text, lines.length > 1 ? 135 : 320)}
        </div>
      ))}
      <div style={{ display: 'flex', gap: 36, marginTop: 'auto', fontSize: 30 }}>
        {SEVERITIES.filter((severity) => outcome?.counts[severity]).map((severity) => (
          <div key={severity} style={{ color: COLOURS[severity] }}>{`${outcome?.counts[severity]} ${severity}`}</div>
        ))}
        <div style={{ marginLeft: 'auto', color: BRAND }}>crdlog</div>
      </div>
    </div>
  );
}
