import { UserError } from '@/lib/base/error';
import type { Backend } from '@/lib/history/backend';

export interface Call {
  name: keyof Backend;
  args: unknown[];
}

export type Answer = { value: unknown } | Pick<UserError, 'message' | 'kind'>;

/** A backend that runs in a worker, so that a long comparison never freezes the page. */
export function workerBackend(url: string): Backend {
  const worker = new Worker(url, { type: 'module' });
  const broken = new Promise<Answer>((resolve) => {
    worker.onerror = () => resolve({ message: 'Part of the site did not load. Reload the page.', kind: 'invalid' });
  });

  async function call(request: Call): Promise<unknown> {
    const { port1, port2 } = new MessageChannel();
    const answered = new Promise<Answer>((resolve) => {
      port1.onmessage = ({ data }) => resolve(data);
    });
    worker.postMessage(request, [port2]);
    const answer = await Promise.race([answered, broken]);
    port1.close();
    if ('value' in answer) return answer.value;
    throw new UserError(answer.message, answer.kind);
  }

  return new Proxy({} as Backend, {
    get:
      (_, name: keyof Backend) =>
      (...args: unknown[]) =>
        call({ name, args }),
  });
}
