/** Raise it when the reading of files changes, so that stored results are not used and releases are read again. */
export const READER_REVISION = 4;
