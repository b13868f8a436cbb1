import { localRunner } from './blob-runner';

export const { run, close } = localRunner();
