'use client';

import { type ReactNode, useMemo } from 'react';
import { type Schema, typeLabel, valuesOf } from '@/lib/crd/schema';
import { align } from '@/lib/diff/align';
import { digestOf, lineOf, nameOf } from '@/lib/formats/page/lines';
import { markFindings, ROOT, rowOf } from '@/lib/formats/page/marks';
import { constraintsOf } from '@/lib/formats/page/parts';
import { type FieldRow, hasField, visibleRows } from '@/lib/formats/page/rows';
import { Constraints, FieldCell, indentOf } from './field-cell';
import { RowLink } from './row-link';
import { MissingField, NoMatch, TreeToolbar } from './tree-toolbar';
import { useFolding } from './use-folding';
import { VirtualTree } from './virtual-tree';

interface SchemaTreeProps {
  schema: Schema | undefined;
  /** The name of the root row, such as the kind. */
  name?: string;
  /** A formatted path. The root is `ROOT`. */
  selected: string | undefined;
  onSelect: (path: string | undefined) => void;
  /** The text of the field search. */
  q: string | undefined;
  onQuery: (q: string) => void;
  /** The absolute URL of a row. */
  linkTo: (path: string) => string;
  /** Shown at the end of each row. */
  aside?: (path: string) => ReactNode;
  /** Shown under the selected row. */
  details?: (path: string) => ReactNode;
}

const NO_MARKS = markFindings([]);

function describe({ node }: FieldRow): string {
  return [node.id || 'root', typeLabel(node.next), node.isRequired && 'required'].filter(Boolean).join(', ');
}

function Reference({ row, selected }: { row: FieldRow; selected: boolean }): ReactNode {
  const schema = row.node.next;
  if (!selected) return schema?.description && <p className="truncate">{schema.description.slice(0, 240)}</p>;
  const each = (schema?.items ?? valuesOf(schema))?.description;
  return (
    <>
      {schema?.description && <p className="max-w-4xl whitespace-pre-line text-fg text-sm">{schema.description}</p>}
      {each && <p className="max-w-4xl whitespace-pre-line">Each entry: {each}</p>}
      <Constraints constraints={constraintsOf(row.node)} />
    </>
  );
}

/** One schema as a reference, with a search box. It belongs inside a `.card`. */
export function SchemaTree({
  schema,
  name = 'root',
  onSelect,
  linkTo,
  aside,
  details,
  ...props
}: SchemaTreeProps): ReactNode {
  const selected = rowOf(props.selected);
  const { q: search = '', onQuery } = props;
  const [folding, { toggle, reset }] = useFolding({ shown: [selected ?? []].flat(), search });
  const root = useMemo(() => align(schema ?? {}, schema ?? {}), [schema]);
  const rows = useMemo(
    () => visibleRows(root, { marks: NO_MARKS, folding, show: 'all', search }, selected),
    [root, folding, search, selected],
  );
  return (
    <>
      <TreeToolbar search={search} onSearch={onQuery} reset={reset} />
      {selected && !hasField(root, selected) && <MissingField path={selected} />}
      {rows.length === 0 ? (
        <NoMatch search={search} onClear={() => onQuery('')} />
      ) : (
        <VirtualTree
          label={`Fields of ${name}`}
          rows={rows}
          selected={selected}
          onSelect={(path) => onSelect(path === '' ? ROOT : path)}
          onToggle={toggle}
          describe={describe}
        >
          {(row, state) => (
            <div className={state.selected ? 'bg-subtle' : 'hover:bg-subtle'}>
              <FieldCell
                line={lineOf(row)}
                name={nameOf(row.node, name)}
                digest={state.selected ? undefined : digestOf(constraintsOf(row.node))}
                end={
                  <>
                    {row.key && aside?.(row.key)}
                    <RowLink path={row.key} link={() => linkTo(row.key || ROOT)} active={state.active} />
                  </>
                }
              >
                <Reference row={row} selected={state.selected} />
              </FieldCell>
              {state.selected && row.key && details && (
                <div data-details style={indentOf(row.depth)}>
                  <div className="pr-3 pb-3 pl-6">{details(row.key)}</div>
                </div>
              )}
            </div>
          )}
        </VirtualTree>
      )}
    </>
  );
}
