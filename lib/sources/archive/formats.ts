/** Archives are told by their first bytes, as an address or a pipe has no file ending to go by. */

const hasAt = (bytes: Uint8Array, offset: number, magic: string): boolean =>
  [...magic].every((character, i) => bytes[offset + i] === character.charCodeAt(0));

export const isGzip = (bytes: Uint8Array): boolean => hasAt(bytes, 0, '\x1f\x8b');
export const isZip = (bytes: Uint8Array): boolean => hasAt(bytes, 0, 'PK\x03\x04');
export const isTar = (bytes: Uint8Array): boolean => hasAt(bytes, 257, 'ustar\0') || hasAt(bytes, 257, 'ustar  \0');

export const isArchive = (bytes: Uint8Array): boolean =>
  [isGzip, isZip, isTar, isOtherwisePacked].some((is) => is(bytes));

/** zstd, xz and bzip2, which are not read. */
export const isOtherwisePacked = (bytes: Uint8Array): boolean =>
  ['\x28\xb5\x2f\xfd', '\xfd7zXZ', 'BZh9'].some((magic) => hasAt(bytes, 0, magic));
