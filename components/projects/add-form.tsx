'use client';

import { Plus } from 'lucide-react';
import { type ReactNode, type SubmitEvent, useEffect, useRef } from 'react';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/input';
import { changes } from '@/lib/client/changes';
import { Refusal, useChange } from './change';
import { GlobFields, globsIn } from './glob-fields';
import { useJobDone } from './use-jobs';

export function AddForm({ repo }: { repo?: string }): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  const change = useChange();
  // The form keeps what was typed until the repository is read, and longer if something new was typed meanwhile.
  const done = useJobDone(change);
  const edited = useRef(false);
  useEffect(() => {
    if (done && !edited.current) form.current?.reset();
  }, [done]);

  function add(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    edited.current = false;
    const values = new FormData(event.currentTarget);
    const text = (name: string): string => String(values.get(name)).trim();
    change.mutate(changes.add({ repo: text('repo'), name: text('name') || undefined, globs: globsIn(values) }));
  }

  return (
    <div className="card space-y-3 bg-subtle p-4">
      <form
        ref={form}
        onSubmit={add}
        onInput={() => {
          edited.current = true;
        }}
        className="space-y-2"
      >
        <label htmlFor="repo" className="block font-medium">
          Add a repository
        </label>
        <div className="flex gap-2">
          <Input
            id="repo"
            name="repo"
            required
            defaultValue={repo}
            autoCapitalize="none"
            placeholder="A git URL or path, helm+https://HOST/PATH/CHART or oci://HOST/PATH"
            className="h-9 flex-1"
          />
          <Button type="submit" variant="primary" disabled={change.busy} className="h-9">
            <Plus />
            Add
          </Button>
        </div>
        <details>
          <summary className="w-fit py-0.5 text-muted text-xs hover:text-fg">
            Name, files, tags and release assets
          </summary>
          <div className="mt-2 space-y-3">
            <div className="flex flex-col gap-1">
              <label htmlFor="project-name" className="font-medium">
                Name
              </label>
              <Input id="project-name" name="name" placeholder="The last part of the URL" className="md:max-w-64" />
            </div>
            <GlobFields withAssets />
          </div>
        </details>
      </form>
      <Refusal change={change} />
    </div>
  );
}
