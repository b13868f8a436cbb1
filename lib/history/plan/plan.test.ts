import { describe, expect, test } from 'vitest';
import { planMarkdown } from '../../formats/plan/markdown';
import { liveDefinitions } from '../../migrate/plan/live';
import { startSentences } from '../../migrate/plan/wording';
import { composite } from '../../rules/crossplane/example';
import { object, STRING, widget, widgetVersion } from '../../rules/example';
import { rangeReport } from '../range';
import { ingested } from '../testing/history';
import { planUpgrade } from './plan';

const WEBHOOK = {
  conversion: { strategy: 'Webhook', webhook: { clientConfig: { service: { name: 'hook', namespace: 'system' } } } },
};
const GADGET = { names: { kind: 'Gadget', plural: 'gadgets' } };

/** It stores in the first of `versions`, and does not serve one that ends in `!`. */
function crd(versions, fields = ['size'], rest = {}) {
  const spec = object(Object.fromEntries(fields.map((name) => [name, STRING])));
  const listed = versions.map((name, index) =>
    widgetVersion(name.replace('!', ''), { storage: index === 0, served: !name.endsWith('!') }, spec),
  );
  return widget(undefined, { versions: listed, ...rest });
}

async function planner(releases) {
  const files = Object.entries(releases).map(([tag, crds]) => [tag, { 'crds/all.yaml': crds }]);
  const { history } = await ingested(Object.fromEntries(files));
  const report = (from, to) => rangeReport(history, from, to, { proofs: false });
  return (from, to = 'latest', rest = {}) => planUpgrade(history, { from, to, report, keepAll: true, ...rest });
}

const cluster = (crds, rest = {}) => ({ definitions: liveDefinitions(crds), ...rest });
const marked = (manifest, marks) => ({ ...manifest, metadata: { ...manifest.metadata, ...marks } });
const holding = (spec, rest = {}) => ({
  async list({ group, version, plural }, onPage) {
    if (plural === 'widgets')
      onPage([{ apiVersion: `${group}/${version}`, kind: 'Widget', metadata: { name: 'a' }, spec, ...rest }]);
  },
});
const kinds = ({ steps }) => steps.map(({ kind }) => kind).join(' ');
const commandsOf = ({ steps }, wanted) =>
  steps.flatMap(({ kind, commands }) => (kind === wanted ? commands : [])).join('\n');

const RELEASES = {
  'v1.0.0': [crd(['v1alpha1']), crd(['v1'], ['a'], GADGET)],
  'v1.1.0': [crd(['v1alpha1'], ['size', 'tier']), crd(['v1'], ['a', 'b'], GADGET)],
  'v1.1.1': [crd(['v1alpha1'], ['size', 'tier']), crd(['v1'], ['a', 'b'], GADGET)],
  'v2.0.0': [crd(['v1alpha1', 'v1beta1']), crd(['v1'], ['a', 'b'], GADGET)],
  'v2.1.0': [crd(['v1beta1', 'v1alpha1']), crd(['v1'], ['a', 'b', 'c'], GADGET)],
  'v2.2.0-rc.1': [crd(['v1', 'v1beta1', 'v1alpha1']), crd(['v1'], ['a', 'b', 'c'], GADGET)],
  'v3.0.0': [crd(['v1beta1', 'v1'], ['size', 'tier'])],
  'v4.0.0': [crd(['v1'], ['size', 'tier'])],
};
const plan = await planner(RELEASES);

