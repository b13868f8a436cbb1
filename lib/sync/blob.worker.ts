import { blobRunner } from './blob-task';

export default blobRunner();
