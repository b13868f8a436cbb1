import { Keyboard } from 'lucide-react';
import { Fragment, lazy, type ReactNode, useState } from 'react';
import { useShortcuts } from '../../tree/use-shortcuts';
import { Button } from '../../ui/button';
import { Deferred } from '../../ui/deferred';

const Dialog = lazy(async () => ({ default: (await import('../../ui/dialog')).Dialog }));

const SHORTCUTS: [keys: string[], action: string][] = [
  [['n', 'j'], 'Next change'],
  [['p', 'k'], 'Previous change'],
  [['↑', '↓'], 'Move between rows'],
  [['→'], 'Open a field, or go into it'],
  [['←'], 'Close a field, or go to its parent'],
  [['Home', 'End'], 'First and last row'],
  [['Enter'], 'Show or hide a row’s details'],
  [['f'], 'Find a field in this schema'],
  [['/', 'Ctrl K'], 'Search everything'],
  [['Esc', 'Tab'], 'Leave an editor: one, then the other'],
  [['?'], 'This help'],
];

export function KeyboardHelp(): ReactNode {
  const [open, setOpen] = useState(false);
  useShortcuts({ '?': () => setOpen(true) });
  return (
    <>
      <Button
        variant="ghost"
        size="icon"
        aria-label="Keyboard shortcuts"
        title="Keyboard shortcuts (?)"
        className="max-md:hidden"
        onClick={() => setOpen(true)}
      >
        <Keyboard />
      </Button>
      {open && (
        <Deferred what="the list of shortcuts" floating>
          <Dialog title="Keyboard shortcuts" open onOpenChange={setOpen}>
            <dl className="grid grid-cols-[auto_1fr] items-center gap-x-5 gap-y-2">
              {SHORTCUTS.map(([keys, action]) => (
                <Fragment key={action}>
                  <dt className="flex gap-1">
                    {keys.map((key) => (
                      <kbd
                        key={key}
                        className="min-w-6 rounded border border-b-2 bg-subtle px-1.5 py-0.5 text-center text-xs"
                      >
                        {key}
                      </kbd>
                    ))}
                  </dt>
                  <dd>{action}</dd>
                </Fragment>
              ))}
            </dl>
          </Dialog>
        </Deferred>
      )}
    </>
  );
}
