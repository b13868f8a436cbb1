import { utf8 } from '../../syntax/text';
import { goNumber } from '../../wording';
import { spend } from '../budget';
import { fail, giveUp } from '../failure';
import { is, type List, typeOf, type Value } from '../value';
import { durationText, timestampText } from './time';

const unsupported = (verb: string, value: Value): never => giveUp(`it formats a ${typeOf(value)} with %${verb}`);

function plain(value: Value): string {
  if (typeof value === 'number') return goNumber(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (is('uint', value)) return String(value.content);
  if (is('duration', value)) return durationText(value.content);
  if (is('timestamp', value)) return timestampText(value.content);
  if (is('list', value)) return `[${value.map(nested).join(', ')}]`;
  if (!is('map', value)) return unsupported('s', value);
  const entries = value.members().map((key) => `${nested(key)}:${nested(value.stored(key) ?? null)}`);
  return `{${entries.sort().join(', ')}}`;
}

function nested(value: Value): string {
  spend(typeof value === 'string' ? 1 + value.length / 10 : 1);
  if (typeof value === 'string') return JSON.stringify(value);
  return typeof value === 'number' ? value.toFixed(6) : plain(value);
}

const RADIX: Record<string, number> = { d: 10, b: 2, o: 8, x: 16 };

function formatOne(verb: string, digits: number, value: Value): string {
  if (verb === 's') return plain(value);
  if (verb === 'X') return formatOne('x', digits, value).toUpperCase();
  if (verb === 'x' && typeof value === 'string')
    return Array.from(utf8(value), (byte) => byte.toString(16).padStart(2, '0')).join('');
  if (verb === 'f' && typeof value === 'number')
    return value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits });
  const whole = is('uint', value) ? value.content : value;
  return typeof whole === 'bigint' && RADIX[verb] ? whole.toString(RADIX[verb]) : unsupported(verb, value);
}

/** CEL's `format`, which messages use. */
export function printf(template: string, values: List): string {
  let next = 0;
  return template.replace(/%(?:\.(1?\d))?(.)/g, (_clause, digits: string | undefined, verb: string) => {
    if (verb === '%') return verb;
    const value = values[next++];
    const text =
      value === undefined ? fail(`index ${next - 1} out of range`) : formatOne(verb, Number(digits ?? 6), value);
    spend(text.length / 10);
    return text;
  });
}
