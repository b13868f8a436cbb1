import clsx from 'clsx';
import { ChevronDown, ListTree } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useRef, useState } from 'react';
import type { Finding } from '@/lib/rules/finding';
import { Link } from '../site/link';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Prose } from '../ui/prose';
import { SeverityMark } from '../ui/severity';
import { Loading } from '../ui/states';
import { useComparison } from './context';
import { scrollToDefinition } from './definition-list';
import { landingOn } from './selection';

const LazyDetails = lazy(() => import('./finding-details'));

/** Loaded on demand, since a proof needs a YAML writer. */
export function FindingDetails({ finding }: { finding: Finding }): ReactNode {
  return (
    <Suspense fallback={<Loading>Opening the finding…</Loading>}>
      <LazyDetails finding={finding} />
    </Suspense>
  );
}

export function FindingLabels({ finding }: { finding: Finding }): ReactNode {
  return (
    <>
      {finding.since && <span className="whitespace-nowrap text-muted text-xs">since {finding.since}</span>}
      {finding.alpha && <Badge title="An alpha API version, which may change without notice">alpha</Badge>}
      {finding.accepted && <Badge tone="accent">accepted</Badge>}
    </>
  );
}

/** `brief` leaves the path to screen readers, where the message beside the link has just named it. */
function PlaceLink({ finding, brief }: { finding: Finding; brief?: boolean }): ReactNode {
  const { report, hrefWith } = useComparison();
  const kind = report.definitions.find(({ name }) => name === finding.crd)?.kind ?? finding.crd;
  return (
    <Link
      href={hrefWith(landingOn(finding))}
      onClick={scrollToDefinition}
      title="Show it in the tree"
      className="relative py-0.5 text-accent text-xs leading-5 wrap-anywhere hover:underline"
    >
      {brief && <ListTree className="mr-1 inline size-3.5 align-[-3px]" />}
      <span className="font-medium">{kind}</span> {finding.version}{' '}
      {finding.path && <span className={brief ? 'sr-only' : 'font-mono'}>{finding.path}</span>}
    </Link>
  );
}

const FIRST_PLACES = 8;

function Places({ group }: { group: Finding[] }): ReactNode {
  const [all, setAll] = useState(false);
  return (
    <div>
      <h3 className="mb-1 font-semibold text-xs">The same change in {group.length} places</h3>
      <ul>
        {(all ? group : group.slice(0, FIRST_PLACES)).map((finding) => (
          <li key={finding.id} className="flex flex-wrap items-center gap-x-2">
            <PlaceLink finding={finding} />
            <FindingLabels finding={finding} />
          </li>
        ))}
      </ul>
      {!all && group.length > FIRST_PLACES && (
        <Button size="small" className="mt-1" onClick={() => setAll(true)}>
          Show all {group.length}
        </Button>
      )}
    </div>
  );
}

/** One change and its places. It opens to the remedy and the proof. */
export function FindingItem({ group }: { group: Finding[] }): ReactNode {
  const { params, update } = useComparison();
  const item = useRef<HTMLLIElement>(null);
  const named = group.find(({ id }) => id === params.finding);
  // With a path, the tree's row is where a link lands and where the details are.
  const open = named !== undefined && !params.path;
  useEffect(() => {
    if (open) item.current?.scrollIntoView({ block: 'nearest' });
  }, [open]);
  const finding = named ?? group[0];
  if (!finding) return null;
  const toggle = (): void => update({ finding: open ? undefined : finding.id, path: undefined }, { replace: true });
  return (
    <li
      ref={item}
      className="grid scroll-my-4 grid-cols-[auto_minmax(0,1fr)_auto] items-start gap-x-2.5 px-3 py-2 xl:grid-cols-[auto_minmax(0,1fr)_auto_5rem] xl:py-1.5"
    >
      <SeverityMark severity={finding.severity} className="mt-0.5 xl:mt-1.5" />
      <p className="wrap-anywhere max-sm:col-span-2 xl:py-1">
        <Prose text={finding.message} />
      </p>
      <div className="col-start-2 flex flex-wrap items-center gap-x-2 xl:col-start-3 xl:min-h-7 xl:flex-row-reverse xl:pl-3">
        <PlaceLink finding={finding} brief />
        <FindingLabels finding={finding} />
        {group.length > 1 && <Badge>{group.length} places</Badge>}
        {finding.movedTo && finding.path && <Badge tone="moved">moved</Badge>}
      </div>
      <Button
        size="small"
        variant={finding.proof ? 'default' : 'ghost'}
        aria-expanded={open}
        onClick={toggle}
        className="col-start-3 self-end sm:row-span-2 sm:row-start-1 sm:self-start xl:col-start-4 xl:row-span-1"
      >
        {finding.proof ? 'Proof' : 'Details'}
        <ChevronDown className={clsx('size-3.5', open && 'rotate-180')} />
      </Button>
      {open && (
        <div className="col-span-full space-y-3 pt-2 pb-1 sm:pl-6.5">
          <FindingDetails finding={finding} />
          {group.length > 1 && <Places group={group} />}
        </div>
      )}
    </li>
  );
}
