import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { asList, asStrings, dig, type JsonObject, toJson } from '../../lib/base/json';
import { toDefinition } from '../../lib/crd/definition';
import { toYaml } from '../../lib/crd/yaml';
import { object, STRING, widget, widgetVersion } from '../../lib/rules/example';

export interface Outcome {
  ok: boolean;
  stdout: string;
  stderr: string;
}

const setting = (name: string): string => process.env[`CONFORMANCE_${name}`] ?? '';
const DEFINITIONS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';
const base64 = (text: string): string => Buffer.from(text).toString('base64');

export const SIZED = object({ size: STRING });
export const APPLIES = {
  client: 'kubectl apply -f -',
  server: 'kubectl apply --server-side --field-manager=gitops -f -',
};

/** A person's shell beside the test server, with a folder and an API group that no other test uses. */
export class Stage {
  readonly id = `s${randomUUID().slice(0, 8)}`;
  readonly group = `${this.id}.example.com`;
  readonly name = `widgets.${this.group}`;
  readonly folder = mkdtempSync(join(setting('FOLDER'), 'stage-'));
  readonly env: NodeJS.ProcessEnv = {
    ...process.env,
    PATH: `${setting('PATH')}:${process.env.PATH}`,
    KUBECONFIG: setting('KUBECONFIG'),
    KUBECACHEDIR: join(this.folder, 'kube'),
    CRDLOG_DATA: join(this.folder, 'data'),
  };
  /** Whether pasted blocks succeeded, failed or both. */
  readonly pasted = new Set<boolean>();
  /** A conversion webhook that the server cannot use: it is the server's own address. */
  readonly webhookDown = {
    conversion: {
      strategy: 'Webhook',
      webhook: { conversionReviewVersions: ['v1'], clientConfig: { url: `${setting('SERVER')}/no-webhook` } },
    },
  };

  /** A CRD that serves `versions` and stores in the first. */
  crd(versions: string[], rest: JsonObject = {}, spec = SIZED): JsonObject {
    const listed = versions.map((name, index) => widgetVersion(name, { storage: index === 0 }, spec));
    return widget(undefined, { group: this.group, versions: listed, ...rest });
  }

  object(version: string, name: string, spec: JsonObject = { size: name }, rest: JsonObject = {}): JsonObject {
    return { apiVersion: `${this.group}/${version}`, kind: 'Widget', metadata: { name }, spec, ...rest };
  }

  write(name: string, content: JsonObject | string): string {
    writeFileSync(join(this.folder, name), typeof content === 'string' ? content : toJson(content));
    return join(this.folder, name);
  }

  /** A new git repository with one release for each tag. Its path needs quoting. */
  async publish(releases: Record<string, JsonObject[]>): Promise<string> {
    const folder = mkdtempSync(join(this.folder, "the operator's "));
    const git = `git -C "${folder}" -c user.name=test -c user.email=test@example.com`;
    await this.must(`${git} init -q`);
    for (const [tag, crds] of Object.entries(releases)) {
      writeFileSync(join(folder, 'crds.yaml'), crds.map((crd) => toYaml(crd)).join('---\n'));
      await this.must(`${git} add -A && ${git} commit -q --allow-empty -m ${tag} && ${git} tag ${tag}`);
    }
    return folder;
  }

  /** Runs in a plain `bash -c`, which does not stop at failures. */
  run(command: string, input?: JsonObject): Promise<Outcome> {
    return new Promise((done) => {
      const options = { cwd: this.folder, env: this.env, maxBuffer: 2 ** 28 };
      const child = execFile('bash', ['-c', command], options, (error, stdout, stderr) =>
        done({ ok: !error, stdout, stderr }),
      );
      child.stdin?.end(input && toJson(input));
    });
  }

  async must(command: string, input?: JsonObject): Promise<string> {
    const { ok, stdout, stderr } = await this.run(command, input);
    expect(ok, `${command}\n${stderr}`).toBe(true);
    return stdout;
  }

  /** Pastes a block into a POSIX shell, which has to outlive it. */
  async paste(script: string | undefined): Promise<Outcome> {
    expect(script).toBeDefined();
    const { stdout, stderr } = await this.run(`sh ${this.write('pasted', `${script}\necho "status $?"\n`)}`);
    expect(stdout).toMatch(/status \d+\n$/);
    const ok = stdout.endsWith('status 0\n');
    this.pasted.add(ok);
    return { ok, stdout, stderr };
  }

  async succeeds(script: string | undefined): Promise<void> {
    const { ok, stderr } = await this.paste(script);
    expect(ok, stderr).toBe(true);
  }

