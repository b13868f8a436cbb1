type RequestHeaders = Pick<Headers, 'get'>;

/** The sub-path under which people reach this server, or nothing. */
export const baseOf = (headers: RequestHeaders): string => headers.get('x-forwarded-prefix') ?? '';

/** The whole address, sub-path included. lib/server always sets these headers. */
export const originOf = (headers: RequestHeaders): string =>
  `${headers.get('x-forwarded-proto') ?? 'http'}://${headers.get('x-forwarded-host') ?? headers.get('host')}${baseOf(headers)}`;
