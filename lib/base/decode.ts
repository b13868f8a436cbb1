import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** UTF-8, or whatever a byte order mark names, as kubectl reads files. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes);
