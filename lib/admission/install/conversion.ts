import { asString, dig, isNumeric, isObject, type Json, type JsonObject } from '../../base/json';
import { definitionFormat } from '../../crd/definition';
import type { ValuePath } from '../../crd/path';
import { dnsSubdomain } from '../syntax/names';
import { parseRequestUri } from '../syntax/url';
import { isBase64, stringsIn } from './decode';
import { chooseFrom, type Fault, fault, forbidden, invalid, required, serverField, unsupported } from './fault';
import { labelFaults } from './names';

const STRATEGIES = ['None', 'Webhook'];
const CONVERSION = ['spec', 'conversion'];

const refused = (at: ValuePath, detail: string, remedy: string): Fault => fault('keyword', at, detail, remedy);

/** A part of a CRD, with the place where it is written and the name that the server's errors give it. */
interface Part {
  value: Json | undefined;
  placed(faults: Fault[]): Fault[];
}

function partOf(manifest: JsonObject, written: string[], name: string): Part {
  const at = [...CONVERSION, ...written];
  return {
    value: dig(manifest, ...at) ?? undefined,
    placed: (faults) =>
      faults.map((found) => ({
        ...found,
        at: [...at, ...found.at],
        field: serverField([...CONVERSION, name, ...found.at]),
      })),
  };
}

const clientOf = (manifest: JsonObject): Part => {
  const legacy = definitionFormat(manifest) === 'crd-v1beta1';
  return partOf(manifest, legacy ? ['webhookClientConfig'] : ['webhook', 'clientConfig'], 'webhookClientConfig');
};

