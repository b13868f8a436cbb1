import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { decodeText } from '../../base/decode';
import { asList, asString, dig, isObject, type Json } from '../../base/json';
import { type Authorization, basic } from './web';

/** The credentials that `helm repo add`, `helm registry login` and `docker login` have stored. */

export const DOCKER_HUB = 'registry-1.docker.io';
const DOCKER_HUB_KEY = 'https://index.docker.io/v1/';
const HELPER_MS = 20_000;

/** A password as an Authorization header, or a refresh token to trade for an access token. */
export type Login = { basic: string } | { identityToken: string };

function helmFile(variable: string, ...path: string[]): string {
  const { env, platform } = process;
  const system = { darwin: join(homedir(), 'Library/Preferences'), win32: env.APPDATA }[platform as string];
  const folder = env.HELM_CONFIG_HOME || join(env.XDG_CONFIG_HOME || system || join(homedir(), '.config'), 'helm');
  return env[variable] || join(folder, ...path);
}

/** Another program's file that is absent or broken holds no credentials. */
const readConfig = (file: string): Promise<Json | undefined> =>
  readFile(file)
    .then((bytes) => load(decodeText(bytes), { schema: FAILSAFE_SCHEMA, json: true }) as Json)
    .catch(() => undefined);

/** The credentials of the chart repository that `url` lies in. */
export async function repositoryLogin(url: URL): Promise<Authorization | undefined> {
  const config = await readConfig(helmFile('HELM_REPOSITORY_CONFIG', 'repositories.yaml'));
  const entries = asList(dig(config, 'repositories')).map((entry) => {
    const [base = '', user = '', password = ''] = ['url', 'username', 'password'].map((key) =>
      asString(dig(entry, key)),
    );
    return { base: URL.canParse(base) ? new URL(base.replace(/\/*$/, '/')).href : '', user, password };
  });
  const [nearest] = entries
    .filter(({ base, user, password }) => base && (user || password) && url.href.startsWith(base))
    .sort((a, b) => b.base.length - a.base.length);
  return nearest && { origin: url.origin, value: basic(nearest.user, nearest.password) };
}

/** Docker's protocol for credential helpers: the server on standard input, and JSON in return. */
function askHelper(helper: string, server: string): Promise<Login | undefined> {
  if (!/^[\w.-]+$/.test(helper)) return Promise.resolve(undefined);
  const answer = new Promise<string>((resolve, reject) => {
    const child = execFile(`docker-credential-${helper}`, ['get'], { timeout: HELPER_MS }, (error, output) =>
      error ? reject(error) : resolve(output),
    );
    child.stdin?.on('error', () => {}).end(server);
  });
  return answer
    .then((output): Login | undefined => {
      const { Username: user = '', Secret: secret } = JSON.parse(output);
      if (!secret) return undefined;
      return user === '<token>' ? { identityToken: secret } : { basic: basic(user, secret) };
    })
    .catch(() => undefined);
}

async function loginIn(config: Json | undefined, server: string): Promise<Login | undefined> {
  const helper = asString(dig(config, 'credHelpers', server)) ?? asString(dig(config, 'credsStore'));
  const helped = helper && (await askHelper(helper, server));
  if (helped) return helped;
  const hostOf = (key: string): string => key.replace(/^https?:\/\//, '').replace(/\/.*/, '');
  const auths = dig(config, 'auths');
  const entry = Object.entries(isObject(auths) ? auths : {}).find(([key]) => hostOf(key) === hostOf(server))?.[1];
  const [identityToken, auth, user, password] = ['identitytoken', 'auth', 'username', 'password'].map((key) =>
    asString(dig(entry, key)),
  );
  if (identityToken) return { identityToken };
  if (auth) return { basic: `Basic ${auth}` };
  return user && password ? { basic: basic(user, password) } : undefined;
}

/** Helm's login for a registry's host, or else Docker's. */
export async function registryLogin(host: string): Promise<Login | undefined> {
  const docker = join(process.env.DOCKER_CONFIG || join(homedir(), '.docker'), 'config.json');
  for (const file of [helmFile('HELM_REGISTRY_CONFIG', 'registry', 'config.json'), docker]) {
    const login = await loginIn(await readConfig(file), host === DOCKER_HUB ? DOCKER_HUB_KEY : host);
    if (login) return login;
  }
  return undefined;
}
