import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { HelmStage } from '../../scripts/conformance/helm';
import { BOTH, specsOf, uidsOf } from '../../scripts/conformance/rehearsals/scene';
import { APPLIES, Stage } from '../../scripts/conformance/stage';
import { toYaml } from '../crd/yaml';
import { INTEGER, object, STRING } from '../rules/example';

const TIERED = object({ size: STRING, tier: STRING });

/** Gives a way to run `crdlog plan` towards the last of the releases. */
async function planner(stage, releases) {
  stage.env.REPO = await stage.publish(releases);
  const run = async (flags) => {
    const to = Object.keys(releases).at(-1);
    const { stdout, stderr } = await stage.run(`crdlog plan --repo "$REPO" --to ${to} ${flags}; echo $? >&2`);
    return { stdout, stderr, code: Number(stderr.trim().split('\n').at(-1)) };
  };
  const json = async (flags = '') => {
    const { stdout, stderr, code } = await run(`--format json ${flags}`);
    expect(stdout, stderr).not.toBe('');
    return { ...JSON.parse(stdout), code };
  };
  return { run, json };
}

async function carryOut(stage, { steps }) {
  for (const command of steps.flatMap(({ commands }) => commands)) await stage.must(command);
}

const hits = ({ results }) =>
  results.filter(({ verdict }) => verdict !== 'ok').map((one) => `${one.name} ${one.verdict}`);

/** Only v2.0.0 has both versions, and v3.0.0 drops `tier`. */
async function needingAStop(stage, rest = {}) {
  const releases = {
    'v1.0.0': [stage.crd(['v1alpha1'])],
    'v1.1.0': [stage.crd(['v1alpha1'], {}, TIERED)],
    'v2.0.0': [stage.crd(['v1', 'v1alpha1'], rest, TIERED)],
    'v2.1.0': [stage.crd(['v1'], {}, TIERED)],
    'v3.0.0': [stage.crd(['v1'])],
  };
  await stage.install(releases['v1.1.0'][0]);
  await stage.applyBoth('v1alpha1');
  return { releases, ...(await planner(stage, releases)) };
}

const scene = (title, play) =>
  test(title, async () => {
    const stage = new Stage();
    await play(stage);
    await stage.clear();
  });

