import { z } from 'zod';
import { dig, isObject, type Json, type JsonObject, toJson } from '../base/json';
import { API_ROOT } from '../client/http';
import type { Endpoint } from './endpoint';
import { failure } from './schemas';

/** Converts a schema, and moves the named schemas in it to `components`. */
function convert(schema: z.ZodType, components: JsonObject): JsonObject {
  const text = toJson(z.toJSONSchema(schema, { io: 'input' })).replaceAll('"#/$defs/', '"#/components/schemas/');
  const { $schema: _dialect, $defs, ...body } = JSON.parse(text) as JsonObject;
  Object.assign(components, $defs);
  return body;
}

const content = (schema: Json, type = 'application/json'): JsonObject => ({ [type]: { schema } });

function operationOf(
  { id, method, path, summary, input, output, type, status = 200 }: Endpoint,
  components: JsonObject,
): JsonObject {
  const inPath = (name: string): boolean => path.includes(`{${name}}`);
  const inBody = Object.entries(input.shape).filter(([name]) => method !== 'GET' && !inPath(name));
  const { properties, required } = convert(input, components);
  const parameters = Object.keys(isObject(properties) ? properties : {})
    .filter((name) => method === 'GET' || inPath(name))
    .map((name) => ({
      name,
      in: inPath(name) ? 'path' : 'query',
      required: [required].flat().includes(name),
      schema: dig(properties, name) ?? {},
    }));
  return {
    operationId: id,
    summary,
    parameters,
    ...(inBody.length > 0 && {
      requestBody: {
        required: true,
        content: content(convert(z.strictObject(Object.fromEntries(inBody)), components)),
      },
    }),
    ...(method !== 'GET' && { security: [{}, { token: [] }] }),
    responses: {
      [status]: { description: summary, content: content(convert(output, components), type) },
      ...(method === 'GET' && { 304: { description: 'The ETag in If-None-Match still holds' } }),
      default: { description: 'What went wrong and what to do next', content: content(convert(failure, components)) },
    },
  };
}

export function openApiDocument(endpoints: readonly Endpoint[]): JsonObject {
  const schemas: JsonObject = {};
  const paths: Record<string, JsonObject> = {};
  for (const endpoint of endpoints)
    paths[endpoint.path] = { ...paths[endpoint.path], [endpoint.method.toLowerCase()]: operationOf(endpoint, schemas) };
  const token = { type: 'http', scheme: 'bearer', description: 'CRDLOG_TOKEN, which a hosted server asks for.' };
  return {
    openapi: '3.1.0',
    info: {
      title: 'crdlog',
      version: '1',
      description: 'Later versions add keys and routes, and never remove or change one.',
    },
    servers: [{ url: API_ROOT }],
    paths,
    components: { schemas, securitySchemes: { token } },
  };
}
