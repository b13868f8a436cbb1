import { UserError } from '../../base/error';
import { shorten } from '../../base/prose';
import type { Files } from '../../snapshot/files';
import type { Address } from '../address';
import type { SourceOptions } from '../source';
import { Repository } from './repository';
import { gitSource } from './source';

/**
 * Gives `read` a local repository's files before and after a change. As in a pull request, the change starts where
 * `head` left `base`. Without `head` it ends at the working tree.
 */
export async function readChange<T>(
  address: Address,
  options: SourceOptions,
  [base, head]: [string, string | undefined],
  read: (files: Files) => Promise<T>,
): Promise<{ before: T; after: T; head: string }> {
  const [repository, source] = [new Repository(address, options), gitSource(address, options)];
  async function commitOf(ref: string): Promise<string> {
    const id = await repository.resolve(ref);
    if (id) return id;
    const advice = (await repository.isShallow())
      ? 'It is a shallow clone: run `git fetch --unshallow`.'
      : 'Check its spelling, or fetch it.';
    throw new UserError(`${address.source} has no commit ${JSON.stringify(shorten(ref, 100))}. ${advice}`, 'not-found');
  }
  const open = (id: string): Promise<Files> => source.open({ tag: id, id, date: '' });
  try {
    const [from, to] = [await commitOf(base), await commitOf(head ?? 'HEAD')];
    const fork = (await repository.run(['merge-base', from, to]).catch(() => from)).trim();
    const tree = head === undefined ? await source.workingTree() : undefined;
    // Going back to an ancestor is a change too.
    const before = await read(await open(fork === to && !tree ? from : fork));
    return { before, after: await read(tree ?? (await open(to))), head: head ?? (tree ? 'the working tree' : 'HEAD') };
  } finally {
    source.close();
  }
}
