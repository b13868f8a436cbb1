import ipaddr from 'ipaddr.js';

export type Address = ipaddr.IPv4 | ipaddr.IPv6;

export interface Subnet {
  address: Address;
  prefixLength: number;
}

/** Dotted decimal or IPv6 without a zone. The octal and hexadecimal forms that ipaddr.js also reads are refused. */
export function parseAddress(text: string): Address | undefined {
  const tail = text.slice(text.lastIndexOf(':') + 1);
  if (tail === text) return ipaddr.IPv4.isValidFourPartDecimal(text) ? ipaddr.IPv4.parse(text) : undefined;
  if (!/^[\da-f:.]+$/i.test(text) || /[^:.]{5}/.test(text)) return undefined;
  if (tail.includes('.')) {
    const embedded = parseAddress(tail);
    if (!(embedded instanceof ipaddr.IPv4)) return undefined;
    const groups = embedded.toIPv4MappedAddress().parts.slice(6);
    return parseAddress(text.slice(0, -tail.length) + groups.map((group) => group.toString(16)).join(':'));
  }
  return ipaddr.IPv6.isValid(text) ? ipaddr.IPv6.parse(text) : undefined;
}

export function parseSubnet(text: string): Subnet | undefined {
  const [, host = '', bits] = /^([^/]+)\/(0|[1-9]\d*)$/.exec(text) ?? [];
  const address = parseAddress(host);
  const prefixLength = Number(bits);
  return address && prefixLength <= address.toByteArray().length * 8 ? { address, prefixLength } : undefined;
}

/** Schema formats, unlike CEL, still read `010.0.0.1` as `10.0.0.1`. */
export const withoutLeadingZeros = (text: string): string => text.replace(/(?<=^|[.:/])0+(?=[\da-f])/gi, '');
