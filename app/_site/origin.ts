/** The address under which people reach this server. lib/server always sets both headers. */
export const originOf = (headers: Pick<Headers, 'get'>): string =>
  `${headers.get('x-forwarded-proto') ?? 'http'}://${headers.get('x-forwarded-host') ?? headers.get('host')}`;
