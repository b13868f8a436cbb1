'use client';

import { type UseMutationResult, useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState, useSyncExternalStore } from 'react';
import { useSite } from '@/components/site/context';
import { JOBS_KEY } from '@/components/site/queries';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/input';
import { Prose } from '@/components/ui/prose';
import { Notice } from '@/components/ui/states';
import { type ChangeRequest, sendChange } from '@/lib/client/changes';
import { TokenNeeded } from '@/lib/client/http';

const TOKEN_KEY = 'crdlog-token';

export type ProjectMutation = UseMutationResult<unknown, Error, ChangeRequest> & {
  /** A request is under way, or the page's script has yet to start and a click would be lost. */
  busy: boolean;
};

const neverChanges = () => (): void => {};

/** Sends requests that change the server. Show `<Refusal>` beside whatever sends them, outside any form. */
export function useChange(onDone?: () => void): ProjectMutation {
  const client = useQueryClient();
  const { resolve } = useSite();
  const started = useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
  const mutation = useMutation({
    mutationFn: (request: ChangeRequest) => sendChange(resolve(''), request, sessionStorage.getItem(TOKEN_KEY)),
    async onSuccess() {
      onDone?.();
      await client.invalidateQueries({ queryKey: JOBS_KEY });
    },
  });
  return { ...mutation, busy: mutation.isPending || !started };
}

/** Why a change was refused. A hosted server's token is asked for here, and the change is then sent again. */
export function Refusal({ change }: { change: ProjectMutation }): ReactNode {
  const { error, variables } = change;
  const [malformed, setMalformed] = useState(false);
  if (!error || !variables) return null;
  const retryWithToken = (form: FormData): void => {
    // Chat programs and documents put curly quotes around a token, and no header can carry those.
    const token = String(form.get('token'))
      .trim()
      .replace(/^[“”„‘’](.*)[“”‘’]$/, '$1');
    const sendable = /^[!-~]+$/.test(token);
    setMalformed(!sendable);
    if (!sendable) return;
    sessionStorage.setItem(TOKEN_KEY, token);
    change.mutate(variables);
  };
  return (
    <div role="alert" className="basis-full">
      {error instanceof TokenNeeded ? (
        <Notice tone="caution">
          {malformed
            ? 'A token has only ASCII letters, digits and signs, with no spaces or curly quotes.'
            : sessionStorage.getItem(TOKEN_KEY)
              ? 'The server did not accept that token.'
              : 'Changes on this server need its token.'}{' '}
          Enter the value of <code className="code-span">CRDLOG_TOKEN</code>. It is kept in this tab only.
          <form action={retryWithToken} className="mt-2 flex gap-2">
            <Input name="token" type="password" aria-label="Token" required autoFocus className="flex-1 sm:max-w-80" />
            <Button type="submit">Continue</Button>
          </form>
        </Notice>
      ) : (
        <Notice tone="breaking">
          <Prose text={error.message} />
        </Notice>
      )}
    </div>
  );
}
