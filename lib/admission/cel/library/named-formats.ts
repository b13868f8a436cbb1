import { formatCheck } from '../../formats';
import {
  asPrefix,
  dns1035Label,
  dnsLabel,
  dnsSubdomain,
  labelValue,
  type NameCheck,
  qualifiedName,
} from '../../syntax/names';
import { Boxed, optional } from '../value';
import { type Overload, overload } from './overload';

const schemaFormat =
  (format: string, reason: string): NameCheck =>
  (text) =>
    formatCheck(format)?.(text) ? [] : [reason];

const FORMATS = new Map(
  Object.entries({
    dns1123Label: dnsLabel,
    dns1123Subdomain: dnsSubdomain,
    dns1035Label,
    dns1123LabelPrefix: asPrefix(dnsLabel),
    dns1123SubdomainPrefix: asPrefix(dnsSubdomain),
    dns1035LabelPrefix: asPrefix(dns1035Label),
    qualifiedName,
    labelValue,
    uri: schemaFormat('uri', 'invalid URI for request'),
    uuid: schemaFormat('uuid', 'does not match the UUID format'),
    byte: schemaFormat('byte', 'invalid base64'),
    date: schemaFormat('date', 'invalid date'),
    datetime: schemaFormat('datetime', 'invalid datetime'),
  }).map(([name, check]) => [name, new Boxed('format', check)]),
);

export const NAMED_FORMATS: Overload[] = [
  ...[...FORMATS].map(([name, format]) => overload(`format.${name}`, [], () => format)),
  overload('format.named', ['string'], (name) => optional(FORMATS.get(name))),
  overload('validate', ['format', 'string'], (check, text) => {
    const reasons = check(text);
    return optional(reasons.length ? reasons : undefined);
  }),
];
