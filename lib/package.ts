import { fileURLToPath } from 'node:url';

/** This file, and every bundle that it ends up in, lies one folder below package.json. */
export const PACKAGE_ROOT = fileURLToPath(new URL('..', import.meta.url));
