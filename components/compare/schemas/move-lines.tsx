import clsx from 'clsx';
import { type ReactNode, useMemo } from 'react';
import type { Marks } from '@/lib/formats/page/marks';
import type { Row } from '@/lib/formats/page/rows';
import type { RowPositions } from '../../tree/virtual-tree';
import { useScene } from './context';

/** The drawing is this many units wide, however wide the gutter is. */
const WIDTH = 40;
const LANES = [20, 14, 26, 8];
const ROW_MIDDLE = 14;
const BEND = 5;

interface Line {
  from: string;
  to: string;
  certain: boolean;
  /** The indexes of its rows. */
  start: number;
  end: number;
  lane: number;
}

/** The moves whose two rows are in the tree. Those that overlap get different lanes, as far as the lanes go. */
function linesOf(rows: readonly Row[], { arrivals }: Marks): Line[] {
  const indexes = new Map(rows.map(({ key }, index) => [key, index]));
  const lines = [...arrivals.values()].flat().flatMap(({ from, to, certain }) => {
    const [start, end] = [indexes.get(from), indexes.get(to)];
    return start === undefined || end === undefined ? [] : { from, to, certain, start, end };
  });
  const takenUntil = LANES.map(() => -1);
  return lines
    .sort((a, b) => Math.min(a.start, a.end) - Math.min(b.start, b.end))
    .map((line) => {
      const free = takenUntil.findIndex((last) => last < Math.min(line.start, line.end));
      const lane = free < 0 ? takenUntil.indexOf(Math.min(...takenUntil)) : free;
      takenUntil[lane] = Math.max(line.start, line.end, takenUntil[lane] ?? 0);
      return { ...line, lane };
    });
}

/** Out of the old row at `edge`, along the lane, and into the new row on the right with an arrowhead. */
function pathOf(edge: number, lane: number, start: number, end: number): string {
  const down = Math.sign(end - start) * BEND;
  const out = `M${edge} ${start}H${lane + Math.sign(edge - lane) * BEND}Q${lane} ${start} ${lane} ${start + down}`;
  return `${out}V${end - down}Q${lane} ${end} ${lane + BEND} ${end}H${WIDTH - 1}m-5 -4l5 4l-5 4`;
}

interface MoveLinesProps extends RowPositions {
  rows: readonly Row[];
  marks: Marks;
}

/** Draws each move that has an end in sight, from its old row to its new one. The selected one stands out. */
export function MoveLines({ rows, marks, topOf, inSight }: MoveLinesProps): ReactNode {
  const { layout, selection } = useScene();
  const lines = useMemo(() => linesOf(rows, marks), [rows, marks]);
  const isSelected = ({ from, to }: Line): boolean => selection.row === from || selection.row === to;
  const shown = lines.filter((line) => isSelected(line) || inSight(line.start) || inSight(line.end));
  return (
    <svg
      aria-hidden
      viewBox={`0 0 ${WIDTH} 1`}
      preserveAspectRatio="none"
      className={clsx(
        'pointer-events-none absolute top-0 z-1 h-px w-(--gutter) overflow-visible fill-none stroke-moved',
        layout === 'split' && 'left-1/2 -translate-x-1/2',
      )}
    >
      {shown.map((line) => (
        <path
          key={line.from}
          data-move={`${line.from} → ${line.to}`}
          d={pathOf(
            layout === 'split' ? 0 : WIDTH,
            LANES[line.lane] ?? 0,
            topOf(line.start) + ROW_MIDDLE,
            topOf(line.end) + ROW_MIDDLE,
          )}
          vectorEffect="non-scaling-stroke"
          strokeLinecap="round"
          strokeLinejoin="round"
          strokeWidth={isSelected(line) ? 2 : 1.25}
          strokeOpacity={isSelected(line) ? 1 : 0.45}
          strokeDasharray={line.certain ? undefined : '3 4'}
        />
      ))}
    </svg>
  );
}
