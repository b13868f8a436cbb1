import { UserError } from '../base/error';
import { boundedCache } from '../base/memo';
import { WorkerProcess } from '../jobs/worker-process';
import type { Installation } from '../services/context';
import type { Answer, Question, ReadTask } from './reader.worker';

/** How many questions may wait for one process. A slow one takes up to seconds, and a quick one milliseconds. */
export const MAX_WAITING = { slow: 12, quick: 256 };
/** Ending a process costs it its caches and a new start, so abandoned work gets this long to finish. */
const GRACE_MS = 500;
const IDLE_MS = 3_600_000;
/** Pages of the list go first, as each is one query. After this many another question has its turn. */
const LISTS_IN_A_ROW = 3;

/** The subject of a slow question that shares no work with any other. */
export const NO_SUBJECT = '';

type Waiting = () => void;

/** `first` is for a part of what the process has worked out, and `list` for the project list, which is one query. */
type Lane = 'first' | 'list' | 'usual';

/** One process, and the questions that wait for it. */
class Reader {
  private readonly waiting: Waiting[] = [];
  private readonly waitingLists: Waiting[] = [];
  private listsInARow = 0;
  private isBusy = false;
  readonly process: WorkerProcess<ReadTask, Answer>;

  constructor(niceness: number) {
    this.process = new WorkerProcess('server/reader', { niceness, idleMs: IDLE_MS });
  }

  get load(): number {
    return this.waiting.length + this.waitingLists.length + Number(this.isBusy);
  }

  async ask(task: ReadTask, abandoned: AbortSignal, lane: Lane = 'usual'): Promise<Answer> {
    if (this.isBusy) await this.turn(abandoned, lane);
    this.isBusy = true;
    this.listsInARow = lane === 'list' ? this.listsInARow + 1 : 0;
    const ending = new AbortController();
    let grace: NodeJS.Timeout | undefined;
    const startGrace = (): void => {
      grace = setTimeout(() => ending.abort(), GRACE_MS);
    };
    abandoned.addEventListener('abort', startGrace);
    try {
      return await this.process.run(task, ending.signal);
    } finally {
      abandoned.removeEventListener('abort', startGrace);
      clearTimeout(grace);
      const next =
        (this.listsInARow < LISTS_IN_A_ROW ? this.waitingLists : this.waiting).shift() ??
        this.waiting.shift() ??
        this.waitingLists.shift();
      this.isBusy = next !== undefined;
      next?.();
    }
  }

  private turn(abandoned: AbortSignal, lane: Lane): Promise<void> {
    const queue = lane === 'list' ? this.waitingLists : this.waiting;
    return new Promise((resolve, reject) => {
      queue[lane === 'first' ? 'unshift' : 'push'](resolve);
      abandoned.addEventListener('abort', () => {
        if (queue.includes(resolve)) queue.splice(queue.indexOf(resolve), 1);
        reject(abandoned.reason);
      });
    });
  }
}

const leastLoaded = (readers: Reader[]): Reader =>
  readers.reduce((best, next) => (next.load < best.load ? next : best));

/** The processes that work out answers. Half of them take comparisons, so that no other question waits behind one. */
export class Readers {
  private readonly quick: Reader[];
  private readonly slow: Reader[];
  /** Which process has worked a comparison out, and so can tell its parts at once. */
  private readonly holders = boundedCache<Reader>({ max: 32 });

  constructor(
    private readonly installation: Installation,
    count: number,
  ) {
    this.quick = Array.from({ length: Math.floor(count / 2) }, () => new Reader(0));
    this.slow = Array.from({ length: Math.ceil(count / 2) }, () => new Reader(5));
    // The others start when these are busy. A failure here is met again by the first question.
    for (const reader of [this.quick[0], this.slow[0]])
      reader?.ask({ installation }, new AbortController().signal).catch(() => {});
  }

  /** `subject` marks a slow question. Those with the same subject rest on the same work. */
  async ask(question: Question, subject: string | undefined, abandoned: AbortSignal, isList = false): Promise<Answer> {
    const holder = subject ? this.holders.get(subject) : undefined;
    const reader = holder ?? leastLoaded(subject === undefined ? this.quick : this.slow);
    if (reader.load > MAX_WAITING[subject === undefined || holder ? 'quick' : 'slow'])
      throw new UserError('The server has too much to work out just now. Try again in a few seconds.', 'unavailable');
    const lane = holder ? 'first' : isList ? 'list' : 'usual';
    const answer = await reader.ask({ installation: this.installation, question }, abandoned, lane);
    if (subject && answer.status === 200) this.holders.set(subject, reader);
    return answer;
  }

  async close(): Promise<void> {
    await Promise.all([...this.quick, ...this.slow].map((reader) => reader.process.close()));
  }
}