describe.concurrent('a plan, carried out word for word', () => {
  scene('an upgrade that needs a stop', async (stage) => {
    const { json } = await needingAStop(stage);
    await stage.must(APPLIES.client, stage.object('v1alpha1', 'tiered', { size: 'confidential', tier: 'gold' }));
    const before = await stage.objects('v1alpha1');
    const plan = await json();
    expect(plan).toMatchObject({ code: 1, from: 'v1.1.0', stops: ['v2.0.0', 'v3.0.0'], kubernetes: '1.34' });
    expect(hits(plan)).toEqual(['tiered pruned']);
    expect(JSON.stringify(plan)).not.toContain('confidential');
    expect(await stage.objects('v1alpha1')).toEqual(before);

    await carryOut(stage, plan);
    expect(uidsOf(await stage.objects('v1'))).toEqual(uidsOf(before));
    await stage.applyBoth('v1', { size: 'edited' });
    expect(await stage.must('cat crdlog-backup/*/v1alpha1.yaml')).toContain('tier: gold');
    expect(await json()).toMatchObject({ code: 0, from: 'v3.0.0', stops: [], steps: [] });
  });

  scene('the way back closes at the step that the plan names', async (stage) => {
    const { json, releases } = await needingAStop(stage);
    const { steps, wayBackCloses } = await json();
    const goBack = () =>
      stage.run('kubectl apply --server-side --force-conflicts --dry-run=server -f -', releases['v1.1.0'][0]);
    await carryOut(stage, { steps: steps.slice(0, wayBackCloses.step - 1) });
    expect((await goBack()).ok).toBe(true);
    await carryOut(stage, { steps: [steps[wayBackCloses.step - 1]] });
    expect((await goBack()).stderr).toContain('status.storedVersions');
  });

  scene(
    "a storage switch in place, from the runbook's blocks, in a context that is not the current one",
    async (stage) => {
      const releases = { 'v1.0.0': [stage.crd(['v1alpha1', 'v1'])], 'v2.0.0': [stage.crd(['v1'])] };
      await stage.install(releases['v1.0.0'][0]);
      await stage.applyBoth('v1alpha1');
      const { run } = await planner(stage, releases);
      const { KUBECONFIG } = stage.env;
      const config = JSON.parse(readFileSync(KUBECONFIG, 'utf8'));
      // The current context is the same server with a token that it refuses.
      config.users.push({ name: 'nobody', user: { token: 'wrong' } });
      config.contexts.push({ name: 'other', context: { cluster: 'test', user: 'nobody' } });
      stage.env.KUBECONFIG = stage.write('kubeconfig', { ...config, 'current-context': 'other' });

      const { stdout, code } = await run('--context test --format markdown');
      expect([code, stdout]).toEqual([0, expect.stringContaining('go straight to `v2.0.0`')]);
      for (const [, block] of stdout.matchAll(/^```sh\n(.*?)^```/gms)) await stage.succeeds(block);
      stage.env.KUBECONFIG = KUBECONFIG;
      expect(await stage.storedVersions()).toEqual(['v1']);
      expect(specsOf(await stage.objects('v1'))).toEqual(BOTH);
      await stage.applyBoth('v1', { size: 'edited' });
    },
  );

  scene('a renamed group', async (stage) => {
    const group = `new.${stage.group}`;
    const releases = { 'v1.0.0': [stage.crd(['v1'])], 'v2.0.0': [stage.crd(['v1'], { group })] };
    await stage.install(releases['v1.0.0'][0]);
    await stage.applyBoth('v1');
    const { json } = await planner(stage, releases);
    await carryOut(stage, await json());
    expect(specsOf(await stage.objects('v1', 'widgets', group))).toEqual(BOTH);
    expect(specsOf(await stage.objects('v1'))).toEqual(BOTH);
  });

  scene('a changed scope, which only a replacement reaches', async (stage) => {
    const releases = { 'v1.0.0': [stage.crd(['v1'])], 'v2.0.0': [stage.crd(['v1'], { scope: 'Cluster' })] };
    await stage.install(releases['v1.0.0'][0]);
    await stage.applyBoth('v1');
    const plan = await (await planner(stage, releases)).json();
    expect(plan.steps[plan.wayBackCloses.step - 1]).toMatchObject({ kind: 'replace', undo: expect.any(String) });
    await carryOut(stage, plan);
    expect((await stage.liveCrd()).spec.scope).toBe('Cluster');
    expect(specsOf(await stage.objects('v1'))).toEqual(BOTH);
  });

  scene('the server takes the updates that the plan says it will', async (stage) => {
    const spec = (rest, required) =>
      object({ size: STRING, racks: { ...INTEGER, ...rest }, zone: STRING }, { required });
    const releases = {
      'v1.0.0': [stage.crd(['v1'], {}, spec({ default: 1 }, []))],
      'v2.0.0': [stage.crd(['v1'], {}, spec({ default: 2, maximum: 5 }, ['zone']))],
    };
    await stage.install(releases['v1.0.0'][0]);
    const specs = { large: { racks: 9, zone: 'a' }, plain: { zone: 'a' }, zoneless: { racks: 3 } };
    for (const [name, given] of Object.entries(specs))
      await stage.must(APPLIES.server, stage.object('v1', name, given));
    const { json } = await planner(stage, releases);
    const plan = await json();
    expect(plan.results).toMatchObject([
      { verdict: 'ok', issues: [{ toleratedUnder: 'spec.racks' }] },
      { verdict: 'ok', defaults: [{ path: 'spec.racks', from: 1, to: 2, kept: true }] },
      { verdict: 'rejected' },
    ]);
    expect(hits(await json('--kubernetes 1.29'))).toEqual(['large rejected', 'zoneless rejected']);

    await carryOut(stage, plan);
    const edit = async (name, change) =>
      (await stage.run(`kubectl patch ${stage.name} ${name} --type=merge -p '${JSON.stringify({ spec: change })}'`)).ok;
    const edits = [
      edit('large', { size: 'b' }),
      edit('large', { racks: 8 }),
      edit('plain', { size: 'b' }),
      edit('zoneless', { size: 'b' }),
    ];
    expect(await Promise.all(edits)).toEqual([true, false, true, false]);
    expect(specsOf(await stage.objects('v1'))[1].racks).toBe(1);
  });

  scene("CRDs that Helm left behind in a chart's crds/", async (stage) => {
    const releases = { 'v1.0.0': [stage.crd(['v1'])], 'v2.0.0': [stage.crd(['v1'], {}, TIERED)] };
    const helm = new HelmStage(stage);
    const [old, next] = Object.values(releases).map(([crd]) => ({ 'crds/widgets.yaml': toYaml(crd) }));
    await helm.write(old, next);
    await helm.install();
    await helm.upgrade();
    const plan = await (await planner(stage, releases)).json();
    expect(plan.position).toMatchObject({ release: 'v1.0.0', definitions: [{ manager: { tool: 'helm-crds' } }] });
    await carryOut(stage, plan);
    await stage.must(APPLIES.server, stage.object('v1', 'a', { tier: 'gold' }));
  });

  scene('a user with the documented role gets the whole plan, and can carry none of it out', async (stage) => {
    const { json } = await needingAStop(stage);
    const whole = await json();
    const [, role] = /```yaml\n(.*?)```/s.exec(readFileSync('docs/plan.md', 'utf8'));
    const { rules } = JSON.parse(
      await stage.must(
        `kubectl create --dry-run=client -o json -f ${stage.write('role.yaml', role.replace('example.com', stage.group))}`,
      ),
    );
    await stage.actWith(rules);
    expect(await json()).toEqual(whole);
    await expect(carryOut(stage, whole)).rejects.toThrow();
    expect(await stage.storedVersions()).toEqual(['v1alpha1']);
  });
});

