import { compilePattern } from './pattern';
import { parseAddress, parseSubnet, withoutLeadingZeros } from './syntax/address';
import { utf8 } from './syntax/text';
import { isDateTime, parseDate, parseDuration } from './syntax/time';
import { parseRequestUri } from './syntax/url';

type Check = (text: string) => boolean;

/** Through RE2, so that no text can make a format backtrack. */
const matching =
  (pattern: string): Check =>
  (text) =>
    compilePattern(pattern)?.(text) === true;

const uuid = (version = '[\\da-f]', variant = '[\\da-f]'): Check =>
  matching(`(?i)^[\\da-f]{8}-?[\\da-f]{4}-?${version}[\\da-f]{3}-?${variant}[\\da-f]{3}-?[\\da-f]{12}$`);

const weightedSum = (digits: string, weigh: (digit: number, index: number) => number): number =>
  [...digits].reduce((sum, digit, index) => sum + weigh(digit === 'X' ? 10 : Number(digit), index), 0);

function isIsbn10(text: string): boolean {
  const digits = text.replace(/[\s-]/g, '');
  return /^\d{9}[\dX]$/.test(digits) && weightedSum(digits, (digit, index) => digit * (index + 1)) % 11 === 0;
}

function isIsbn13(text: string): boolean {
  const digits = text.replace(/[\s-]/g, '');
  return /^\d{13}$/.test(digits) && weightedSum(digits, (digit, index) => digit * (index % 2 ? 3 : 1)) % 10 === 0;
}

const CARD_NUMBER =
  /^(4\d{12}(\d{3})?|5[1-5]\d{14}|6(011|5\d\d)\d{12}|3[47]\d{13}|3(0[0-5]|[68]\d)\d{11}|(2131|1800|35\d{3})\d{11})$/;

function isCreditCard(text: string): boolean {
  const digits = text.replace(/\D/g, '');
  const luhn = (digit: number, index: number): number =>
    (digits.length - index) % 2 ? digit : digit * 2 - (digit > 4 ? 9 : 0);
  return CARD_NUMBER.test(digits) && weightedSum(digits, luhn) % 10 === 0;
}

const HOST_CHARACTER = String.raw`[\d\p{S}\p{L}]`;
const HOST_LABEL = String.raw`${HOST_CHARACTER}([-\d\p{S}\p{L}]*${HOST_CHARACTER})?`;
const isHostSyntax = matching(String.raw`^(${HOST_CHARACTER}-?${HOST_CHARACTER}*|(${HOST_LABEL}\.)+\p{L}{2,})$`);

const isHostname: Check = (text) =>
  utf8(text).length <= 255 && text.split('.').every((label) => utf8(label).length <= 63) && isHostSyntax(text);

const ATOM = String.raw`[^\x00-\x20\x7f()<>\[\]:;@\\,".]+`;
const DOTTED = String.raw`${ATOM}(\.${ATOM})*`;
const QUOTED = String.raw`"([^"\\]|\\.)+"`;
const MAILBOX = String.raw`(${DOTTED}|${QUOTED})@[ \t]*(${DOTTED}|\[[\da-fA-F.:]+\])`;
const COMMENT = String.raw`(\([^()]*\)[ \t]*)*`;
const DISPLAY_NAME = String.raw`((${ATOM}|${QUOTED}|[. \t])+${COMMENT})?`;

const OCTET = String.raw`\s*(0|[1-9]\d?|1\d\d|2[0-4]\d|25[0-5])\s*`;

const hardwareAddress = (group: string, separator: string, counts: number[]): string =>
  counts.map((count) => `${group}(${separator}${group}){${count - 1}}`).join('|');
const MAC = [
  hardwareAddress('[\\da-f]{2}', ':', [6, 8, 20]),
  hardwareAddress('[\\da-f]{2}', '-', [6, 8, 20]),
  hardwareAddress('[\\da-f]{4}', '\\.', [3, 4, 10]),
].join('|');

const CHECKS = new Map<string, Check>(
  Object.entries({
    bsonobjectid: matching('(?i)^[\\da-f]{24}$'),
    byte: matching('(?i)^([a-z\\d+/]{4})*[a-z\\d+/]{2}(==|[a-z\\d+/][a-z\\d+/=])$'),
    cidr: (text) => parseSubnet(withoutLeadingZeros(text)) !== undefined,
    creditcard: isCreditCard,
    date: (text) => parseDate(text) !== undefined,
    datetime: isDateTime,
    duration: (text) => parseDuration(text) !== undefined,
    email: matching(`^[ \\t]*(${MAILBOX}|${DISPLAY_NAME}<${MAILBOX}>)[ \\t]*${COMMENT}$`),
    hexcolor: matching('(?i)^#?([\\da-f]{3}){1,2}$'),
    hostname: isHostname,
    ipv4: (text) => text.includes('.') && parseAddress(withoutLeadingZeros(text)) !== undefined,
    ipv6: (text) => text.includes(':') && parseAddress(text) !== undefined,
    isbn: (text) => isIsbn10(text) || isIsbn13(text),
    isbn10: isIsbn10,
    isbn13: isIsbn13,
    mac: matching(`(?i)^(${MAC})$`),
    rgbcolor: matching(`^rgb\\(${OCTET},${OCTET},${OCTET}\\)$`),
    ssn: matching('^\\d{3}[- ]\\d{2}[- ]\\d{4}$'),
    uri: (text) => parseRequestUri(text) !== undefined,
    uuid: uuid(),
    uuid3: uuid('3'),
    uuid4: uuid('4', '[89ab]'),
    uuid5: uuid('5', '[89ab]'),
  } satisfies Record<string, Check>),
);

/** The test that the server puts a string of this format to. Undefined for the formats that it ignores. */
export const formatCheck = (format: string): Check | undefined => CHECKS.get(format.replaceAll('-', ''));
