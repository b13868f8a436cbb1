import type { UserError } from '../base/error';

const STATUSES: Record<UserError['kind'], number> = {
  invalid: 400,
  forbidden: 403,
  'not-found': 404,
  unavailable: 503,
};

/** In seconds. */
export const RETRY_AFTER = '3';

/** The status and the headers that a refusal is sent with. */
export const headOf = ({ kind }: UserError): { status: number; headers: Record<string, string> } => ({
  status: STATUSES[kind],
  headers: kind === 'unavailable' ? { 'Retry-After': RETRY_AFTER } : {},
});

/** Whether an If-None-Match header names this weak tag. */
export const isKnownTo = (header: string | null | undefined, etag?: string): boolean =>
  (header ?? '').split(',').some((tag) => [etag, 'W/*'].includes(tag.trim().replace(/^(W\/)?/, 'W/')));
