import { availableParallelism } from 'node:os';
import { z } from 'zod';
import { UserError } from '../base/error';
import { isLoopback } from '../base/loopback';

export const PUBLIC_FORGES = ['github.com', 'gitlab.com', 'bitbucket.org', 'codeberg.org'];
const HOSTED_REQUESTS_PER_MINUTE = 1200;

export interface Settings {
  /** The address to listen on. */
  host: string;
  /** Whether people other than this machine's user can reach the server, directly or through a proxy. */
  hosted: boolean;
  publicUrl?: URL;
  token?: string;
  /** Where a hosted server takes repositories from. */
  gitHosts: string[];
  /** How many reverse proxies stand in front, each adding to X-Forwarded-For. */
  proxies: number;
  /** For each client. Zero is no limit. */
  requestsPerMinute: number;
  /** Zero is never. */
  syncMinutes: number;
  /** How many ingests this process runs at once. */
  jobs: number;
  /** How many processes work out answers. */
  readers: number;
  webhookSecret?: string;
}

const WHOLE = 'must be a whole number from 0 to 30000';
const count = z.coerce.number({ error: WHOLE }).int(WHOLE).min(0, WHOLE).max(30_000, WHOLE);

function processes(least: number): z.ZodCoercedNumber {
  const error = `must be a whole number from ${least} to 64`;
  return z.coerce.number({ error }).int(error).min(least, error).max(64, error);
}

const ADDRESS = 'must be an http or https address, such as https://crds.example.com or https://example.com/crds';
/** A request may arrive with or without the sub-path, so that must not look like one of the server's own paths. */
const OWN_PATHS = /^\/(p|api|rules|compare|assets|healthz|_next|github\.com)(\/|$)/;
const siteAddress = z
  .url({ protocol: /^https?$/, error: ADDRESS })
  .transform((text) => new URL(text))
  .refine((url) => url.href === url.origin + url.pathname && /^(\/[\w.~-]+)*\/?$/.test(url.pathname), ADDRESS)
  .refine(({ pathname }) => !OWN_PATHS.test(pathname), 'must not have a path that starts like a page of crdlog');

const hostList = z.string().transform((text) => text.toLowerCase().match(/[^\s,]+/g) ?? []);

const environmentSchema = z.object({
  CRDLOG_URL: siteAddress.optional(),
  CRDLOG_TOKEN: z
    .string()
    .trim()
    .regex(/^[!-~]+$/, 'must be printable ASCII without spaces')
    .optional(),
  CRDLOG_GIT_HOSTS: hostList.optional(),
  CRDLOG_PROXIES: count.optional(),
  CRDLOG_RATE_LIMIT: count.optional(),
  CRDLOG_SYNC_MINUTES: count.default(60),
  CRDLOG_JOBS: processes(0).default(2),
  CRDLOG_READERS: processes(2).default(Math.max(2, Math.min(4, availableParallelism()))),
  CRDLOG_WEBHOOK_SECRET: z.string().optional(),
});

export function readSettings(host: string, environment: Record<string, string | undefined>): Settings {
  const parsed = environmentSchema.safeParse(
    Object.fromEntries(Object.entries(environment).filter(([, value]) => value)),
  );
  if (!parsed.success)
    throw new UserError(parsed.error.issues.map(({ path, message }) => `${path.join('.')} ${message}.`).join('\n'));
  const env = parsed.data;
  const hosted = !isLoopback(host) || env.CRDLOG_URL !== undefined;
  return {
    host,
    hosted,
    publicUrl: env.CRDLOG_URL,
    token: env.CRDLOG_TOKEN,
    gitHosts: env.CRDLOG_GIT_HOSTS ?? PUBLIC_FORGES,
    // Only a proxy can bring the public to a loopback address.
    proxies: env.CRDLOG_PROXIES ?? (hosted && isLoopback(host) ? 1 : 0),
    requestsPerMinute: env.CRDLOG_RATE_LIMIT ?? (hosted ? HOSTED_REQUESTS_PER_MINUTE : 0),
    syncMinutes: env.CRDLOG_SYNC_MINUTES,
    jobs: env.CRDLOG_JOBS,
    readers: env.CRDLOG_READERS,
    webhookSecret: env.CRDLOG_WEBHOOK_SECRET,
  };
}
