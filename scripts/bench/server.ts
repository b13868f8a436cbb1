import { serveCrdlog } from '../../lib/cli/testing/processes';
import type { BenchContext } from './row';

/** Runs `work` beside a real `crdlog serve` on the context's store. */
export async function withServer<T>({ cli, data }: BenchContext, work: (url: string) => Promise<T>): Promise<T> {
  const server = await serveCrdlog([], { cli, env: { CRDLOG_DATA: data } });
  return work(server.url).finally(server.stop);
}
