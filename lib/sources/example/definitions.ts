import type { Json, JsonObject } from '../../base/json';

/** The CRDs of an imaginary message queue operator. `since` says whether a release has been reached. */
export type Since = (tag: string) => boolean;

export const GROUP = 'queue.example.com';

type Fields = Record<string, JsonObject | false>;

const field =
  (type: string) =>
  (description: string, more: JsonObject = {}): JsonObject => ({ description, type, ...more });
const [string, integer, boolean] = [field('string'), field('integer'), field('boolean')];

const list = (description: string, items: JsonObject, more: JsonObject = {}): JsonObject =>
  field('array')(description, { items, ...more });

/** Fields that are `false` are left out. */
function object(description: string, fields: Fields, more: JsonObject = {}): JsonObject {
  const properties = Object.fromEntries(Object.entries(fields).filter(([, schema]) => schema));
  return field('object')(description, { properties, ...more });
}

const stringMap = (description: string): JsonObject =>
  field('object')(description, { additionalProperties: { type: 'string' } });
const rule = (expression: string, message: string): JsonObject => ({
  'x-kubernetes-validations': [{ rule: expression, message }],
});

const status = (fields: Fields = {}): JsonObject =>
  object('What the operator last observed.', {
    observedGeneration: integer('The generation that this status describes.', { format: 'int64' }),
    phase: string('Where the resource is in its life.', { enum: ['Pending', 'Ready', 'Failed'] }),
    ...fields,
  });

function version(name: string, description: string, fields: Fields, flags: JsonObject = {}): JsonObject {
  const head = { apiVersion: { type: 'string' }, kind: { type: 'string' }, metadata: { type: 'object' } };
  const openAPIV3Schema = object(description, { ...head, ...fields }, { required: ['spec'] });
  return { name, served: true, storage: true, ...flags, subresources: { status: {} }, schema: { openAPIV3Schema } };
}

function crd(kind: string, versions: Json[]): JsonObject {
  const plural = `${kind.toLowerCase()}s`;
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${GROUP}` },
    spec: { group: GROUP, names: { kind, plural }, scope: 'Namespaced', versions },
  };
}

function brokerSpec(since: Since): JsonObject {
  const volume = object(
    'The volume on which each replica keeps its messages.',
    {
      size: string('How large the volume is, such as 20Gi.', { pattern: '^[0-9]+(Mi|Gi|Ti)$' }),
      storageClassName: string("The storage class to ask for. Without it, the cluster's default is used."),
      deleteClaim: boolean('Whether the volume is deleted along with the broker.'),
    },
    { required: ['size'] },
  );
  const namespaces = list('The namespaces whose topics this broker serves.', { type: 'string' });
  const selection = object('The namespaces whose topics this broker serves.', {
    include: list('Namespaces to serve. Empty means all.', { type: 'string' }),
    exclude: list('Namespaces to leave out.', { type: 'string' }),
  });
  const protocols = ['amqp', 'mqtt', ...(since('v2.0.0-rc.1') ? [] : ['stomp']), ...(since('v1.1.0') ? ['http'] : [])];
  const listener = object(
    'A port on which clients connect.',
    {
      name: string('A name that is unique within the broker.', { maxLength: 15 }),
      port: integer('The port number.', { minimum: 1, maximum: 65535 }),
      protocol: string('The protocol that clients speak.', { enum: protocols }),
      tlsSecretName: since('v1.1.0') && string('The Secret that holds the certificate. Without it, traffic is plain.'),
    },
    { required: ['name', 'port'] },
  );
  const replicas = since('v1.1.1')
    ? 'How many servers to run. Use an odd number to keep a quorum.'
    : 'How many servers to run.';
  return object('The broker that you want.', {
    image: string('The container image. Without it, the one that the operator was released with is used.'),
    replicas: integer(replicas, { minimum: 1, maximum: since('v1.2.0') ? 15 : 9, default: 3 }),
    [since('v2.0.0-rc.1') ? 'storage' : 'persistence']: volume,
    listeners: list('The ports on which clients connect.', listener, { maxItems: 8 }),
    watchNamespaces: since('v1.2.1') ? selection : namespaces,
    metrics:
      since('v1.2.0') &&
      object('How metrics are exposed.', {
        enabled: boolean('Whether to serve metrics.'),
        intervalSeconds: integer('How often they are gathered.', { minimum: 5 }),
      }),
    podLabels: stringMap("Labels to put on the broker's pods."),
  });
}

function broker(since: Since): JsonObject {
  const observed = status({ readyReplicas: integer('How many servers are ready.') });
  return crd('Broker', [version('v1', 'A cluster of message servers.', { spec: brokerSpec(since), status: observed })]);
}

function topicSpec(since: Since): JsonObject {
  const retention = object('How long messages are kept.', {
    hours: integer('Messages older than this are deleted.', { minimum: 1, default: since('v2.0.0-rc.1') ? 24 : 168 }),
    compact: since('v1.1.0') && boolean('Whether to keep only the last message for each key.'),
  });
  const quorum = since('v2.0.0')
    ? rule('self.minInSync < self.copies', 'minInSync must be below copies, so that one copy can fail')
    : rule('self.minInSync <= self.copies', 'minInSync cannot exceed copies');
  const replication = object(
    'How messages are copied between servers.',
    {
      copies: integer('How many servers hold each message.', { minimum: 1 }),
      minInSync: integer('How many must confirm a message before it is accepted.', { minimum: 1 }),
    },
    { required: ['copies', 'minInSync'], ...quorum },
  );
  const fields = {
    broker: string('The name of the Broker that holds the topic.'),
    partitions: integer('How many consumers can read at once.', { minimum: 1, default: 1 }),
    replication,
    retention,
  };
  return object('The topic that you want.', fields, { required: ['broker'] });
}

function topic(since: Since): JsonObject {
  const of = (name: string, flags?: JsonObject): JsonObject =>
    version(name, 'A named stream of messages.', { spec: topicSpec(since), status: status() }, flags);
  const old = { storage: !since('v2.0.0-rc.1'), ...(since('v2.0.0-rc.1') && { deprecated: true }) };
  return crd('Topic', [of('v1beta1', old), ...(since('v1.2.0') ? [of('v1', { storage: since('v2.0.0-rc.1') })] : [])]);
}

function subscription(since: Since): JsonObject {
  const fields = {
    topic: string('The Topic to read.', since('v2.0.0') ? rule('self == oldSelf', 'topic cannot be changed') : {}),
    endpoint: string('The URL to which messages are posted.', { pattern: '^https?://' }),
    maxAttempts: integer('How often delivery is tried.', { minimum: 1, default: 5 }),
    deadLetterTopic: since('v2.0.0-rc.1') && string('The Topic that takes the messages which could not be delivered.'),
  };
  const spec = object('The subscription that you want.', fields, { required: ['topic', 'endpoint'] });
  return crd('Subscription', [version('v1alpha1', "Posts a topic's messages to a URL.", { spec, status: status() })]);
}

/** By the plural name of each. */
export const definitionsAt = (since: Since): Record<string, JsonObject> => ({
  brokers: broker(since),
  topics: topic(since),
  ...(since('v1.1.0') && { subscriptions: subscription(since) }),
});
