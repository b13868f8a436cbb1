import { asList, asString, dig, isObject, type Json, type JsonObject } from '../../base/json';
import { chooseFrom, type Fault, fault, invalid, remove, required, under, unsupported } from './fault';
import { isSet } from './structs';

export const RULES = 'x-kubernetes-validations';

const REASONS = ['FieldValueDuplicate', 'FieldValueForbidden', 'FieldValueInvalid', 'FieldValueRequired'];
const STEP = /\.([^.[\]]+)|\['((?:[^'\\]|\\.)*)'\]/y;

/** The schema that a path such as `.limits['a.b']` leads to, or else the server's reason why it leads nowhere. */
export function followFieldPath(path: string, root: JsonObject, brackets: boolean): { node: Json } | { error: string } {
  let node: Json | undefined = root;
  STEP.lastIndex = 0;
  while (STEP.lastIndex < path.length) {
    const rest = path.slice(STEP.lastIndex);
    if (!brackets && rest.startsWith('[')) return { error: 'array notation is not allowed' };
    const [, dotted, quoted] = STEP.exec(path) ?? [];
    const name = dotted ?? quoted?.replace(/\\(.)/g, '$1');
    if (name === undefined)
      return {
        error: rest === '.' ? 'unexpected end of JSON path' : `expected [ or . but got: ${rest.split(/[.[]/)[0]}`,
      };
    if (!isObject(node)) node = undefined;
    else node = isSet(node, 'properties') ? dig(node, 'properties', name) : node.additionalProperties;
    if (node === undefined) return { error: 'does not refer to a valid field' };
  }
  return { node };
}

function fieldFaults(entry: JsonObject, node: JsonObject): Fault[] {
  const faults: Fault[] = [];
  const add = (key: string, detail: string, remedy: string): number =>
    faults.push(fault('keyword', [key], detail, remedy));
  const [rule = '', message = '', expression = '', path = ''] = [
    entry.rule,
    entry.message,
    entry.messageExpression,
    entry.fieldPath,
  ].map(asString);
  const hasBreaks = (text: string): boolean => /[\n\r]/.test(text.trim());

  if (!rule.trim()) add('rule', required('rule is not specified'), 'Write the rule, or remove the entry.');
  else if (message && !message.trim())
    add('message', invalid(message, 'must be non-empty if specified'), remove('message'));
  else if (hasBreaks(message))
    add('message', invalid(message, 'must not contain line breaks'), 'Put the message on one line.');
  else if (hasBreaks(rule) && !message)
    add('message', required('message must be specified if rule contains line breaks'), 'Add a `message`.');
  if (expression && !expression.trim())
    add('messageExpression', required('messageExpression must be non-empty if specified'), remove('messageExpression'));
  if (typeof entry.reason === 'string' && !REASONS.includes(entry.reason))
    add('reason', unsupported(entry.reason, REASONS), chooseFrom(REASONS));
  if ('error' in followFieldPath(path, node, true))
    add(
      'fieldPath',
      invalid(path, 'must be a valid path'),
      'Name a declared field below the rule, as in `.size`. A path cannot lead into a list.',
    );
  return faults;
}

/** What is wrong with a node's rules before any is compiled. */
export function addRuleFaults(node: JsonObject, faults: Fault[]): void {
  for (const [index, entry] of asList(node[RULES]).entries())
    faults.push(...under([RULES, index], fieldFaults(isObject(entry) ? entry : {}, node)));
}
