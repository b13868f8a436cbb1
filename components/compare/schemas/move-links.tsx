import type { ReactNode } from 'react';
import { choosing } from '@/lib/formats/page/selection';
import type { Successor } from '@/lib/rules/finding';
import { describeConversion } from '@/lib/rules/successors';
import { Prose } from '../../ui/prose';
import { useComparison } from '../context';
import { PlaceLink } from '../place-link';
import { useScene } from './context';

const LINK = 'font-mono underline decoration-current/35 underline-offset-2 hover:decoration-current';

export function Departure({ move }: { move: Successor | undefined }): ReactNode {
  const { placeAt, selection } = useScene();
  const { query, overview } = useComparison();
  if (!move) return null;
  const { to, crd, certain, conversion } = move;
  const kind = crd && (overview.definitions.find(({ name }) => name === crd)?.kind ?? crd);
  const elsewhere = crd && { ...choosing(crd), version: query.against ?? selection.into, path: to };
  return (
    <p className="text-moved wrap-anywhere">
      {certain ? 'moved to' : 'may have moved to'}{' '}
      <PlaceLink to={elsewhere || placeAt(to)} tabIndex={-1} className={LINK}>
        {to}
      </PlaceLink>
      {kind && ` of ${kind}`}
      {conversion && <Prose text={`, ${describeConversion(conversion)}`} />}
    </p>
  );
}

export function Arrivals({ moves = [] }: { moves: Successor[] | undefined }): ReactNode {
  const { placeAt } = useScene();
  return moves.map(({ from, certain }) => (
    <p key={from} className="text-moved wrap-anywhere">
      {certain ? 'moved here from' : 'may have moved here from'}{' '}
      <PlaceLink to={placeAt(from)} tabIndex={-1} className={LINK}>
        {from}
      </PlaceLink>
    </p>
  ));
}
