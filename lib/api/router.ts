import { UserError } from '../base/error';
import { isObject } from '../base/json';
import { API_ROOT } from '../client/http';
import { decodeSegments } from '../history/links';
import { CHANGES } from './changes';
import { type Context, type Endpoint, endpoint } from './endpoint';
import { openApiDocument } from './openapi';
import { READS } from './reads';
import { answering, jsonBody, refusal, respond, textBody } from './respond';
import { anyObject } from './schemas';

export const ENDPOINTS: Endpoint[] = [
  ...READS,
  ...CHANGES,
  endpoint('GET', '/openapi.json', {
    id: 'getOpenApi',
    summary: 'This API as an OpenAPI 3.1 document',
    input: {},
    output: anyObject,
    run: async () => openApiDocument(ENDPOINTS),
  }),
];

const ROUTES = ENDPOINTS.map((operation) => {
  const pattern = operation.path.replace(
    /\{(\w+)\}/g,
    (_, name) => `(?<${name}>${['tag', 'range'].includes(name) ? '.+' : '[^/]+'})`,
  );
  return { operation, pattern: new RegExp(`^${API_ROOT}${pattern}$`) };
});

async function bodyOf(request: Request): Promise<object> {
  const text = await request.text();
  try {
    const body: unknown = JSON.parse(text || '{}');
    if (isObject(body)) return body;
  } catch {
    // Refused below, like any other body that is no object.
  }
  throw new UserError("The request's body must be a JSON object.");
}

/** Answers a request under /api/v1. */
export async function handleApi(request: Request, context: Context): Promise<Response> {
  const url = new URL(request.url);
  const pathname = url.pathname === API_ROOT ? `${API_ROOT}/openapi.json` : url.pathname;
  const method = request.method === 'HEAD' ? 'GET' : request.method;
  const here = ROUTES.filter(({ pattern }) => pattern.test(pathname));
  const route = here.find(({ operation }) => operation.method === method);
  if (!here.length)
    return refusal(404, 'not-found', `The API has no such path. ${API_ROOT}/openapi.json lists them all.`);
  const allow = here.map(({ operation }) => operation.method).join(', ');
  if (!route) return refusal(405, 'invalid', `This path takes only ${allow}.`, { allow });

  return answering(async () => {
    const { run, type, status } = route.operation;
    const inPath = Object.entries(route.pattern.exec(pathname)?.groups ?? {}).map(([name, text]) => [
      name,
      decodeSegments(text),
    ]);
    const rest = method === 'GET' ? Object.fromEntries(url.searchParams) : await bodyOf(request);
    const output = await run({ ...rest, ...Object.fromEntries(inPath) }, context);
    return respond(
      request,
      typeof output === 'string' ? textBody(type ?? 'text/plain', output) : jsonBody(output),
      status,
    );
  });
}
