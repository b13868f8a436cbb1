import clsx from 'clsx';
import { CornerDownRight } from 'lucide-react';
import { memo, type ReactNode, useMemo } from 'react';
import { fieldName, parsePath } from '@/lib/crd/path';
import { typeLabel } from '@/lib/crd/schema';
import type { Layout, PageSelection } from '@/lib/history/links';
import type { Severity } from '@/lib/rules/finding';
import { useSite } from '../site/context';
import { Link } from '../site/link';
import { ConstraintDigest, Constraints, FieldCell, nameOf, Parts } from '../tree/field-cell';
import { type Marks, ROOT, totalOf } from '../tree/marks';
import { aroundEdits, constraintsOf, descriptionParts, type Side } from '../tree/parts';
import { RowLink } from '../tree/row-link';
import type { FieldRow } from '../tree/rows';
import { SeverityCounts, SeverityMark } from '../ui/severity';
import { useComparison } from './context';
import type { Columns } from './diff-tree';
import { RowFindings } from './row-findings';

interface DiffRowProps {
  row: FieldRow;
  marks: Marks;
  place: PageSelection;
  columns: Columns;
  layout: Layout;
  selected: boolean;
  active: boolean;
}

const FATES = {
  added: { sign: '+', look: 'bg-safe-soft', text: 'text-safe' },
  removed: { sign: '−', look: 'bg-breaking-soft', text: 'text-breaking' },
  moved: { sign: '→', look: 'bg-moved-soft', text: 'text-moved' },
};

/** Fainter than the tint of a removed field, which a changed one must not be taken for. */
const WASHES: Partial<Record<Severity, string>> = { breaking: 'bg-breaking-soft/45', caution: 'bg-caution-soft/60' };

function fateOf({ node, movedTo }: FieldRow, marks: Marks): keyof typeof FATES | undefined {
  if (movedTo || (!node.old && marks.arrivals.has(node.id))) return 'moved';
  return node.state === 'added' || node.state === 'removed' ? node.state : undefined;
}

export function describeRow(row: FieldRow, marks: Marks): string {
  const { node } = row;
  const state = fateOf(row, marks) ?? (node.same ? 'unchanged' : node.state === 'same' ? 'has changes' : 'changed');
  const facts = [node.id || 'root', typeLabel(node.next ?? node.old), node.isRequired ? 'required' : [], state];
  const findings = (marks.at.get(node.id) ?? []).map(
    ({ severity, message }) => `${severity}: ${message.replaceAll('`', '')}`,
  );
  return [facts.flat().join(', '), ...findings].join('. ');
}

function MoveLink({ label, path, place }: { label: string; path: string; place: PageSelection }): ReactNode {
  const { hrefWith } = useComparison();
  return (
    <p className="flex gap-1 text-moved">
      <CornerDownRight className="mt-0.5 size-3.5" />
      <span>
        {label}{' '}
        <Link
          href={hrefWith({ ...place, path, q: undefined })}
          tabIndex={-1}
          className="font-mono underline underline-offset-2"
        >
          {path}
        </Link>
      </span>
    </p>
  );
}

/** Both ends of a move point at each other. */
function MoveLinks({ row, marks, place }: Pick<DiffRowProps, 'row' | 'marks' | 'place'>): ReactNode {
  const leaving = row.key ? marks.at.get(row.key)?.find((finding) => finding.movedTo) : undefined;
  const confidence =
    leaving?.move && !leaving.move.configured ? ` (${Math.round(leaving.move.confidence * 100)}% sure)` : '';
  return (
    <>
      {leaving?.movedTo && <MoveLink label={`moved${confidence} to`} path={leaving.movedTo} place={place} />}
      {marks.arrivals
        .get(row.key)
        ?.map(({ id, path }) => path && <MoveLink key={id} label="moved here from" path={path} place={place} />)}
    </>
  );
}

/** The counts under a closed field, or the worst finding on the field itself, and the button that copies its link. */
function RowEnd({ row, marks, place, active }: DiffRowProps): ReactNode {
  const { absolute } = useSite();
  const { hrefWith, shareable } = useComparison();
  const inside = row.open === false ? marks.within.get(row.key) : undefined;
  const own = marks.at.get(row.key) ?? [];

  const link = (): string => absolute(hrefWith({ ...place, path: row.key || ROOT, q: undefined, finding: undefined }));
  return (
    <span className="absolute top-0 right-1.5 flex h-7 items-center gap-1">
      {inside && totalOf(inside) > own.length ? (
        <SeverityCounts summary={inside} limit={2} />
      ) : (
        own[0] && <SeverityMark severity={own[0].severity} className="size-3.5" />
      )}
      {shareable && <RowLink path={row.key} link={link} active={active} />}
    </span>
  );
}

function SideCell({ side, ...props }: DiffRowProps & { side?: Side }): ReactNode {
  const { row, marks, columns, selected } = props;
  const { node } = row;
  const constraints = useMemo(() => constraintsOf(node), [node]);
  const described = node.edits.includes('description');
  const whole = selected || (node.state === 'added' && Boolean(node.parent?.old));
  const description = useMemo(() => (described || whole ? descriptionParts(node) : []), [node, described, whole]);
  if (side && !node[side]) return <div className="hatched cursor-pointer" />;

  const fate = fateOf(row, marks);
  const worst = marks.at.get(row.key)?.[0]?.severity;
  const name = nameOf(node, columns[side ?? 'next'].kind);
  const newName = row.movedTo && side === 'next' ? fieldName(parsePath(row.movedTo)) : undefined;
  return (
    <FieldCell
      row={row}
      side={side}
      name={newName ?? name}
      sign={fate && row.depth > 0 && <span className={FATES[fate].text}>{FATES[fate].sign}</span>}
      className={fate ? FATES[fate].look : worst && WASHES[worst]}
      trailing={!selected && <ConstraintDigest constraints={constraints.filter(({ changed }) => !changed)} />}
      end={side !== 'old' && <span className="w-11" />}
    >
      {description.length > 0 && (
        <p className={clsx(!selected && (described ? 'line-clamp-4' : 'line-clamp-1'))}>
          <Parts parts={selected || !described ? description : aroundEdits(description)} side={side} />
        </p>
      )}
      <Constraints constraints={constraints.filter(({ changed }) => changed || selected)} side={side} />
      {(side !== 'old' || !node.next) && <MoveLinks {...props} />}
    </FieldCell>
  );
}

/** Memoised, so that scrolling draws only the rows that come into sight. */
export const DiffRow = memo(function DiffRow(props: DiffRowProps): ReactNode {
  const { row, marks, layout, selected } = props;
  return (
    <>
      <div className={clsx('hover:bg-subtle', layout === 'split' && 'grid grid-cols-2 divide-x')}>
        {layout === 'split' && <SideCell {...props} side="old" />}
        <SideCell {...props} side={layout === 'split' ? 'next' : undefined} />
      </div>
      <RowEnd {...props} />
      <RowFindings findings={marks.at.get(row.key) ?? []} depth={row.depth} open={selected} />
    </>
  );
});
