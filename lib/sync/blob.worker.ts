import { parentPort } from 'node:worker_threads';
import { type BlobTask, inlineRunner } from './blob-task';

const runner = inlineRunner();

parentPort?.on('message', ({ id, task }: { id: number; task: BlobTask }) =>
  runner.run(task).then(
    (result) => parentPort?.postMessage({ id, result }),
    ({ name, message }: Error) => parentPort?.postMessage({ id, failure: { name, message } }),
  ),
);
