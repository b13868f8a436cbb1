import type { ReactNode } from 'react';
import { DefinitionLayout } from './definition-list';
import { FindingList } from './finding-list';
import { SchemaPanel } from './schema-panel';

export function ChangesView(): ReactNode {
  return (
    <DefinitionLayout above={<FindingList />}>{(pair) => <SchemaPanel key={pair.name} pair={pair} />}</DefinitionLayout>
  );
}