describe.concurrent('a partial plan', () => {
  scene('the user may not list the objects', async (stage) => {
    const { json, run } = await needingAStop(stage);
    await stage.actWith([{ apiGroups: ['apiextensions.k8s.io'], resources: ['*'], verbs: ['list'] }]);
    const plan = await json();
    expect(plan).toMatchObject({ code: 2, outcome: 'partial', stops: ['v2.0.0', 'v3.0.0'] });
    expect(plan.unseen).toMatchObject([{ what: 'objects', crd: stage.name, cause: 'forbidden' }]);
    expect(plan.steps.map(({ kind }) => kind)).toContain('mend');
    expect((await run('')).stdout).toContain('The plan is partial');
  });

  scene('the user may not list the CRDs', async (stage) => {
    const { json } = await planner(stage, { 'v1.0.0': [stage.crd(['v1'])] });
    await stage.actWith([]);
    expect(await json()).toMatchObject({ code: 2, from: null, unseen: [{ what: 'definitions', cause: 'forbidden' }] });
  });

  scene('the conversion webhook is down', async (stage) => {
    const { json, releases } = await needingAStop(stage, stage.webhookDown);
    await stage.install(releases['v2.0.0'][0]);
    const plan = await json();
    expect(plan).toMatchObject({ code: 2, from: 'v2.0.0', unseen: [{ what: 'objects', cause: 'webhook' }] });
    // Even someone who goes on after each failure loses nothing.
    for (const command of plan.steps.flatMap(({ commands }) => commands)) await stage.run(command);
    expect(specsOf(await stage.objects('v1alpha1'))).toEqual(BOTH);
    expect(await stage.storedVersions()).toEqual(['v1alpha1', 'v1']);
  });

  scene('the server does not let the user in', async (stage) => {
    const { json } = await planner(stage, { 'v1.0.0': [stage.crd(['v1'])] });
    const config = JSON.parse(readFileSync(stage.env.KUBECONFIG, 'utf8'));
    stage.env.KUBECONFIG = stage.write('kubeconfig', {
      ...config,
      users: [{ name: 'test', user: { token: 'wrong' } }],
    });
    expect(await json()).toMatchObject({ code: 2, steps: [], unseen: [{ cause: 'unreachable' }] });
  });
});

test('20,000 objects are planned within 300 MiB, and the plan is carried out', async () => {
  const [stage, count] = [new Stage(), 20_000];
  const releases = { 'v1.0.0': [stage.crd(['v1'], {}, TIERED)], 'v2.0.0': [stage.crd(['v1'])] };
  // Straight into etcd, which takes a second where the API would take minutes.
  const entries = Array.from({ length: count }, (_, index) => {
    const metadata = {
      name: `w${index}`,
      namespace: 'default',
      uid: `${index}`,
      creationTimestamp: '2025-01-01T00:00:00Z',
    };
    const spec = { size: 'x'.repeat(1000), ...(index % 1000 === 0 && { tier: 'gold' }) };
    return [`${stage.group}/widgets/default/w${index}`, stage.object('v1', '', spec, { metadata })];
  });
  for (let start = 0; start < count; start += 125) await stage.store(entries.slice(start, start + 125));
  await stage.install(releases['v1.0.0'][0]);
  const { json } = await planner(stage, releases);
  const meter = "process.on('exit', () => require('fs').writeFileSync('peak', String(process.resourceUsage().maxRSS)))";
  stage.env.NODE_OPTIONS = `--require ${stage.write('meter.cjs', meter)}`;

  const plan = await json();
  const mebibytes = Math.round(Number(await stage.must('cat peak')) / 1024);
  console.log(`Planning ${count} objects took ${mebibytes} MiB.`);
  expect(plan.summary).toMatchObject({ ok: count - 20, pruned: 20 });
  expect(plan.results).toHaveLength(count);
  expect(mebibytes).toBeLessThan(300);
  await carryOut(stage, plan);
  expect((await stage.api('GET', `/apis/${stage.group}/v1/namespaces/default/widgets/w0`)).spec.tier).toBeUndefined();
});