  async fails(script: string | undefined, error: string | RegExp): Promise<void> {
    const { ok, stderr, stdout } = await this.paste(script);
    expect(stdout + stderr).toMatch(error);
    expect(ok).toBe(false);
  }

  /** The tests' own requests go straight to the server, since each kubectl takes a tenth of a second. */
  async api(method: string, path: string, body?: JsonObject): Promise<JsonObject> {
    const type = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json';
    const headers = { authorization: `Bearer ${setting('TOKEN')}`, 'content-type': type };
    const response = await fetch(setting('SERVER') + path, { method, headers, body: body && toJson(body) });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return (await response.json()) as JsonObject;
  }

  liveCrd(name = this.name): Promise<JsonObject> {
    return this.api('GET', `${DEFINITIONS}/${name}`);
  }

  async storedVersions(name = this.name): Promise<string[]> {
    return asStrings(dig(await this.liveCrd(name), 'status', 'storedVersions'));
  }

  async objects(version: string, plural = 'widgets', group = this.group): Promise<JsonObject[]> {
    return asList((await this.api('GET', `/apis/${group}/${version}/${plural}`)).items) as JsonObject[];
  }

  /** Server-side and without force, as Helm 4 does. It waits until kubectl can find every version. */
  async install(crd: JsonObject): Promise<void> {
    await this.must('kubectl apply --server-side --field-manager=installer -f -', crd);
    await this.served(crd);
  }

  async served(crd: JsonObject): Promise<void> {
    const { group, plural, kind, versions } = toDefinition(crd);
    for (const { name } of versions.filter(({ served }) => served)) {
      const isListed = async (): Promise<void> => {
        const { resources } = await this.api('GET', `/apis/${group}/${name}`);
        expect(resources).toContainEqual(expect.objectContaining({ name: plural, kind }));
      };
      await vi.waitFor(isListed, { timeout: 60_000, interval: 200 });
    }
    await this.must('sleep 1; rm -rf "$KUBECACHEDIR"');
  }

  /** One object under client-side apply and one under server-side apply. Both have to stay manageable that way. */
  async applyBoth(version: string, spec?: JsonObject, rest?: JsonObject): Promise<void> {
    const applies = Object.entries(APPLIES);
    await Promise.all(applies.map(([name, apply]) => this.must(apply, this.object(version, name, spec, rest))));
  }

  /** From now on the shell acts as a user who has only these rights. */
  async actWith(rules: JsonObject[]): Promise<void> {
    const [rbac, metadata] = ['rbac.authorization.k8s.io', { name: this.id }];
    await this.api('POST', `/apis/${rbac}/v1/clusterroles`, { metadata, rules });
    await this.api('POST', `/apis/${rbac}/v1/clusterrolebindings`, {
      metadata,
      roleRef: { apiGroup: rbac, kind: 'ClusterRole', name: this.id },
      subjects: [{ apiGroup: rbac, kind: 'User', name: this.id }],
    });
    const config = JSON.parse(readFileSync(setting('KUBECONFIG'), 'utf8'));
    config.users[0].user.as = this.id;
    this.env.KUBECONFIG = this.write('kubeconfig', config);
  }

  readOnly(): Promise<void> {
    const verbs = ['get', 'list'];
    return this.actWith([{ apiGroups: ['apiextensions.k8s.io', this.group], resources: ['*'], verbs }]);
  }

  async #etcd(call: string, body: JsonObject): Promise<JsonObject> {
    const response = await fetch(`${setting('ETCD')}/v3/kv/${call}`, { method: 'POST', body: toJson(body) });
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()) as JsonObject;
  }

  /** What etcd holds under a key's prefix, which the API never shows. */
  async stored(prefix: string): Promise<JsonObject[]> {
    const range = { key: base64(`/registry/${prefix}`), range_end: base64(`/registry/${prefix}\x7f`) };
    const pairs = asList((await this.#etcd('range', range)).kvs);
    return pairs.map((pair) => JSON.parse(Buffer.from(String(dig(pair, 'value')), 'base64').toString()));
  }

  /** Writes past the API server, to make what only an older one would accept. At most 128 entries at a time. */
  async store(entries: [key: string, value: JsonObject][]): Promise<void> {
    const success = entries.map(([key, value]) => ({
      request_put: { key: base64(`/registry/${key}`), value: base64(toJson(value)) },
    }));
    await this.#etcd('txn', { success });
  }

  /** Every CRD left behind would slow each later kubectl down. */
  async clear(): Promise<void> {
    const names = asList((await this.api('GET', DEFINITIONS)).items).map((crd) => String(dig(crd, 'metadata', 'name')));
    for (const name of names.filter((one) => one.includes(this.id))) await this.api('DELETE', `${DEFINITIONS}/${name}`);
  }
}
