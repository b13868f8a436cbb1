import type { JsonObject } from '../../base/json';
import { toYaml } from '../../crd/yaml';
import { definitionsAt, GROUP, type Since } from './definitions';

export interface ExampleRelease {
  tag: string;
  date: string;
  files: Record<string, string>;
}

const DATES = {
  'v1.0.0': '2025-01-14',
  'v1.1.0': '2025-03-04',
  'v1.1.1': '2025-03-19',
  'v1.2.0': '2025-05-13',
  'v1.2.1': '2025-06-02',
  'v2.0.0-rc.1': '2025-08-26',
  'v2.0.0': '2025-09-16',
};

const resource = (version: string, kind: string, name: string, spec: JsonObject): string =>
  toYaml({ apiVersion: `${GROUP}/${version}`, kind, metadata: { name }, spec });

function samplesAt(since: Since): Record<string, string> {
  const volume = since('v2.0.0-rc.1') ? 'storage' : 'persistence';
  return {
    'examples/broker.yaml': resource('v1', 'Broker', 'main', {
      replicas: 3,
      [volume]: { size: '20Gi' },
      listeners: [{ name: 'clients', port: 5672, protocol: 'amqp' }],
    }),
    // Nobody remembers to update this one.
    'examples/broker-for-development.yaml': resource('v1', 'Broker', 'development', {
      replicas: 1,
      persistence: { size: '1Gi', deleteClaim: true },
    }),
    'examples/topic.yaml': resource(since('v1.2.0') ? 'v1' : 'v1beta1', 'Topic', 'orders', {
      broker: 'main',
      replication: { copies: 3, minInSync: 2 },
    }),
  };
}

const LABEL_PATCH = toYaml({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `brokers.${GROUP}`, labels: { 'app.kubernetes.io/part-of': 'queue-operator' } },
});

/** Lowest first. */
export function exampleReleases(): ExampleRelease[] {
  const tags = Object.keys(DATES);
  return Object.entries(DATES).map(([tag, day], position) => {
    const since: Since = (other) => tags.indexOf(other) <= position;
    const crds = Object.entries(definitionsAt(since)).map(([plural, crd]) => [
      `config/crd/${plural}.yaml`,
      toYaml(crd),
    ]);
    const files = { ...Object.fromEntries(crds), 'config/crd/patches/labels.yaml': LABEL_PATCH, ...samplesAt(since) };
    return { tag, date: `${day}T12:00:00Z`, files };
  });
}
