import { z } from 'zod';
import {
  type CreateDocumentOptions,
  createDocument,
  type ZodOpenApiOperationObject,
  type ZodOpenApiPathsObject,
  type ZodOpenApiResponseObject,
} from 'zod-openapi';
import type { JsonObject } from '../base/json';
import { API_ROOT } from '../client/http';
import type { Endpoint } from './endpoint';
import { failure } from './schemas';

const answer = (description: string, schema: z.ZodType, type = 'application/json'): ZodOpenApiResponseObject => ({
  description,
  content: { [type]: { schema } },
});

function operationOf(endpoint: Endpoint): ZodOpenApiOperationObject {
  const { id, method, path, summary, input, output, type, status = 200 } = endpoint;
  const part = (inPath: boolean): z.ZodRawShape =>
    Object.fromEntries(Object.entries(input.shape).filter(([name]) => path.includes(`{${name}}`) === inPath));
  const [inPath, rest] = [z.object(part(true)), z.strictObject(part(false))];
  const responses = {
    [status]: answer(summary, output, type),
    ...(method === 'GET' && { 304: { description: 'The ETag in If-None-Match still holds' } }),
    default: answer('What went wrong and what to do next', failure),
  };
  const common = { operationId: id, summary, responses };
  if (method === 'GET') return { ...common, requestParams: { path: inPath, query: rest } };
  const requestBody = { required: true, content: { 'application/json': { schema: rest } } };
  const hasBody = Object.keys(rest.shape).length > 0;
  return { ...common, requestParams: { path: inPath }, ...(hasBody && { requestBody }), security: [{}, { token: [] }] };
}

/** A client that is generated from the document must accept the keys that later versions add. */
const leaveAnswersOpen: CreateDocumentOptions['override'] = ({ io, jsonSchema }) => {
  if (io === 'output' && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
};

export function openApiDocument(endpoints: readonly Endpoint[], base: string): JsonObject {
  const paths: ZodOpenApiPathsObject = {};
  for (const endpoint of endpoints)
    paths[endpoint.path] = { ...paths[endpoint.path], [endpoint.method.toLowerCase()]: operationOf(endpoint) };
  const description = 'Later versions add keys and routes, and never remove or change one.';
  const token = {
    type: 'http',
    scheme: 'bearer',
    description: 'CRDLOG_TOKEN, which a hosted server asks for.',
  } as const;
  return createDocument(
    {
      openapi: '3.1.0',
      info: { title: 'crdlog', version: '1', description },
      servers: [{ url: base + API_ROOT }],
      paths,
      components: { securitySchemes: { token } },
    },
    { override: leaveAnswersOpen },
  ) as unknown as JsonObject;
}
