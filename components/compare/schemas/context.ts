import { createContext, useContext } from 'react';
import type { Listed, Selection } from '@/lib/formats/page/selection';
import type { Columns } from '@/lib/formats/page/tree';
import type { CompareParams, Layout } from '@/lib/history/links';
import type { DefinitionReport } from '@/lib/report/definition-report';

/** What every row of a tree needs to know. */
export interface TreeScene {
  report: DefinitionReport;
  selection: Selection;
  columns: Columns;
  layout: Layout;
  /** The findings of this tree, by id. */
  listed: Map<string, Listed>;
  /** The parameters that select a row of this tree. */
  placeAt(path: string): CompareParams;
}

export const SceneContext = createContext<TreeScene | undefined>(undefined);

export function useScene(): TreeScene {
  const scene = useContext(SceneContext);
  if (!scene) throw new Error('useScene needs a SchemaPanel above it.');
  return scene;
}

/** The two sides, and between them the gutter in which moves are drawn. A unified tree has it on the left. */
export const sidesClass = (layout: Layout): string =>
  layout === 'split'
    ? 'grid grid-cols-[minmax(0,1fr)_var(--gutter)_minmax(0,1fr)]'
    : 'grid grid-cols-[calc(var(--gutter)-1px)_minmax(0,1fr)]';

export const gutterClass = (hasMoves: boolean): string =>
  hasMoves ? '[--gutter:1.25rem] md:[--gutter:2.5rem]' : '[--gutter:1px]';

/** On a wide screen the tree takes the height that the page leaves. */
export const FILL_CLASS = 'lg:max-h-none! lg:min-h-0 lg:flex-1';
