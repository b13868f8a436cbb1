import { isIP } from 'node:net';
import { UserError } from '../../base/error';
import { type Login, registryLogin } from '../http/logins';
import { type Answer, authorizationIn, refusalOf, shown, type Web } from '../http/web';

const TOKEN_BYTES = 1024 * 1024;

export const loginAdvice = (host: string): string =>
  `Log in with \`helm registry login ${host}\` or \`docker login ${host}\`.`;

/** Docker Hub and GitLab issue tokens from a sibling of the registry's host. Any other host is a stranger. */
export function isOwnTokenHost(registry: string, tokens: string): boolean {
  const labels = registry.split('.');
  const domain = labels.length > 2 ? labels.slice(1).join('.') : registry;
  return tokens === registry || (!isIP(registry) && `.${tokens}`.endsWith(`.${domain}`));
}

const parameterOf = (challenge: string, name: string): string | undefined => {
  const [, quoted, bare] = new RegExp(`[\\s,]${name}=(?:"([^"]*)"|([^\\s,]*))`, 'i').exec(challenge) ?? [];
  return quoted ?? bare;
};

function askForToken(web: Web, realm: URL, wanted: Record<string, string>, login: Login | undefined): Promise<Answer> {
  if (login && 'identityToken' in login) {
    const form = { ...wanted, grant_type: 'refresh_token', refresh_token: login.identityToken, client_id: 'crdlog' };
    const headers = { 'content-type': 'application/x-www-form-urlencoded' };
    return web.ask(realm, { method: 'POST', headers, body: String(new URLSearchParams(form)), limit: TOKEN_BYTES });
  }
  const url = new URL(realm);
  for (const [name, value] of Object.entries(wanted)) url.searchParams.set(name, value);
  return web.ask(url, { authorization: login && { origin: url.origin, value: login.basic }, limit: TOKEN_BYTES });
}

function tokenIn({ body, url }: Answer): string {
  try {
    const answer = JSON.parse(String(body));
    const token = answer.token || answer.access_token;
    if (/^[!-~]+$/.test(token ?? '')) return token;
  } catch {
    // The message below covers it, without repeating what may be a secret.
  }
  throw new UserError(`${shown(url)} answered without a token. Try again later.`, 'unavailable');
}

/** The Authorization header that meets a registry's WWW-Authenticate challenge, if there is one. */
export async function authorize(web: Web, repository: URL, challenge: string): Promise<string | undefined> {
  const written = authorizationIn(repository);
  const login: Login | undefined = written ? { basic: written.value } : await registryLogin(repository.host);
  const named = /\bbearer\b/i.test(challenge) && parameterOf(challenge, 'realm');
  if (!named || !URL.canParse(named)) return login && 'basic' in login ? login.basic : undefined;
  const realm = new URL(named);
  const isOwn = isOwnTokenHost(repository.hostname, realm.hostname);
  const service = parameterOf(challenge, 'service');
  const scope = parameterOf(challenge, 'scope') ?? `repository:${repository.pathname.slice(1)}:pull`;
  const wanted = { ...(service && { service }), scope };
  const answer = await askForToken(web, realm, wanted, isOwn ? login : await registryLogin(realm.host));
  if (answer.status === 200) return `Bearer ${tokenIn(answer)}`;
  const stranger = `Its tokens come from ${realm.host}, which is given only credentials that are stored for that host.`;
  const { message } = refusalOf(answer, realm, { login: isOwn ? loginAdvice(repository.host) : stranger });
  throw new UserError(`Cannot get a token for ${repository.host}${repository.pathname}: ${message}`, 'unavailable');
}
