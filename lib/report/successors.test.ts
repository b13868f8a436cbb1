import { describe, expect, test } from 'vitest';
import { crd, snapshotOf } from '../crd/testing/widgets';
import { compareSnapshots } from './compare';

const typed = (type) => (description?, rest?) => ({ type, ...(description && { description }), ...rest });
const [text, integer, flag] = ['string', 'integer', 'boolean'].map(typed);
const object = (properties, rest?) => ({ type: 'object', properties, ...rest });
const list = (items, description?) => ({ type: 'array', items, ...(description && { description }) });
const choice = (values, rest?) => text(undefined, { enum: values, ...rest });
const fields = (...names) => object(Object.fromEntries(names.map((name) => [name, text()])));
const MAP = { type: 'object', additionalProperties: text() };
const GADGET = { names: { kind: 'Gadget', plural: 'gadgets' } };

/** Each successor as "from > to", with `?` before a suggestion, and then its kind and its conversion. */
function successors(old, next, { renames = [], gadgets = [] } = {}) {
  const sides = [old, next].map((spec, side) =>
    snapshotOf(crd(object(spec)), ...(gadgets[side] ? [crd(object(gadgets[side]), GADGET)] : [])),
  );
  return compareSnapshots(...sides, { from: 'a', to: 'b', proofs: false, renames })
    .findings.flatMap((finding) => finding.successors ?? [])
    .map(({ from, to, crd: other, certain, conversion }) => {
      const form = conversion?.values?.map((value) => `${value.from}=${value.to}`).join() ?? conversion?.kind;
      return [!certain && '?', from, '>', to, other, form].filter(Boolean).join(' ').replaceAll('spec.', '');
    });
}

const SIGNING = 'The algorithm with which the certificate request is signed.';
const DRAIN = 'How long the controller spends on draining a node.';
const TUNING = ['maxPods', 'podsPerCore', 'clusterDNS', 'evictionHard', 'evictionSoft', 'systemReserved'];

