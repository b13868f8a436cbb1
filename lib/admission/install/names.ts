import { asString, dig, isObject, type JsonObject } from '../../base/json';
import { code } from '../../base/prose';
import type { ValuePath } from '../../crd/path';
import { coerceMetadata, rootViolations } from '../metadata';
import { dns1035Label, dnsSubdomain } from '../syntax/names';
import { parseRequestUri } from '../syntax/url';
import { stringsIn } from './decode';
import { chooseFrom, type Fault, fault, invalid, remove, required, splitMessage, unsupported } from './fault';

const refused = (at: ValuePath, detail: string, remedy: string): Fault => fault('keyword', at, detail, remedy);

const LABEL = 'Use at most 63 lower-case letters, digits and dashes, starting with a letter.';

export function labelFaults(at: ValuePath, name: string): Fault[] {
  const reasons = dns1035Label(name);
  if (reasons.length === 0) return [];
  const lower = name.toLowerCase();
  return [
    refused(at, invalid(name, reasons.join()), dns1035Label(lower).length ? LABEL : `Write it as ${code(lower)}.`),
  ];
}

function kindFaults(key: string, kind: string): Fault[] {
  const reasons = dns1035Label(kind.toLowerCase());
  const detail = invalid(kind, `may have mixed case, but should otherwise match: ${reasons}`);
  return reasons.length
    ? [refused(['spec', 'names', key], detail, 'Use at most 63 letters and digits, starting with a letter.')]
    : [];
}

function groupFaults(group: string): Fault[] {
  const reason = dnsSubdomain(group).join() || (!group.includes('.') && 'should be a domain with at least one dot');
  const remedy = 'Use a domain name in lower case, such as `example.com`.';
  return reason ? [refused(['spec', 'group'], group ? invalid(group, reason) : required(), remedy)] : [];
}

const SCOPES = ['Cluster', 'Namespaced'];

/** The faults in a CRD's group, scope and names. */
export function nameFaults({ spec }: JsonObject, legacy: boolean): Fault[] {
  const name = (key: string): string => asString(dig(spec, 'names', key)) ?? '';
  const at = (...steps: ValuePath): ValuePath => ['spec', 'names', ...steps];
  const scope = asString(dig(spec, 'scope')) || (legacy ? 'Namespaced' : '');
  const faults = [
    ...groupFaults(asString(dig(spec, 'group')) ?? ''),
    ...['plural', 'kind'].flatMap((key) => (name(key) ? [] : refused(at(key), required(), `Add ${code(key)}.`))),
    ...['plural', 'singular'].flatMap((key) => (name(key) ? labelFaults(at(key), name(key)) : [])),
    ...(name('kind')
      ? [
          ...kindFaults('kind', name('kind')),
          ...kindFaults('listKind', name('listKind') || `${name('kind')}List`),
        ].slice(0, 1)
      : []),
    ...['shortNames', 'categories'].flatMap((key) =>
      stringsIn(dig(spec, 'names', key)).flatMap((one, index) => labelFaults(at(key, index), one)),
    ),
  ];
  if (!SCOPES.includes(scope))
    faults.push(
      refused(
        ['spec', 'scope'],
        scope ? unsupported(scope, SCOPES) : required(),
        `${chooseFrom(SCOPES).slice(0, -1)} for \`scope\`.`,
      ),
    );
  if (name('kind') && name('kind') === name('listKind'))
    faults.push(
      refused(at('listKind'), invalid(name('kind'), 'kind and listKind may not be the same'), remove('listKind')),
    );
  return faults;
}

/** The faults in a CRD's own `metadata`. The server drops a namespace there. */
export function metadataFaults({ metadata, spec }: JsonObject): Fault[] {
  const { namespace, ...written } = isObject(metadata) ? metadata : {};
  const name = asString(written.name);
  const wanted = `${asString(dig(spec, 'names', 'plural')) ?? ''}.${asString(dig(spec, 'group')) ?? ''}`;
  const rename = `Name it ${code(wanted)}.`;
  const faults = rootViolations({ metadata: coerceMetadata(written).value }).map((violation): Fault => {
    const { field, detail } = splitMessage(violation);
    return {
      ...refused(violation.path, detail, violation.path[1] === 'name' ? rename : 'Correct or remove it.'),
      field,
    };
  });
  if (name && name !== wanted)
    faults.push(refused(['metadata', 'name'], invalid(name, 'must be spec.names.plural+"."+spec.group'), rename));
  const finalizers = stringsIn(written.finalizers);
  if (finalizers.includes('orphan') && finalizers.includes('foregroundDeletion')) {
    const detail = invalid(finalizers, 'finalizer orphan and foregroundDeletion cannot be both set');
    faults.push(refused(['metadata', 'finalizers'], detail, 'Keep only one of them.'));
  }
  return faults;
}

const APPROVAL = 'api-approved.kubernetes.io';

function approvalOf(manifest: JsonObject): { state: 'missing' | 'invalid' | 'given'; text: string } {
  const text = asString(dig(manifest, 'metadata', 'annotations', APPROVAL)) ?? '';
  const url = parseRequestUri(text);
  return {
    text,
    state: !text ? 'missing' : text.startsWith('unapproved') || (url?.scheme && url.host) ? 'given' : 'invalid',
  };
}

/** The groups of Kubernetes itself need an annotation, unless the CRD that is being replaced did no better. */
export function approvalFaults(manifest: JsonObject, previous: JsonObject | undefined): Fault[] {
  if (!/(^|\.)(k8s|kubernetes)\.io$/.test(asString(dig(manifest, 'spec', 'group')) ?? '')) return [];
  const { state, text } = approvalOf(manifest);
  if (state === 'given' || (previous && approvalOf(previous).state === state)) return [];
  const demand = `protected groups must have approval annotation "${APPROVAL}"`;
  const see = ', see https://github.com/kubernetes/enhancements/pull/1111';
  const detail = text
    ? invalid(text, `${demand} with either a URL or a reason starting with "unapproved"${see}`)
    : required(demand + see);
  const remedy = `Set the annotation ${code(APPROVAL)} to the address of the pull request that approved the API, or to a reason that starts with \`unapproved\`. If a kustomization adds it, name the folder that holds both.`;
  return [
    { ...refused(['metadata', 'annotations', APPROVAL], detail, remedy), field: `metadata.annotations[${APPROVAL}]` },
  ];
}
