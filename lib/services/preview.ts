import { ImageResponse } from 'next/og.js';
import type { CSSProperties, ReactElement } from 'react';
import { shorten } from '../base/prose';
import { type Card, PREVIEW_SIZE } from '../history/describe';
import { SEVERITIES } from '../rules/finding';

const COLOURS = { breaking: '#b91c2b', caution: '#946200', safe: '#126b32', docs: '#555f6b' };
const [INK, MUTED, BRAND] = ['#1c2128', '#555f6b', '#2456d6'];

/** The renderer goes to the network for emoji and for any letter that its one bundled font lacks. */
const drawable = (text: string, limit: number): string =>
  shorten(text, limit)
    .replaceAll('→', 'to')
    .replace(/[^\x20-\x7e·…À-ÿ]/gu, '?');

/** The renderer takes plain objects, so the processes that draw need no React. */
const box = (style: CSSProperties, children: string | ReactElement[]): ReactElement => ({
  type: 'div',
  key: null,
  props: { style, children },
});

function layoutOf({ context, headline, outcome, lines }: Card): ReactElement {
  const tone = outcome ? COLOURS[outcome.tone === 'unchanged' ? 'safe' : outcome.tone] : BRAND;
  const title = box(
    {
      margin: '14px 0 22px',
      fontSize: headline.length > 24 ? 56 : 84,
      letterSpacing: '-0.03em',
      color: outcome ? tone : INK,
      wordBreak: 'break-all',
    },
    drawable(headline, 70),
  );
  const details = lines.map(({ text, severity }) =>
    box(
      {
        display: 'flex',
        marginBottom: 14,
        paddingLeft: 18,
        fontSize: 26,
        lineHeight: 1.25,
        borderLeft: `5px solid ${COLOURS[severity ?? 'docs']}`,
      },
      drawable(text, lines.length > 1 ? 135 : 320),
    ),
  );
  const counts = SEVERITIES.filter((severity) => outcome?.counts[severity]).map((severity) =>
    box({ color: COLOURS[severity] }, `${outcome?.counts[severity]} ${severity}`),
  );
  const footer = box({ display: 'flex', gap: 36, marginTop: 'auto', fontSize: 30 }, [
    ...counts,
    box({ marginLeft: 'auto', color: BRAND }, 'crdlog'),
  ]);
  return box(
    {
      display: 'flex',
      flexDirection: 'column',
      width: '100%',
      height: '100%',
      padding: '56px 72px 48px',
      background: 'white',
      color: INK,
      borderTop: `14px solid ${tone}`,
    },
    [box({ fontSize: 36, color: MUTED }, drawable(context, 60)), title, ...details, footer],
  );
}

/** A link preview's picture, as a PNG. */
export const drawPreview = async (card: Card): Promise<Uint8Array<ArrayBuffer>> =>
  new Uint8Array(await new ImageResponse(layoutOf(card), PREVIEW_SIZE).arrayBuffer());
