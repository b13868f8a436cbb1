import { boundedCache } from '../base/memo';
import type { Services } from '../services/context';
import type { Answer, Question } from './reader.worker';
import type { Readers } from './readers';

const CACHE_BYTES = 64 * 2 ** 20;
/** About what an entry takes beside its body and its key. */
const ENTRY_BYTES = 1000;

/** What a question's answer depends on. */
export interface Topic {
  /** Without one, it may depend on any project. */
  project?: string;
  /** Set for a question that may take seconds: what it is about, such as a range of releases. */
  slow?: string;
  /** Set for a page of the project list. */
  isList?: boolean;
}

interface Computation {
  answer: Promise<Answer>;
  abandoned: AbortController;
  askers: number;
}

/** Answers from a cache where it can. Equal questions share one computation, which stops when all who asked have left. */
export class Answers {
  private readonly cache = boundedCache<Answer>({ maxSize: CACHE_BYTES });
  private readonly computations = new Map<string, Computation>();

  constructor(
    private readonly services: Services,
    private readonly readers: Pick<Readers, 'ask'>,
  ) {}

  async get(question: Question, { project, slow, isList }: Topic, left: AbortSignal): Promise<Answer> {
    const stamp = await this.stampOf(project);
    const key = `${stamp} ${JSON.stringify(question)}`;
    const cached = this.cache.get(key);
    if (cached) return cached;
    left.throwIfAborted();
    const computation =
      this.computations.get(key) ?? this.start(key, question, slow && `${stamp} ${project} ${slow}`, isList);
    const leave = (): void => {
      if (--computation.askers > 0) return;
      this.computations.delete(key);
      computation.abandoned.abort();
    };
    computation.askers++;
    left.addEventListener('abort', leave);
    return computation.answer.finally(() => left.removeEventListener('abort', leave));
  }

  private start(key: string, question: Question, subject?: string, isList?: boolean): Computation {
    const abandoned = new AbortController();
    const compute = async (): Promise<Answer> => {
      const answer = await this.readers.ask(question, subject, abandoned.signal, isList);
      if (answer.status === 200) this.cache.set(key, answer, { size: answer.body.length + key.length + ENTRY_BYTES });
      return answer;
    };
    const answer = compute().finally(() => abandoned.signal.aborted || this.computations.delete(key));
    const computation = { answer, abandoned, askers: 0 };
    this.computations.set(key, computation);
    return computation;
  }

  /** Read from the store each time, since any process may have changed it. */
  private async stampOf(name?: string): Promise<string> {
    const { store } = this.services;
    const series = name === undefined ? undefined : (await store.project(name))?.series;
    return series ? `${series.id}.${series.revision}.${series.syncedAt}` : String(await store.catalogue.revision());
  }
}
