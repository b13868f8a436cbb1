import { fail } from '../failure';
import { Boxed, type Semver } from '../value';
import { type Overload, overload } from './overload';

const IDENTIFIERS = String.raw`[a-z\d-]+(?:\.[a-z\d-]+)*`;
const SYNTAX = new RegExp(String.raw`^(\d+)\.(\d+)\.(\d+)(?:-(${IDENTIFIERS}))?(?:\+${IDENTIFIERS})?$`, 'i');

/** Drops a leading `v` and leading zeros, and fills in a missing minor and patch. */
function normalised(text: string): string {
  const [, core = '', rest = ''] = /^v?([\d.]*)(.*)$/s.exec(text) ?? [];
  const numbers = core.split('.').map((number) => number.replace(/^0+(?=\d)/, ''));
  return (rest ? numbers : [...numbers, '0', '0'].slice(0, Math.max(3, numbers.length))).join('.') + rest;
}

function parseSemver(text: string, normalise = false): Semver | undefined {
  const match = SYNTAX.exec(normalise ? normalised(text) : text);
  if (!match) return undefined;
  const [, major = '', minor = '', patch = '', suffix] = match;
  const prerelease = suffix?.split('.') ?? [];
  if ([major, minor, patch, ...prerelease].some((part) => /^0\d+$/.test(part))) return undefined;
  return { core: [BigInt(major), BigInt(minor), BigInt(patch)], prerelease };
}

const isSemver = (text: string, normalise?: boolean): boolean => parseSemver(text, normalise) !== undefined;
const semver = (text: string, normalise?: boolean): Boxed =>
  new Boxed('semver', parseSemver(text, normalise) ?? fail(`"${text}" is not a semantic version`));

export const SEMVER: Overload[] = [
  overload('isSemver', ['string'], isSemver),
  overload('isSemver', ['string', 'bool'], isSemver),
  overload('semver', ['string'], semver),
  overload('semver', ['string', 'bool'], semver),
  overload('major', ['semver'], ({ core }) => core[0]),
  overload('minor', ['semver'], ({ core }) => core[1]),
  overload('patch', ['semver'], ({ core }) => core[2]),
];