describe('it recognises', () => {
  test.each([
    [
      'a name split into a path, with its values respelled',
      { keyAlgorithm: text(SIGNING, { enum: ['rsa', 'ecdsa'] }) },
      { privateKey: object({ algorithm: text(SIGNING, { enum: ['RSA', 'ECDSA'] }) }) },
      ['keyAlgorithm > privateKey.algorithm rsa=RSA,ecdsa=ECDSA'],
    ],
    [
      'a new unit under a new parent',
      { drainTimeout: text(DRAIN) },
      { deletion: object({ drainTimeoutSeconds: integer(DRAIN) }) },
      ['drainTimeout > deletion.drainTimeoutSeconds duration-to-seconds'],
    ],
    [
      'a finer unit that was already there',
      { resyncSeconds: integer(), resyncMs: integer() },
      { resyncMs: integer() },
      ['resyncSeconds > resyncMs seconds-to-milliseconds'],
    ],
    [
      'a unit that it cannot convert',
      { diskSizeMiB: integer() },
      { diskSizeGiB: integer() },
      ['? diskSizeMiB > diskSizeGiB manual'],
    ],
    [
      'a name that became a reference',
      { class: text('The name of the class to build from.'), classNamespace: text('The namespace of the class.') },
      {
        classRef: object({
          name: text('The name of the class to build from.'),
          namespace: text('The namespace of the class.'),
        }),
      },
      ['class > classRef.name', 'classNamespace > classRef.namespace'],
    ],
    [
      'a switch that became one value of a state',
      { pause: flag(), state: choice(['paused', 'running']) },
      { state: choice(['paused', 'running']) },
      ['? pause > state true=paused'],
    ],
    [
      'a switch that was turned round',
      { disableCache: flag() },
      { enableCache: flag() },
      ['disableCache > enableCache true=false,false=true'],
    ],
    [
      'the field that a note names, and not a new one that looks alike',
      { valuesFile: text('A file of values. Deprecated in favor of ValuesFiles.'), valuesFiles: list(text()) },
      { valuesFiles: list(text()), ignoreMissingValuesFiles: flag() },
      ['valuesFile > valuesFiles scalar-to-list'],
    ],
    [
      'a path that a note names',
      { deadline: text('Deprecated: use widgetSpec.Limits.Total instead.'), limits: fields('total', 'step') },
      { limits: fields('total', 'step') },
      ['? deadline > limits.total'],
    ],
    [
      'an apiVersion that became a group',
      { owner: fields('apiVersion', 'kind', 'name', 'uid') },
      { owner: fields('apiGroup', 'kind', 'name') },
      ['owner.apiVersion > owner.apiGroup api-version-to-group'],
    ],
    [
      'plain fields that go into one object together',
      { network: fields('name', 'tag', 'description') },
      { network: object({ filter: fields('name', 'tag', 'description') }) },
      ['description', 'name', 'tag'].map((name) => `network.${name} > network.filter.${name}`),
    ],
    [
      'a field that was renamed inside an object that moved',
      { retryStrategy: object({ limit: integer(), waitPeriod: text(DRAIN) }) },
      { retry: object({ limit: integer(), waitPeriodSeconds: integer(DRAIN) }) },
      ['retryStrategy > retry', 'retryStrategy.waitPeriod > retry.waitPeriodSeconds duration-to-seconds'],
    ],
    [
      'a field that outlived its object',
      { legacy: object({ signer: text(SIGNING), mood: text() }) },
      { security: object({ signer: text(SIGNING), level: integer(), audit: flag(), zone: text() }) },
      ['legacy.signer > security.signer'],
    ],
    ['a scalar in a list', { zone: text() }, { zone: list(text()) }, ['zone > zone scalar-to-list']],
    ['a list of one object', { disk: list(fields('size')) }, { disk: fields('size') }, ['disk > disk list-to-item']],
    ['a map as a list', { args: MAP }, { args: list(fields('name', 'value')) }, ['args > args map-to-list']],
    [
      'a map as a selector',
      { pods: MAP },
      { pods: object({ matchLabels: MAP, matchExpressions: list(fields('key')) }) },
      ['pods > pods map-to-match-labels'],
    ],
    ['a scalar in an object', { image: text() }, { image: fields('name') }, ['image > image.name']],
    [
      'a list in an object, where two fields could take it',
      { zones: list(text()) },
      { zones: object({ near: list(text()), far: list(text()) }) },
      ['? zones > zones.far', '? zones > zones.near'],
    ],
    [
      'a renamed value, for certain where the default went with it',
      { when: choice(['Empty', 'WhenIdle'], { default: 'WhenIdle' }) },
      { when: choice(['Empty', 'WhenEmptyOrIdle'], { default: 'WhenEmptyOrIdle' }) },
      ['when > when WhenIdle=WhenEmptyOrIdle'],
    ],
    [
      'a renamed value, as a suggestion otherwise',
      { when: choice(['Empty', 'WhenIdle']) },
      { when: choice(['Empty', 'WhenEmptyOrIdle']) },
      ['? when > when WhenIdle=WhenEmptyOrIdle'],
    ],
  ])('%s', (_, old, next, expected) => {
    expect(successors(old, next)).toEqual(expected);
  });
});

describe('it names nothing for', () => {
  const namespace = text('Namespace of the referent.');
  test.each([
    [
      'the namespace of one reference, where another gains one',
      { source: object({ name: text(), namespace }), sink: fields('name') },
      { source: fields('name'), sink: object({ name: text(), namespace }) },
    ],
    [
      'the name in a reference that went, where an object further out has a new name',
      { source: object({ url: text(), credentials: object({ name: text('Name of the referent.') }) }) },
      { source: fields('url'), name: text('Name of the referent.') },
    ],
    [
      'a setting that every component has, where one loses it and a new one has it',
      { router: object({ mood: text(), autoUpdate: flag(DRAIN) }), agent: object({ autoUpdate: flag(DRAIN) }) },
      { router: fields('mood'), agent: object({ autoUpdate: flag(DRAIN) }), logs: object({ autoUpdate: flag(DRAIN) }) },
    ],
    ['a counterpart', { minSize: integer(DRAIN) }, { maxSize: integer(DRAIN) }],
    ['another address family', { ipv4Pool: text(DRAIN) }, { ipv6Pool: text(DRAIN) }],
    [
      'a peer that was always there',
      { heartbeatWorker: fields(...TUNING), sourceWorker: fields(...TUNING) },
      { sourceWorker: fields(...TUNING) },
    ],
    ['an unrelated newcomer of the same type', { keep: text() }, { colour: text() }],
    [
      'a value that another replaces by chance',
      { os: choice(['Alpine', 'Ubuntu']) },
      { os: choice(['Alpine', 'Talos']) },
    ],
    ['a value that turns into its opposite', { tls: choice(['Required']) }, { tls: choice(['NotRequired']) }],
  ])('%s', (_, old, next) => {
    expect(successors(old, next)).toEqual([]);
  });
});

