import { proxy, wrap } from 'comlink';
import type { Backend } from '@/lib/history/backend';
import { useSite } from '../site/context';
import type { Operations, PastSource } from './operations';

export type Analyse = <Name extends keyof Operations>(
  name: Name,
  ...input: Parameters<Operations[Name]>
) => Promise<Awaited<ReturnType<Operations[Name]>>>;

let running: Analyse | undefined;

function startWorker(url: string): Analyse {
  const worker = new Worker(url, { type: 'module' });
  const remote = wrap<Record<keyof Operations, (...input: unknown[]) => unknown>>(worker);
  const broken = new Promise<never>((_, reject) => {
    worker.onerror = () => {
      running = undefined;
      worker.terminate();
      reject(new Error('The page’s worker did not start. Reload the page.'));
    };
  });
  return (name, ...input) => Promise.race([remote[name](...input), broken]) as never;
}

/** Runs the heavy operations in the page's one worker. */
export function useAnalyse(): Analyse {
  const url = useSite().asset('assets/analysis.js');
  return (name, ...input) => {
    running ??= startWorker(url);
    return running(name, ...input);
  };
}

type PastBackend = Pick<Backend, 'snapshot' | 'definition'> & Partial<Pick<Backend, 'timeline' | 'pastChanges'>>;

/** Lets the worker read a project's other releases. Pasted definitions have none. */
export function pastOf(backend: PastBackend, project: string): PastSource | undefined {
  const { timeline, pastChanges } = backend;
  if (!timeline || !pastChanges) return undefined;
  return proxy({
    releases: async () => (await timeline(project)).releases,
    changes: (tag: string) => pastChanges(project, tag),
    snapshot: (tag: string) => backend.snapshot(project, tag),
    definition: (tag: string, name: string) => backend.definition(project, tag, name),
  });
}