function urlFaults(url: string): Fault[] {
  const [, scheme = '', user, host = '', query, fragment] =
    /^(?:([a-z][\w+.-]*):)?(?:\/\/(?:([^/?#]*)@)?([^/?#]*))?[^?#]*(?:\?([^#]*))?(?:#(.*))?/is.exec(url) ?? [];
  const form = '; desired format: https://host[/path]';
  const remedy = 'Write the address as `https://host/path`.';
  if (scheme && !parseRequestUri(url.replace(/#.*/s, '')))
    return [refused(['url'], required(`url must be a valid URL: …${form}`), remedy)];
  const problems: [Json | undefined, string][] = [
    [scheme.toLowerCase() === 'https' ? undefined : scheme, `'https' is the only allowed URL scheme${form}`],
    [host ? undefined : '', `host must be specified${form}`],
    [user, 'user information is not permitted in the URL'],
    [fragment || undefined, 'fragments are not permitted in the URL'],
    [query || undefined, 'query parameters are not permitted in the URL'],
  ];
  return problems.flatMap(([value, reason]) =>
    value === undefined ? [] : refused(['url'], invalid(value, reason), remedy),
  );
}

function serviceFaults(service: JsonObject): Fault[] {
  const { port } = service;
  const path = asString(service.path) ?? '';
  // The server reports a missing name as a missing namespace, and the other way round.
  const faults = [
    ['name', 'namespace'],
    ['namespace', 'name'],
  ].flatMap(([key = '', reported = '']) =>
    service[key] ? [] : refused(['service', reported], required(), `Give the service's \`${key}\`.`),
  );
  if (isNumeric(port) && (port < 1 || port > 65_535))
    faults.push(
      refused(
        ['service', 'port'],
        invalid(port, 'port is not valid: must be between 1 and 65535, inclusive'),
        'Use a port from 1 to 65535.',
      ),
    );
  const segments = path === '' || path === '/' ? [] : path.slice(1).replace(/\/$/, '').split('/');
  const reasons = segments.flatMap((segment, index) =>
    segment
      ? dnsSubdomain(segment).map((reason) => `segment[${index}]: ${reason}`)
      : `segment[${index}] may not be empty`,
  );
  const reason = path && !path.startsWith('/') ? "must start with a '/'" : reasons[0];
  return reason
    ? [
        ...faults,
        refused(['service', 'path'], invalid(path, reason), 'Write the path in lower case, such as `/convert`.'),
      ]
    : faults;
}

function clientFaults(client: Json | undefined): Fault[] {
  const remedy = 'Give the webhook either a `service` or a `url`.';
  if (!isObject(client)) return [refused([], required('required when strategy is set to Webhook'), remedy)];
  const { url, service } = client;
  if ((typeof url === 'string') === isObject(service))
    return [refused([], required('exactly one of url or service is required'), remedy)];
  return isObject(service) ? serviceFaults(service) : urlFaults(String(url));
}

function reviewFaults(versions: string[]): Fault[] {
  const remedy =
    'List the versions of ConversionReview that the webhook takes, such as `conversionReviewVersions: [v1]`.';
  if (versions.length === 0) return [refused([], required(), remedy)];
  const faults = versions.flatMap((version, index) =>
    versions.indexOf(version) < index
      ? refused([index], invalid(version, 'duplicate version'), 'List it once.')
      : labelFaults([index], version),
  );
  const known = versions.includes('v1') || versions.includes('v1beta1');
  return known
    ? faults
    : [...faults, refused([], invalid(versions, 'must include at least one of v1, v1beta1'), remedy)];
}

export function conversionFaults(manifest: JsonObject, legacy: boolean, keepsUnknown: boolean): Fault[] {
  if (!isObject(dig(manifest, ...CONVERSION))) return [];
  const at = [...CONVERSION, 'strategy'];
  const strategy = asString(dig(manifest, ...at)) ?? '';
  const client = clientOf(manifest);
  const reviews = partOf(
    manifest,
    [...(legacy ? [] : ['webhook']), 'conversionReviewVersions'],
    'conversionReviewVersions',
  );
  const versions = stringsIn(reviews.value);
  const faults = STRATEGIES.includes(strategy)
    ? []
    : [refused(at, strategy ? unsupported(strategy, STRATEGIES) : required(), chooseFrom(STRATEGIES))];
  if (strategy !== 'None' && keepsUnknown)
    faults.push(
      refused(
        at,
        invalid(strategy, 'must be None if spec.preserveUnknownFields is true'),
        'Set `spec.preserveUnknownFields: false`.',
      ),
    );
  if (strategy === 'Webhook')
    return [
      ...faults,
      ...client.placed(clientFaults(client.value)),
      ...reviews.placed(legacy && !versions.length ? [] : reviewFaults(versions)),
    ];
  const unused = [
    refused(
      [],
      forbidden('should not be set when strategy is not set to Webhook'),
      'Set `strategy: Webhook`, or remove the webhook.',
    ),
  ];
  return [...faults, ...client.placed(client.value ? unused : []), ...reviews.placed(versions.length ? unused : [])];
}

/** Whether a CA bundle is given that holds no certificate, as the placeholder `Cg==` does not. */
function hasEmptyBundle(manifest: JsonObject): boolean {
  const bundle = asString(dig(clientOf(manifest).value, 'caBundle'));
  return (
    bundle !== undefined &&
    isBase64(bundle) &&
    /\S/.test(bundle) &&
    !atob(bundle).includes('-----BEGIN CERTIFICATE-----')
  );
}

/** From 1.31 an update may not bring a bundle without a certificate. A create may. */
export function bundleFaults(manifest: JsonObject, previous: JsonObject | undefined, minor: number): Fault[] {
  if (
    minor < 31 ||
    definitionFormat(manifest) !== 'crd-v1' ||
    !hasEmptyBundle(manifest) ||
    (previous && hasEmptyBundle(previous))
  )
    return [];
  const detail = 'Invalid value: …: unable to load root certificates: unable to parse bytes as PEM block';
  return clientOf(manifest).placed([
    fault('update', ['caBundle'], detail, 'Remove the placeholder `caBundle`, and let the certificate be injected.'),
  ]);
}
