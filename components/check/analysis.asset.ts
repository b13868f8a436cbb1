import type { Answer, Call } from './analysis';
import { operations } from './operations';

function answer({ id, name, input }: Call): Answer {
  try {
    return { id, output: operations[name](input as never) };
  } catch (error) {
    return { id, error: (error as Error).message };
  }
}

self.onmessage = ({ data }: MessageEvent<Call>) => self.postMessage(answer(data));