describe('the route', () => {
  test.each([
    ['v1.0.0', 'v4.0.0', ['v2.1.0', 'v3.0.0', 'v4.0.0']],
    ['v1.0.0', 'v2.1.0', ['v2.1.0']],
    ['v3.0.0', 'v4.0.0', ['v4.0.0']],
    ['v4.0.0', 'latest', []],
  ])('from %s to %s', async (from, to, stops) => {
    expect((await plan(from, to)).stops).toEqual(stops);
  });

  test('only goes forward', () => expect(plan('v3.0.0', 'v1.0.0')).rejects.toThrow('only goes forward'));

  test('takes what is stored from the cluster, where the history has to assume the worst', async () => {
    const [widgets, gadgets] = RELEASES['v2.1.0'];
    const storing = (...storedVersions) => cluster([{ ...widgets, status: { storedVersions } }, gadgets]);
    for (const [from, isTrimmed] of [
      ['v2.1.0', true],
      [storing('v1alpha1', 'v1beta1'), true],
      [storing('v1beta1'), false],
    ])
      expect(commandsOf(await plan(from, 'v3.0.0'), 'migrate').includes('storedVersions')).toBe(isTrimmed);
  });

  test("stops for the project's webhook, though the target still lists the version", async () => {
    const releases = {
      'v1.0.0': [crd(['v1beta1'])],
      'v2.0.0': [crd(['v1', 'v1beta1'], ['size'], WEBHOOK)],
      'v3.0.0': [crd(['v1', 'v1beta1!'])],
    };
    const made = await (await planner(releases))(cluster(releases['v1.0.0'], holding({ size: 'a' })));
    expect(made).toMatchObject({
      stops: ['v2.0.0', 'v3.0.0'],
      outcome: 'partial',
      results: [{ verdict: 'unchecked' }],
    });
    expect(kinds(made)).toBe('back-up install operator verify back-up mend migrate install operator verify');
    expect(commandsOf(made, 'install')).toContain('"strategy":"None"');
  });

  test('has no steps where the cluster is too old for the target, or ahead of every release', async () => {
    const ruled = widget(object({ size: STRING }, { 'x-kubernetes-validations': [{ rule: 'has(self.size)' }] }));
    const other = await planner({ 'v1.0.0': [crd(['v1'])], 'v2.0.0': [ruled] });
    const tooOld = await other('v1.0.0', 'latest', { kubernetes: '1.23' });
    expect(tooOld).toMatchObject({ outcome: 'breaks', steps: [], blockers: [{ kind: 'kubernetes', lowest: '1.25' }] });
    expect(await other(cluster([crd(['v2'])]))).toMatchObject({
      steps: [],
      blockers: [{ kind: 'newer', version: 'v2' }],
    });
  });
});

describe('the starting point', () => {
  test('is the highest of equal releases, unless a label names one', async () => {
    const crds = RELEASES['v1.1.0'];
    expect((await plan(cluster(crds))).position).toMatchObject({
      release: 'v1.1.1',
      releases: ['v1.1.0', 'v1.1.1'],
      mixed: false,
    });
    const labelled = crds.map((one) => marked(one, { labels: { 'app.kubernetes.io/version': '1.1.0' } }));
    expect((await plan(cluster(labelled))).from).toBe('v1.1.0');
  });

  test('of mixed CRDs is the oldest, and no stop takes one back', async () => {
    const made = await plan(cluster([RELEASES['v1.0.0'][0], RELEASES['v2.1.0'][1]]), 'v2.0.0');
    expect(made).toMatchObject({
      from: 'v1.0.0',
      position: { mixed: true, definitions: [{}, { untouched: 'ahead' }] },
    });
    expect(commandsOf(made, 'install')).not.toContain('gadgets');
  });

  test('is not held back by a CRD that was left over', async () => {
    const { position } = await plan(cluster([RELEASES['v3.0.0'][0], RELEASES['v1.0.0'][1]]));
    expect(position).toMatchObject({ release: 'v3.0.0', mixed: false, definitions: [{}, { untouched: 'leftover' }] });
  });

  test('of an edited CRD is the nearest, and says so', async () => {
    const made = await plan(cluster([crd(['v1'], ['size', 'tier', 'ours'])], holding({ ours: 'a' })));
    expect(made).toMatchObject({ from: 'v4.0.0', stops: ['v4.0.0'], results: [{ verdict: 'pruned' }] });
    expect(startSentences(made)[0]).toContain('nearest');
  });

  test('can be older than the installed chart, whose operator is then not taken back', async () => {
    const workloads = [
      { name: 'db/postgres', chart: 'postgres-4.0.0' },
      { name: 'ops/operator', chart: 'widgets-0.9.0', appVersion: '2.1.0' },
    ];
    const made = await plan(cluster(RELEASES['v1.0.0'], { workloads }));
    expect(startSentences(made).join(' ')).toContain(
      'older than the installed chart, whose Deployment `ops/operator` is at `v2.1.0`',
    );
    expect(made.steps.find(({ kind }) => kind === 'operator').title).toContain('Leave the operator');
  });

  test("needs one of the project's CRDs", () =>
    expect(plan(cluster([crd(['v1'], ['size'], { group: 'other.example' })]))).rejects.toThrow('none of the CRDs'));
});

test('a value that a stop drops is lost, though the target has its field', async () => {
  const made = await plan(cluster(RELEASES['v1.1.0'], holding({ tier: 'gold' })));
  expect(made.results).toMatchObject([{ verdict: 'pruned', release: 'v2.1.0', issues: [{ path: 'spec.tier' }] }]);
  expect(kinds(made)).toMatch(/^back-up mend install/);
});

test('a stored status that the target refuses blocks updates where there is no ratcheting', async () => {
  const phases = (...values) => {
    const schema = {
      openAPIV3Schema: object({ spec: object({}), status: object({ phase: { ...STRING, enum: values } }) }),
    };
    return widget(undefined, {
      versions: [{ ...widgetVersion('v1', { storage: true, subresources: { status: {} } }), schema }],
    });
  };
  const other = await planner({ 'v1.0.0': [phases('Up', 'Down')], 'v2.0.0': [phases('Up')] });
  const live = cluster([phases('Up', 'Down')], holding({}, { status: { phase: 'Down' } }));
  expect((await other(live, 'latest', { kubernetes: '1.29' })).results).toMatchObject([
    { verdict: 'rejected', issues: [{ path: 'status.phase' }] },
  ]);
  expect((await other(live)).results).toMatchObject([{ verdict: 'ok' }]);
});

