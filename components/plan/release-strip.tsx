import clsx from 'clsx';
import { Flag, MapPin, OctagonPause } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '@/lib/base/prose';
import type { Plan } from '@/lib/migrate/plan/types';

/** Past this many, the releases that are passed are only counted. */
const MOST_DOTS = 12;

function Passed({ tags }: { tags: string[] }): ReactNode {
  return (
    <span className="flex min-w-8 flex-1 flex-col items-center gap-1 text-muted text-xs" title={tags.join(', ')}>
      <span className="relative flex h-8 w-full items-center justify-evenly gap-1 px-1 before:absolute before:inset-x-0 before:h-px before:bg-line-strong">
        {tags.slice(0, MOST_DOTS).map((tag) => (
          <span key={tag} title={tag} className="relative size-2 rounded-full border border-line-strong bg-canvas" />
        ))}
      </span>
      {tags.length > 0 && (
        <span className="px-2 text-center">
          skip {tags.length > 2 ? counted(tags.length, 'release') : tags.join(' and ')}
        </span>
      )}
    </span>
  );
}

const ROLES = {
  start: { icon: <MapPin />, label: 'Start', look: 'border-line-strong text-muted' },
  stop: { icon: <OctagonPause />, label: 'Stop', look: 'border-caution bg-caution-soft text-caution' },
  target: { icon: <Flag />, label: 'Target', look: 'border-accent bg-accent-soft text-accent' },
};

function Station({ tag, as, steps }: { tag: string; as: keyof typeof ROLES; steps?: string }): ReactNode {
  const { icon, label, look } = ROLES[as];
  return (
    <span className="flex flex-col items-center gap-1">
      <span className={clsx('flex h-8 items-center gap-1.5 whitespace-nowrap rounded-full border px-3', look)}>
        {icon}
        <span className="font-mono font-semibold text-fg">{tag}</span>
      </span>
      <span className="whitespace-nowrap text-muted text-xs">{steps ? `${label}, ${steps}` : label}</span>
    </span>
  );
}

/** The releases from the start to the target: those to install, and between them those to skip. */
export function ReleaseStrip({ plan, tags }: { plan: Plan; tags: string[] }): ReactNode {
  const { from, stops, steps } = plan;
  if (from === null) return null;
  const stepsOf = (tag: string): string | undefined => {
    const numbers = steps.flatMap(({ release }, index) => (release === tag ? index + 1 : []));
    return numbers.length ? `steps ${numbers[0]} to ${numbers.at(-1)}` : undefined;
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard has to be able to scroll it
    <ol aria-label="Route" tabIndex={0} className="flex overflow-x-auto px-4 py-4">
      <li>
        <Station tag={from} as="start" />
      </li>
      {stops.map((tag, index) => (
        <li key={tag} className="flex flex-1">
          <Passed tags={tags.slice(tags.indexOf(stops[index - 1] ?? from) + 1, tags.indexOf(tag))} />
          <Station tag={tag} as={index === stops.length - 1 ? 'target' : 'stop'} steps={stepsOf(tag)} />
        </li>
      ))}
    </ol>
  );
}
