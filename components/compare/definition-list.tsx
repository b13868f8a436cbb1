import clsx from 'clsx';
import type { ReactNode } from 'react';
import { code, counted } from '@/lib/base/prose';
import type { CompareParams } from '@/lib/history/links';
import type { DefinitionPair } from '@/lib/report/types';
import { worstOf } from '@/lib/rules/finding';
import { Link } from '../site/link';
import { Badge } from '../ui/badge';
import { Select } from '../ui/input';
import { Prose } from '../ui/prose';
import { SeverityCounts } from '../ui/severity';
import { Empty } from '../ui/states';
import { useComparison } from './context';
import { chosenDefinition, orderDefinitions } from './selection';

const PANEL_ID = 'definition';

export const scrollToDefinition = (): void => document.getElementById(PANEL_ID)?.scrollIntoView({ block: 'nearest' });

const choosing = (crd: string): CompareParams => ({
  crd,
  version: undefined,
  path: undefined,
  against: undefined,
  side: undefined,
});

export function FateBadge({ pair: { old, next } }: { pair: DefinitionPair }): ReactNode {
  if (!old) return <Badge tone="safe">new</Badge>;
  if (!next) return <Badge tone="breaking">removed</Badge>;
  return old.name !== next.name && <Badge tone="moved">renamed</Badge>;
}

function DefinitionLinks({ pairs, chosen }: { pairs: DefinitionPair[]; chosen?: DefinitionPair }): ReactNode {
  const { hrefWith } = useComparison();
  return (
    <ul className="space-y-px">
      {pairs.map((pair) => (
        <li key={pair.name}>
          <Link
            href={hrefWith(choosing(pair.name))}
            onClick={scrollToDefinition}
            title={pair.name}
            aria-current={pair === chosen ? 'true' : undefined}
            className={clsx(
              'block rounded-md px-2.5 py-1.5 -outline-offset-2',
              pair === chosen ? 'bg-inset' : 'hover:bg-subtle',
            )}
          >
            <span className="flex items-center justify-between gap-2">
              <span className={clsx('truncate', pair === chosen && 'font-semibold')}>{pair.kind}</span>
              <FateBadge pair={pair} />
            </span>
            <span className="flex items-center justify-between gap-2 text-muted text-xs">
              <span className="truncate">{(pair.next ?? pair.old)?.group}</span>
              <SeverityCounts summary={pair.summary} limit={2} />
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}

function DefinitionList({ pairs, chosen }: { pairs: DefinitionPair[]; chosen?: DefinitionPair }): ReactNode {
  const changed = pairs.filter((pair) => worstOf(pair.summary));
  const unchanged = pairs.filter((pair) => !worstOf(pair.summary));
  return (
    <nav aria-label="Definitions" className="sticky top-3 max-h-[calc(100dvh-1.5rem)] overflow-y-auto max-lg:hidden">
      {changed.length > 0 && (
        <p className="px-2.5 py-2 font-medium text-muted text-xs">{counted(changed.length, 'changed definition')}</p>
      )}
      <DefinitionLinks pairs={changed} chosen={chosen} />
      {unchanged.length > 0 && (
        <details open={chosen && unchanged.includes(chosen)}>
          <summary className="px-2.5 py-2 font-medium text-muted text-xs -outline-offset-2">
            {unchanged.length} unchanged
          </summary>
          <DefinitionLinks pairs={unchanged} chosen={chosen} />
        </details>
      )}
    </nav>
  );
}

/** Stands in for the list where the screen is narrow. */
function DefinitionSelect({ pairs, chosen }: { pairs: DefinitionPair[]; chosen?: DefinitionPair }): ReactNode {
  const { update } = useComparison();
  return (
    <Select
      aria-label="Definition"
      value={chosen?.name ?? ''}
      onChange={(event) => update(choosing(event.target.value))}
      className="w-full lg:hidden"
    >
      {!chosen && <option value="">Choose a definition</option>}
      {pairs.map(({ name, kind, summary }) => {
        const worst = worstOf(summary);
        return (
          <option key={name} value={name}>
            {pairs.some((other) => other.kind === kind && other.name !== name) ? name : kind} ·{' '}
            {worst ? `${summary[worst]} ${worst}` : 'unchanged'}
          </option>
        );
      })}
    </Select>
  );
}

interface DefinitionLayoutProps {
  above?: ReactNode;
  children: (pair: DefinitionPair) => ReactNode;
}

/** The list of definitions, beside a card that shows the chosen one. */
export function DefinitionLayout({ above, children }: DefinitionLayoutProps): ReactNode {
  const { report, params } = useComparison();
  const pairs = orderDefinitions(report.definitions);
  const chosen = chosenDefinition(report, params);
  return (
    <div className="grid grid-cols-[minmax(0,1fr)] items-start gap-5 lg:grid-cols-[15.5rem_minmax(0,1fr)]">
      <DefinitionList pairs={pairs} chosen={chosen} />
      <div className="flex flex-col gap-4">
        {above}
        {pairs.length > 1 && <DefinitionSelect pairs={pairs} chosen={chosen} />}
        <section id={PANEL_ID} aria-label="Definition" className="card scroll-my-3">
          {chosen ? (
            children(chosen)
          ) : (
            <Empty title="No such definition">
              <Prose
                text={`Neither side has ${params.crd ? code(params.crd) : 'any definition'}. Choose another, or other releases.`}
              />
            </Empty>
          )}
        </section>
      </div>
    </div>
  );
}

/** The kind and names of a definition, for the header of its card. */
export function DefinitionTitle({ pair }: { pair: DefinitionPair }): ReactNode {
  const names = new Set([pair.old, pair.next].flatMap((side) => side?.name ?? []));
  return (
    <div className="mr-auto flex min-w-0 flex-wrap items-center gap-x-2">
      <h2 className="font-semibold wrap-anywhere">{pair.kind}</h2>
      <span className="font-mono text-muted text-xs wrap-anywhere">{[...names].join(' → ')}</span>
      <FateBadge pair={pair} />
    </div>
  );
}
