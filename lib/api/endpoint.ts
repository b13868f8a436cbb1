import { z } from 'zod';
import { UserError } from '../base/error';
import { code, listOf } from '../base/prose';
import type { Backend } from '../history/backend';
import type { Services } from '../services/context';

export interface Context {
  services: Services;
  backend: Backend;
  /** The server's address, for links. */
  origin: string;
}

/** One operation of the API. The router and the OpenAPI document are both made from these. */
export interface Endpoint {
  id: string;
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** `{tag}`, `{range}` and `{file}` may hold slashes, so they come last. */
  path: string;
  summary: string;
  /** The path's parameters, and the rest from the query of a GET or else from the JSON body. */
  input: z.ZodObject;
  output: z.ZodType;
  /** The media type, where the output is text and not JSON. */
  type?: string;
  status?: number;
  run(input: unknown, context: Context): Promise<object | string>;
}

interface Definition<Shape extends z.ZodRawShape, Output> extends Pick<Endpoint, 'id' | 'summary' | 'type' | 'status'> {
  input: Shape;
  output: z.ZodType<Output>;
  run(input: z.output<z.ZodObject<Shape>>, context: Context): Promise<NoInfer<Output>>;
}

const TYPE_NAMES: Record<string, string> = { array: 'a list', int: 'a whole number', object: 'an object' };

/** In place of the validator's own wording, which a form would show as it is. */
function wordFault(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return 'it is required';
  switch (issue.code) {
    case 'invalid_type':
      return `it must be ${TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`}`;
    case 'too_small':
      return issue.origin === 'string' ? 'it is empty' : `it must be at least ${issue.minimum}`;
    case 'too_big':
      return `it is over the limit of ${issue.maximum}`;
    case 'unrecognized_keys':
      return `${listOf(issue.keys.map(code))} is not known here`;
    case 'invalid_value':
      return `it must be ${listOf(issue.values.map(String).map(code), 12, 'or')}`;
    default:
      return 'it is not valid';
  }
}

export function endpoint<Shape extends z.ZodRawShape, Output extends object | string>(
  method: Endpoint['method'],
  path: string,
  definition: Definition<Shape, Output>,
): Endpoint {
  // A misspelt key in a body would silently do something else than was meant.
  const input = method === 'GET' ? z.object(definition.input) : z.strictObject(definition.input);
  async function run(given: unknown, context: Context): Promise<Output> {
    const parsed = input.safeParse(given, { error: wordFault });
    if (parsed.success) return definition.run(parsed.data as z.output<z.ZodObject<Shape>>, context);
    const faults = parsed.error.issues.map(({ path: at, message }) =>
      at.length ? `${code(at.join('.'))}: ${message}` : message,
    );
    throw new UserError(`The request is not valid. ${faults.join('. ')}.`);
  }
  return { ...definition, method, path, input, run };
}
