import { asyncMemo, memoiseObject } from '../base/memo';
import { type Choice, chooseCopies } from '../snapshot/choose';
import type { Copy } from '../snapshot/eligible';
import { massLoss, NO_PRECEDENT, type Precedent } from '../snapshot/gap';
import type { Tag } from '../snapshot/series';
import type { ReleaseReader } from './release-reader';

/**
 * A release's snapshot rests on the one before it, and so on down to the first. Mostly that past changes nothing, and a
 * few probes can tell. It matters in two cases: a copy is kept only because it was chosen before, or the release lies in
 * a long gap.
 */

/** The lowest index up to `high` at which `holds`, given that it holds at `high` and goes on holding once it does. */
async function firstWhere(low: number, high: number, holds: (index: number) => Promise<boolean>): Promise<number> {
  if (low >= high) return high;
  const middle = Math.floor((low + high) / 2);
  return (await holds(middle)) ? firstWhere(low, middle, holds) : firstWhere(middle + 1, high, holds);
}

const placesOf = ({ chosen }: Choice): string[] => chosen.map(({ name, file }) => `${name} ${file}`).sort();

const indexed = memoiseObject(({ chosen, rivals }: Choice) => ({
  winners: new Map(chosen.map(({ name, file }) => [name, file])),
  tied: new Set(rivals.map(({ file }) => file)),
}));

class Probe {
  private readonly last: number;
  /** Earlier releases at doubling distances, the nearest first. */
  private readonly samples: number[];
  private readonly roughChoices = asyncMemo<Choice>({ max: 64 });

  /** `releases` are full ones, and end with the one in question. */
  constructor(
    private readonly reader: ReleaseReader,
    private readonly releases: readonly Tag[],
  ) {
    this.last = releases.length - 1;
    this.samples = Array.from({ length: Math.ceil(Math.log2(this.last)) }, (_, i) =>
      Math.max(this.last - 2 ** (i + 1), 0),
    );
  }

  private at(index: number): Tag {
    return this.releases[index] as Tag;
  }

  private choose(index: number, copies: Copy[], precedent = NO_PRECEDENT): Choice {
    return chooseCopies(copies, this.reader.contextOf(this.at(index), precedent));
  }

  async choiceAt(index: number, precedent?: Precedent): Promise<Choice> {
    return this.choose(index, (await this.reader.scan(this.at(index))).copies, precedent);
  }

  /** The first release from `from` on in which `file` is there or gone, as it is today. */
  private async settledAt(file: string, from = 0): Promise<number> {
    const has = async (index: number): Promise<boolean> => (await this.reader.pathsOf(this.at(index))).has(file);
    const hasToday = await has(this.last);
    return firstWhere(from, this.last, async (index) => (await has(index)) === hasToday);
  }

  /** The releases at which a rival may have won: when it came, and just before today's winner did. */
  private async openingsOf(rival: Copy, winner?: string): Promise<number[]> {
    const arrival = await this.settledAt(rival.file);
    const beforeWinner = winner ? (await this.settledAt(winner)) - 1 : arrival;
    const openings = [arrival, Math.max(arrival, beforeWinner)];
    const today = await this.reader.pathsOf(this.at(this.last));
    for (const sample of this.samples.filter((index) => index >= arrival)) {
      const { winners, tied } = indexed(await this.roughlyAt(sample));
      const better = winners.get(rival.name);
      // A copy that has since gone outweighed it, so nothing before that counts.
      if (better && !today.has(better) && !tied.has(rival.file))
        return [await this.settledAt(better, sample), ...openings.filter((index) => index > sample)];
    }
    return openings;
  }

  /** Whether a copy that loses a tie today once won it, and so may have been kept since. */
  async hasOlderRival(choice: Choice): Promise<boolean> {
    const contenders = new Map<number, Set<string>>();
    for (const rival of choice.rivals)
      for (const index of await this.openingsOf(rival, indexed(choice).winners.get(rival.name)))
        contenders.set(index, (contenders.get(index) ?? new Set<string>()).add(rival.file));
    for (const [index, files] of contenders)
      if ((await this.choiceAt(index)).chosen.some(({ file }) => files.has(file))) return true;
    return false;
  }

  /** An earlier release's choice. Files that are still there are taken to hold what they do today, except `reread`. */
  async assumingToday(index: number, reread: readonly Copy[] = []): Promise<Choice> {
    const [now, paths] = [this.at(this.last), await this.reader.pathsOf(this.at(index))];
    const trusted = new Set(await this.reader.pathsOf(now));
    for (const { file } of reread) trusted.delete(file);
    const kept = (await this.reader.scan(now)).copies.filter(({ file }) => paths.has(file) && trusted.has(file));
    return this.choose(index, [...kept, ...(await this.reader.copiesOutside(this.at(index), trusted))]);
  }

  private roughlyAt(index: number): Promise<Choice> {
    return this.roughChoices(String(index), () => this.assumingToday(index));
  }

  /** Fetches in bulk what the samples will read. */
  async prefetchSamples(): Promise<void> {
    const tags = this.samples.map((index) => this.at(index));
    await this.reader.prefetchOutside(tags, await this.reader.pathsOf(this.at(this.last)));
  }

  /** Whether most definitions vanished at some earlier release, and two releases in a row were gaps for it. */
  async mayLieInGap(): Promise<boolean> {
    const isLoss = (later: Copy[], definitions: Copy[], gapNames?: string[]): boolean =>
      massLoss(later, { definitions, gapNames }, false) !== undefined;
    const isPastLoss = async (index: number): Promise<boolean> => {
      const { chosen: definitions } = await this.roughlyAt(index);
      // Copies among examples and tools count or not by what came before, so today's are chosen anew.
      return !isLoss((await this.choiceAt(this.last, { definitions })).chosen, definitions);
    };
    for (const sample of this.samples) {
      if (await isPastLoss(sample)) continue;
      const first = await firstWhere(sample + 1, this.last, isPastLoss);
      const { chosen: before } = await this.choiceAt(first - 1);
      const { chosen: gap } = await this.choiceAt(first, { definitions: before });
      const gapNames = gap.map(({ name }) => name);
      const { chosen: after } = await this.choiceAt(Math.min(first + 1, this.last), { definitions: before });
      if (isLoss(gap, before) && isLoss(after, before, gapNames)) return true;
    }
    return false;
  }
}

/** The precedent of the last of these full releases. Undefined where only reading all of them can tell. */
export async function probePrecedent(
  reader: ReleaseReader,
  releases: readonly Tag[],
  mayHaveGaps: boolean,
): Promise<Precedent | undefined> {
  if (releases.length < 2) return NO_PRECEDENT;
  const probe = new Probe(reader, releases);
  const alone = await probe.choiceAt(releases.length - 1);
  const previous = await probe.assumingToday(releases.length - 2, [...alone.chosen, ...alone.rivals]);
  const precedent = { definitions: previous.chosen };
  const following = await probe.choiceAt(releases.length - 1, precedent);
  if (placesOf(alone).join() !== placesOf(following).join()) return undefined;
  if (mayHaveGaps) await probe.prefetchSamples();
  const isOpen = (await probe.hasOlderRival(alone)) || (mayHaveGaps && (await probe.mayLieInGap()));
  return isOpen ? undefined : precedent;
}
