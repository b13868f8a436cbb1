import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Prose } from './prose';

interface DisclosureProps {
  title: string;
  /** Prose: what is inside, in a line. */
  about?: string;
  children: ReactNode;
}

/** One line that opens to more. What is inside is drawn only then, which keeps it out of the page's HTML. */
export function Disclosure({ title, about, children }: DisclosureProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)} className="[&[open]>summary>svg]:rotate-90">
      <summary className="-ml-1 flex list-none gap-1 rounded py-0.5 hover:bg-subtle">
        <ChevronRight className="mt-0.5 text-muted" />
        <span>
          <strong className="font-semibold">{title}</strong>{' '}
          <span className="pl-1 text-muted">{about && <Prose text={about} />}</span>
        </span>
      </summary>
      {open && <div className="space-y-2 pt-1 pb-2">{children}</div>}
    </details>
  );
}
