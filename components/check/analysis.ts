import { useSite } from '../site/context';
import type { Operations } from './operations';

export type Operation = keyof Operations;

export interface Call {
  id: number;
  name: Operation;
  input: unknown;
}

export type Answer = { id: number; output: unknown } | { id: number; error: string };

export type Analyse = <Name extends Operation>(
  name: Name,
  input: Parameters<Operations[Name]>[0],
) => Promise<ReturnType<Operations[Name]>>;

let worker: Worker | undefined;
let lastId = 0;
const waiting = new Map<number, (answer: Answer) => void>();

function startWorker(url: string): Worker {
  const started = new Worker(url, { type: 'module' });
  started.onmessage = ({ data }: MessageEvent<Answer>) => waiting.get(data.id)?.(data);
  started.onerror = () => {
    worker = undefined;
    started.terminate();
    for (const [id, settle] of waiting) settle({ id, error: 'The page’s worker did not start. Reload the page.' });
  };
  return started;
}

/** Runs the heavy operations in the page's one worker, in the order in which they are asked for. */
export function useAnalyse(): Analyse {
  const url = useSite().asset('assets/analysis.js');
  return (name, input) =>
    new Promise((resolve, reject) => {
      const id = ++lastId;
      waiting.set(id, (answer) => {
        waiting.delete(id);
        if ('error' in answer) reject(new Error(answer.error));
        else resolve(answer.output as never);
      });
      worker ??= startWorker(url);
      worker.postMessage({ id, name, input } satisfies Call);
    });
}
