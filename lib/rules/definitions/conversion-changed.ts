import { dig, type Json, type JsonObject, jsonEqual } from '../../base/json';
import { codeValue } from '../../base/prose';
import { type Definition, versionOf } from '../../crd/definition';
import { crdExample } from '../example';
import { crdsOf, fullVersion, migrationOf } from '../procedures/choose';
import { procedure } from '../procedures/registry';
import { type Rule, versioningDocs } from '../rule';

const webhook = (name: string): JsonObject => ({
  conversion: {
    strategy: 'Webhook',
    webhook: { conversionReviewVersions: ['v1'], clientConfig: { service: { namespace: 'widgets', name } } },
  },
});
const WEBHOOK = webhook('widget-webhook');

/** Where and how the webhook is called, in either CRD format. The certificate is the installer's to fill in. */
function webhookOf({ manifest }: Definition): Json | undefined {
  const conversion = dig(manifest, 'spec', 'conversion');
  const client = dig(conversion, 'webhook', 'clientConfig') ?? dig(conversion, 'webhookClientConfig');
  if (!client) return undefined;
  const service = ['namespace', 'name', 'port', 'path'].map((key) => dig(client, 'service', key));
  const reviews = dig(conversion, 'webhook', 'conversionReviewVersions') ?? dig(conversion, 'conversionReviewVersions');
  return [
    dig(client, 'url') ?? `${service[1]}.${service[0]}:${service[2] ?? 443}${service[3] ?? ''}`,
    reviews ?? ['v1beta1'],
  ];
}

export const conversionChanged: Rule = {
  id: 'conversion-changed',
  title: 'Conversion changed',
  severity: 'caution',
  explanation:
    'With a conversion webhook, the API server calls the operator whenever an object is read or written in another version than it is stored in. While the webhook is down those requests fail, which also stalls garbage collection and namespace deletion.',
  remedy: 'Install the webhook and its certificate together with the CRD, and let the API server reach it.',
  reference: versioningDocs('webhook-conversion'),
  examples: [
    crdExample('caution', 'A webhook is newly needed', {}, WEBHOOK),
    crdExample('caution', 'The webhook goes', WEBHOOK, {}),
    crdExample('caution', 'Another service answers', WEBHOOK, webhook('widget-conversion')),
  ],
  affects: 'cluster',
  definition({ old, next }) {
    if (old.conversionWebhook === next.conversionWebhook) {
      const [was, is] = [webhookOf(old), webhookOf(next)];
      if (!was || !is || jsonEqual(was, is)) return undefined;
      return {
        change: 'calls its conversion webhook differently',
        consequence: `It was ${codeValue(was)} and is now ${codeValue(is)}.`,
      };
    }
    const to = [fullVersion(next), fullVersion(old)].find((name) => name && versionOf(old, name)?.served);
    if (!next.conversionWebhook)
      return {
        change: 'no longer has a conversion webhook',
        consequence: 'Objects stored in another version are no longer converted.',
        remedy: 'Before you upgrade, rewrite the objects so that all are in the storage version.',
        procedures: [
          to ? migrationOf(old, { to, switch: to === fullVersion(old) ? 'done' : 'patch' }, next.versions) : undefined,
        ],
      };
    return {
      change: 'now needs a conversion webhook',
      consequence: 'Requests that cross versions fail while it cannot be reached.',
      error: `conversion webhook for ${next.group}/${next.versions[0]?.name}, Kind=${next.kind} failed: Post "https://…/convert": connection refused`,
      procedures: [procedure('check-conversion', { crds: crdsOf(next) })],
    };
  },
};
