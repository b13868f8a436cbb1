import { ArrowDown, ArrowUp } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { inGroups, isChanged } from '@/lib/formats/page/order';
import { stepFrom } from '@/lib/formats/page/selection';
import type { CompareParams } from '@/lib/history/links';
import { useShortcuts } from '../../tree/use-shortcuts';
import { Button } from '../../ui/button';
import { useComparison } from '../context';
import { LayoutSwitch } from '../layout-switch';
import { usePassing } from '../use-report';
import { useScene } from './context';
import { KeyboardHelp } from './keyboard-help';

/** Goes through the changes in the navigator's order, and on to the next definition. */
function useStep(): (direction: 1 | -1) => void {
  const { params, update, onVisit, overview } = useComparison();
  const { report } = useScene();
  const passing = usePassing();
  // The address changes a moment later than the key is pressed, and a quick second press goes on from the first.
  const last = useRef<{ from: CompareParams; to: CompareParams }>(undefined);
  return (direction) => {
    const here = last.current?.from === params ? last.current.to : params;
    const names = inGroups(passing)
      .filter(isChanged)
      .map(({ name }) => name);
    const to = stepFrom(report, here, direction, names, overview.apiVersions);
    if (!to) return;
    last.current = { from: params, to };
    onVisit();
    update(to, { replace: true });
  };
}

export function TreeControls(): ReactNode {
  const { params, update } = useComparison();
  const step = useStep();
  const [forth, back] = [() => step(1), () => step(-1)];
  useShortcuts({ n: forth, j: forth, p: back, k: back });
  return (
    <>
      <Button variant="ghost" size="icon" aria-label="Previous change" title="Previous change (p)" onClick={back}>
        <ArrowUp />
      </Button>
      <Button variant="ghost" size="icon" aria-label="Next change" title="Next change (n)" onClick={forth}>
        <ArrowDown />
      </Button>
      <label className="flex h-8 items-center gap-1.5 pr-2 text-xs max-md:mr-auto md:ml-auto">
        <input
          type="checkbox"
          checked={Boolean(params.all)}
          onChange={(event) => update({ all: event.target.checked })}
          className="accent-primary"
        />
        Unchanged fields
      </label>
      <LayoutSwitch />
      <KeyboardHelp />
    </>
  );
}
