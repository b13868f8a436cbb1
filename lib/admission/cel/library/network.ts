import ipaddr from 'ipaddr.js';
import { type Address, parseAddress, parseSubnet, type Subnet } from '../../syntax/address';
import { parseRequestUri, type RequestUri } from '../../syntax/url';
import { fail } from '../failure';
import { Boxed, type Mapping, mappingOf } from '../value';
import { type Overload, overload } from './overload';

/** Rules refuse an IPv4 address in IPv6 clothing, which different programs read differently. */
const isUnambiguous = (address: Address | undefined): address is Address =>
  address !== undefined && address.range() !== 'ipv4Mapped';

function toAddress(text: string): Address {
  const address = parseAddress(text);
  return isUnambiguous(address) ? address : fail(`IP Address "${text}" parse error during conversion from string`);
}

function toSubnet(text: string): Subnet {
  const subnet = parseSubnet(text);
  return subnet && isUnambiguous(subnet.address)
    ? subnet
    : fail('network address parse error during conversion from string');
}

const addressText = (address: Address): string =>
  address instanceof ipaddr.IPv6 ? address.toRFC5952String() : address.toString();

const holds = (subnet: Subnet, address: Address): boolean =>
  address.kind() === subnet.address.kind() && address.match(subnet.address, subnet.prefixLength);

const holdsSubnet = (outer: Subnet, inner: Subnet): boolean =>
  outer.prefixLength <= inner.prefixLength && holds(outer, inner.address);

function masked({ address, prefixLength }: Subnet): Subnet {
  const keptBits = (index: number): number => Math.min(Math.max(prefixLength - index * 8, 0), 8);
  const bytes = address.toByteArray().map((byte, index) => byte & (0xff00 >> keptBits(index)));
  return { address: ipaddr.fromByteArray(bytes), prefixLength };
}

const NOT_GLOBAL_UNICAST = ['unspecified', 'broadcast', 'loopback', 'multicast', 'linkLocal'];
const isUnspecified = (address: Address): boolean => address.toByteArray().every((byte) => byte === 0);

function isGlobalUnicast(address: Address): boolean {
  // ipaddr.js calls all of 0.0.0.0/8 unspecified, where Go means one address.
  return address.range() === 'unspecified' ? !isUnspecified(address) : !NOT_GLOBAL_UNICAST.includes(address.range());
}

function isLinkLocalMulticast(address: Address): boolean {
  const [first, second = 0, third] = address.toByteArray();
  return address.kind() === 'ipv4' ? first === 224 && second === 0 && third === 0 : first === 0xff && second % 16 === 2;
}

function toUrl(text: string): RequestUri {
  const [beforeFragment = ''] = text.split('#');
  const url = parseRequestUri(text) && parseRequestUri(beforeFragment);
  return url ?? fail(`URL parse error during conversion from string: parse "${text}": invalid URI for request`);
}

function queryOf({ query }: RequestUri): Mapping {
  const parameters = new URLSearchParams(query);
  return mappingOf([...new Set(parameters.keys())].map((name) => [name, parameters.getAll(name)]));
}

export const NETWORK: Overload[] = [
  overload('isIP', ['string'], (text) => isUnambiguous(parseAddress(text))),
  overload('ip', ['string'], (text) => new Boxed('ip', toAddress(text))),
  overload('ip.isCanonical', ['string'], (text) => addressText(toAddress(text)) === text),
  overload('string', ['ip'], addressText),
  overload('family', ['ip'], (address) => (address.kind() === 'ipv4' ? 4n : 6n)),
  overload('isUnspecified', ['ip'], isUnspecified),
  overload('isLoopback', ['ip'], (address) => address.range() === 'loopback'),
  overload('isLinkLocalUnicast', ['ip'], (address) => address.range() === 'linkLocal'),
  overload('isLinkLocalMulticast', ['ip'], isLinkLocalMulticast),
  overload('isGlobalUnicast', ['ip'], isGlobalUnicast),

  overload('isCIDR', ['string'], (text) => isUnambiguous(parseSubnet(text)?.address)),
  overload('cidr', ['string'], (text) => new Boxed('cidr', toSubnet(text))),
  overload('string', ['cidr'], ({ address, prefixLength }) => `${addressText(address)}/${prefixLength}`),
  overload('ip', ['cidr'], ({ address }) => new Boxed('ip', address)),
  overload('prefixLength', ['cidr'], ({ prefixLength }) => BigInt(prefixLength)),
  overload('masked', ['cidr'], (subnet) => new Boxed('cidr', masked(subnet))),
  overload('containsIP', ['cidr', 'ip'], holds),
  overload('containsIP', ['cidr', 'string'], (subnet, text) => holds(subnet, toAddress(text))),
  overload('containsCIDR', ['cidr', 'cidr'], holdsSubnet),
  overload('containsCIDR', ['cidr', 'string'], (subnet, text) => holdsSubnet(subnet, toSubnet(text))),

  overload('isURL', ['string'], (text) => parseRequestUri(text) !== undefined),
  overload('url', ['string'], (text) => new Boxed('url', toUrl(text))),
  overload('getScheme', ['url'], ({ scheme }) => scheme),
  overload('getHost', ['url'], ({ host }) => host),
  overload('getHostname', ['url'], ({ host }) => host.replace(/:\d*$/, '').replace(/^\[(.*)\]$/, '$1')),
  overload('getPort', ['url'], ({ host }) => /:(\d*)$/.exec(host)?.[1] ?? ''),
  overload('getEscapedPath', ['url'], ({ path }) =>
    path.replace(/[ "<>\\^`{|}]|[^\p{ASCII}\p{Cs}]/gu, encodeURIComponent),
  ),
  overload('getQuery', ['url'], queryOf),
];