test("an XRD's stored versions are those of its CRDs, the claim's included", async () => {
  const xrd = (...names) =>
    composite({
      claimNames: { kind: 'Order', plural: 'orders' },
      versions: names.map((name, index) =>
        widgetVersion(name, { referenceable: index === 0 }, object({ size: STRING })),
      ),
    });
  const other = await planner({ 'v1.0.0': [xrd('v1', 'v1alpha1')], 'v2.0.0': [xrd('v1')] });
  const claims = {
    ...crd(['v1', 'v1alpha1'], [], { names: { kind: 'Order', plural: 'orders' } }),
    status: { storedVersions: ['v1alpha1', 'v1'] },
  };
  const made = await other(
    cluster(
      [xrd('v1', 'v1alpha1'), crd(['v1', 'v1alpha1']), claims],
      holding({ size: 'a', compositionRef: { name: 'a' } }),
    ),
  );
  expect(made).toMatchObject({ from: 'v1.0.0', outcome: 'clear', results: [{ verdict: 'ok' }] });
  expect(commandsOf(made, 'migrate')).toMatch(/for plural in widgets orders;.*storedVersions/);
  expect(commandsOf(made, 'install')).toBe('');
});

const HELM = { annotations: { 'meta.helm.sh/release-name': 'op', 'meta.helm.sh/release-namespace': 'ops' } };
const flux = (api) => ({
  labels: { [`${api}.toolkit.fluxcd.io/name`]: 'op', [`${api}.toolkit.fluxcd.io/namespace`]: 'flux' },
});

test.each([
  [HELM, /the Helm release `ops\/op` to the chart of `v4.0.0`/, false],
  [{ ...HELM, ...flux('helm') }, /the Flux HelmRelease `flux\/op`, and let/, true],
  [flux('helm'), /CreateReplace/, true],
  [flux('kustomize'), /the Flux Kustomization `flux\/op`/, true],
  [
    { annotations: { 'argocd.argoproj.io/tracking-id': 'op:apiextensions.k8s.io/CustomResourceDefinition:ops/w' } },
    /Argo CD application `op`/,
    true,
  ],
  [{ managedFields: [{ manager: 'argocd-controller' }] }, /the Argo CD application at/, true],
  [{ labels: { 'operators.coreos.com/op.ops': '' } }, /the OLM operator `op.ops`/, false],
])('CRDs marked %j are installed by their own tool', async (marks, words, pauses) => {
  const made = await plan(cluster([marked(RELEASES['v3.0.0'][0], marks)]));
  expect(made.steps.find(({ kind }) => kind === 'install')).toMatchObject({
    commands: [],
    detail: expect.stringMatching(words),
  });
  expect(kinds(made).includes('prepare migrate')).toBe(pauses);
});

test('Helm is kept from deleting a CRD that the project drops', async () => {
  const made = await plan(cluster(RELEASES['v2.1.0'].map((one) => marked(one, HELM))));
  expect(commandsOf(made, 'prepare')).toBe(
    'kubectl annotate --overwrite crd gadgets.example.com helm.sh/resource-policy=keep',
  );
  expect(kinds(made)).toMatch(/retire$/);
});

test("no command overwrites the address of the cluster's webhook", async () => {
  const other = await planner({
    'v1.0.0': [crd(['v1', 'v2'], ['size'], WEBHOOK)],
    'v2.0.0': [crd(['v1', 'v2'], ['size', 'tier'], WEBHOOK)],
  });
  const elsewhere = JSON.parse(JSON.stringify(WEBHOOK).replace('system', 'ours'));
  expect(commandsOf(await other(cluster([crd(['v1', 'v2'], ['size'], WEBHOOK)])), 'install')).toContain(
    'kubectl apply',
  );
  expect(commandsOf(await other(cluster([crd(['v1', 'v2'], ['size'], elsewhere)])), 'install')).toBe('');
});

test("a cluster's words stay text in the runbook", async () => {
  const hostile = { annotations: { 'meta.helm.sh/release-name': '`\n```sh\nrm -rf ~\n```' } };
  const runbook = planMarkdown(
    await plan(cluster([marked(RELEASES['v3.0.0'][0], hostile)]), 'latest', { context: "a'; rm b" }),
  );
  expect(runbook).not.toMatch(/^rm/m);
  expect(runbook).toContain(`command kubectl '--context=a'\\''; rm b' "$@"`);
});