test.each([
  [
    'a secret does not become the name of a secret',
    { token: text() },
    { tokenRef: fields('name') },
    '? token > tokenRef manual',
  ],
  [
    'a string that may hold a list is not a list of one',
    { tags: text() },
    { tagList: list(text()) },
    '? tags > tagList manual',
  ],
])('%s', (_, old, next, expected) => {
  expect(successors(old, next)).toEqual([expected]);
});

test('a place is claimed once, by the field that fits it best', () => {
  const old = { drainTimeout: text(DRAIN), drainLimit: text('How long the controller waits.') };
  expect(successors(old, { drain: object({ timeout: text(DRAIN) }) })).toEqual(['drainTimeout > drain.timeout']);
});

test('each copy of a shared type gets the same answer, inside itself', () => {
  const copies = (type) => ({ first: type, second: type, pools: list(type) });
  const found = successors(
    copies(object({ size: integer(), drainTimeout: text(DRAIN) })),
    copies(object({ size: integer(), deletion: object({ drainTimeout: text(DRAIN) }) })),
  );
  expect(found).toEqual(['first', 'pools[]', 'second'].map((at) => `${at}.drainTimeout > ${at}.deletion.drainTimeout`));
});

describe('in another kind', () => {
  const tuning = { ...fields(...TUNING), description: 'Settings for the agent on each node.' };
  const [old, next] = [{ size: integer(), tuning }, { size: integer() }];

  test('a field that arrives there is found', () => {
    const gadgets = [{ image: text() }, { image: text(), tuning }];
    expect(successors(old, next, { gadgets })).toEqual(['tuning > tuning gadgets.example.com']);
  });

  test('a field that a kind of the same type merely keeps is not', () => {
    expect(successors(old, next, { gadgets: [old, old] })).toEqual([]);
  });

  test('a note can name the kind', () => {
    const noted = { size: integer(), zone: text('Deprecated: set it on the Gadget.') };
    const gadgets = [{ zone: text() }, { zone: text() }];
    expect(successors(noted, next, { gadgets })).toEqual(['? zone > zone gadgets.example.com']);
  });
});

test('a configured rename silences the guesses for its field and for its place', () => {
  const renames = [{ crd: 'widgets.example.com', from: 'spec.keep', to: 'spec.retention' }];
  const old = { keep: text(SIGNING), history: text(DRAIN) };
  const next = { retention: text(DRAIN), kept: text(SIGNING) };
  expect(successors(old, next)).toEqual(['history > retention', 'keep > kept']);
  expect(successors(old, next, { renames })).toEqual(['keep > retention']);
});

test('every field of a very large object is followed', () => {
  const named = (separator) =>
    fields(...Array.from({ length: 1000 }, (_, index) => `option${separator}${index}`)).properties;
  const found = successors(named(''), named('_'));
  expect(found.filter((line) => /^option(\d+) > option_\1$/.test(line))).toHaveLength(1000);
});

test('a lone new field of the same type is named in the hint, and is no successor', () => {
  const removal = (next) => {
    const sides = [fields('placement'), object(next)].map((spec) => snapshotOf(crd(spec)));
    const { findings } = compareSnapshots(...sides, { from: 'a', to: 'b', proofs: false });
    return findings.find(({ rule }) => rule === 'field-removed');
  };
  const lone = removal({ site: text(), size: integer() });
  expect(lone.hint).toContain('`site`');
  expect(lone.successors).toBeUndefined();
  expect(removal({ site: text(), owner: text() }).hint).toBeUndefined();
  expect(removal({ size: integer() }).hint).toBeUndefined();
});
