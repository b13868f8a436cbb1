import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { FieldView } from '@/lib/formats/page/field-view';
import { isPressing } from '@/lib/formats/page/marks';
import type { Side } from '@/lib/formats/page/parts';
import type { Listed } from '@/lib/formats/page/selection';
import { isLoud, type Severity } from '@/lib/rules/finding';
import { Constraints, FieldCell, indentOf, Parts } from '../../tree/field-cell';
import { RowLink } from '../../tree/row-link';
import { Disclosure } from '../../ui/disclosure';
import { SeverityCounts, SeverityMark } from '../../ui/severity';
import { FindingCard } from '../findings/finding-card';
import { useShareLink } from '../use-report';
import { sidesClass, useScene } from './context';
import { Arrivals, Departure } from './move-links';

const FATES = {
  added: { sign: '+', look: 'bg-safe-soft', text: 'text-safe' },
  removed: { sign: '−', look: 'bg-breaking-soft', text: 'text-breaking' },
  moved: { sign: '→', look: 'bg-moved-soft', text: 'text-moved' },
};

/** Fainter than the tint of a removed field, which a changed one must not be taken for. */
const WASHES: Partial<Record<Severity, string>> = { breaking: 'bg-breaking-soft/45', caution: 'bg-caution-soft/60' };

const MOST_CARDS = 2;

interface CellProps {
  view: FieldView;
  worst?: Severity;
  selected: boolean;
  /** The reader is looking at the wording, so the description is not cut. */
  reading: boolean;
  /** Undefined shows both sides in one cell. */
  side?: Side;
}

/** The side that lacks the field says where it went, or where it came from. */
function EmptyCell({ view, side }: CellProps): ReactNode {
  const moved = side === 'next' ? view.departure : view.arrivals;
  if (!moved) return <div className="hatched cursor-pointer" />;
  return (
    <div className={clsx('cursor-pointer py-1 pl-3 text-xs leading-5', side === 'old' ? 'pr-3 text-right' : 'pr-14')}>
      {side === 'next' ? <Departure move={view.departure} /> : <Arrivals moves={view.arrivals} />}
    </div>
  );
}

function SideCell(props: CellProps): ReactNode {
  const { view, worst, selected, reading, side } = props;
  const { columns } = useScene();
  const { fate, only, description } = view;
  if (side && only && side !== only) return <EmptyCell {...props} />;
  const saysMoves = !side || !only;
  const edited = description.some((part) => part.only);
  return (
    <FieldCell
      line={view}
      side={side}
      name={view.name || columns[side ?? 'next'].kind}
      sign={fate && view.depth > 0 && <span className={FATES[fate].text}>{FATES[fate].sign}</span>}
      className={fate ? FATES[fate].look : worst && WASHES[worst]}
      digest={view.digest}
      end={side !== 'old' && <span className="w-11" />}
    >
      {description.length > 0 && (
        <p className={reading ? undefined : (selected || edited) && view.depth ? 'line-clamp-2' : 'line-clamp-1'}>
          <Parts parts={description} side={side} />
        </p>
      )}
      <Constraints constraints={view.constraints} side={side} />
      {saysMoves && side !== 'next' && <Departure move={view.departure} />}
      {saysMoves && side !== 'old' && <Arrivals moves={view.arrivals} />}
    </FieldCell>
  );
}

/** The counts under a closed field, or the worst finding on the field itself, and the button that copies its link. */
function RowEnd({ view, worst, active }: { view: FieldView; worst?: Severity; active: boolean }): ReactNode {
  const share = useShareLink();
  const { placeAt } = useScene();
  return (
    <span className="absolute top-0 right-1.5 flex h-7 items-center gap-1">
      {view.inside ? (
        <SeverityCounts summary={view.inside} limit={2} />
      ) : (
        worst && <SeverityMark severity={worst} className="size-3.5" />
      )}
      {share && <RowLink path={view.key} link={() => share(placeAt(view.key))} active={active} />}
    </span>
  );
}

/** One field on both sides, and under it its findings, like review comments under a line. */
export function DiffRow({ view, active = false }: { view: FieldView; active?: boolean }): ReactNode {
  const { layout, listed, selection } = useScene();
  const selected = view.key === selection.row && !selection.closed;
  const own = view.findings.flatMap((id) => listed.get(id) ?? []);
  const worst = own[0]?.finding.severity;
  // Until a row is selected it tells only what is pressing, and not a removal that its fate or its move has told.
  const isTold = ({ finding }: Listed): boolean => selected || (isPressing(finding) && !(view.only && view.depth));
  const open = selected ? (own.find(({ finding }) => finding.id === selection.open?.finding.id) ?? own[0]) : undefined;
  const told = own.filter(isTold);
  // The root gathers all that concerns the whole definition, which would push the fields off the screen.
  const cards = told.length > MOST_CARDS ? told.filter((card) => card === (open ?? told[0])) : told;
  const more = told.filter((card) => !cards.includes(card));
  const cell = { view, worst, selected, reading: selected && !(open && isLoud(open.finding)) };
  return (
    <>
      <div className={clsx('hover:bg-subtle', sidesClass(layout))}>
        {layout === 'split' && <SideCell {...cell} side="old" />}
        <div
          className={clsx(
            'border-line-soft',
            layout === 'split' && 'shadow-[inset_1px_0_var(--color-line),inset_-1px_0_var(--color-line)]',
          )}
        />
        <SideCell {...cell} side={layout === 'split' ? 'next' : undefined} />
      </div>
      <RowEnd view={view} worst={worst} active={active} />
      {cards.length > 0 && (
        <div
          style={indentOf(view.depth)}
          className="space-y-1.5 border-line-soft border-t py-2 pr-3 max-md:pl-[calc(var(--gutter)+0.5rem)]!"
        >
          {cards.map((card) => (
            <FindingCard key={card.finding.id} listed={card} open={card === open} />
          ))}
          {more.length > 0 && (
            <div data-details className="text-[0.8125rem] leading-5 md:ml-6">
              <Disclosure
                title={`${more.length} more`}
                about={view.depth ? 'about this field' : 'about the whole definition'}
              >
                {more.map((card) => (
                  <FindingCard key={card.finding.id} listed={card} open={false} />
                ))}
              </Disclosure>
            </div>
          )}
        </div>
      )}
    </>
  );
}
