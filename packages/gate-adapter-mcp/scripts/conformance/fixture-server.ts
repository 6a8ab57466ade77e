import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import {
  createMcpHandler,
  fromJsonSchema,
  hostHeaderValidationResponse,
  isLegacyRequest,
  localhostAllowedHostnames,
  localhostAllowedOrigins,
  McpServer,
  originValidationResponse,
  ResourceNotFoundError,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import {
  createResource,
  createSchema,
  createText,
  ELICITATION,
  IMAGE,
  requireInput,
  SCHEMAS,
  TOOLS,
} from './fixture-tools.ts';

const PROMPTS: Record<string, (args: Record<string, string>) => object[]> = {
  test_simple_prompt: () => [createText('Text.')],
  test_prompt_with_arguments: ({ arg1, arg2 }) => [createText(`arg1='${arg1}', arg2='${arg2}'`)],
  test_prompt_with_embedded_resource: ({ resourceUri }) => [createResource(resourceUri)],
  test_prompt_with_image: () => [IMAGE, createText('Text.')],
  test_input_required_result_prompt: () => [createText('Text.')],
};

function createServer(): McpServer {
  const capabilities = {
    prompts: { listChanged: true },
    resources: { subscribe: true },
    logging: {},
    completions: {},
  };
  const mcpServer = new McpServer(
    { name: 'fixture', version: '1' },
    { capabilities, requestState: { verify: (state) => assert.match(state, /^(?:state|\d)$/) } },
  );
  for (const [name, handleCall] of Object.entries(TOOLS))
    mcpServer.registerTool(
      name,
      { description: name, inputSchema: fromJsonSchema(SCHEMAS[name] ?? createSchema()) },
      (_args, { mcpReq }) => handleCall(mcpReq) as never,
    );
  for (const kind of ['tool', 'prompt'] as const)
    mcpServer.registerTool(
      `test_trigger_${kind}_change`,
      { description: 'Changes a list.' },
      () => {
        statelessHandler.notify[`${kind}sChanged`]();
        return { content: [] };
      },
    );
  const { server } = mcpServer;
  server.setRequestHandler('prompts/list', () => ({
    prompts: Object.keys(PROMPTS).map((name) => ({ name, description: name })),
  }));
  server.setRequestHandler('prompts/get', ({ params }, { mcpReq }) => {
    if (params.name.includes('input_required') && !mcpReq.inputResponses)
      return requireInput({ user_context: ELICITATION }) as never;
    const contents = PROMPTS[params.name]?.(params.arguments ?? {}) ?? [];
    return { messages: contents.map((content) => ({ role: 'user', content })) } as never;
  });
  server.setRequestHandler('resources/list', () => ({
    resources: ['static-text', 'static-binary'].map((name) => ({
      name,
      description: name,
      uri: `test://${name}`,
    })),
  }));
  server.setRequestHandler('resources/templates/list', () => ({
    resourceTemplates: [{ name: 'data', uriTemplate: 'test://template/{id}/data' }],
  }));
  server.setRequestHandler('resources/read', ({ params: { uri } }) => {
    if (!/static|template|watched/.test(uri)) throw new ResourceNotFoundError(uri);
    const content = uri.endsWith('binary')
      ? { mimeType: IMAGE.mimeType, blob: IMAGE.data }
      : { mimeType: 'text/plain', text: uri };
    return { contents: [{ uri, ...content }] };
  });
  server.setRequestHandler('resources/subscribe', () => ({}));
  server.setRequestHandler('resources/unsubscribe', () => ({}));
  server.setRequestHandler('completion/complete', () => ({ completion: { values: [] } }));
  return mcpServer;
}

const statelessHandler = createMcpHandler(createServer, { legacy: 'reject' });
const sessions = new Map<unknown, WebStandardStreamableHTTPServerTransport>();

/** Serves the fixture with the official SDK, in every revision. */
export async function handleFixtureRequest(request: Request): Promise<Response> {
  const rejection =
    hostHeaderValidationResponse(request, localhostAllowedHostnames()) ??
    originValidationResponse(request, localhostAllowedOrigins());
  if (rejection) return rejection;
  if (!(await isLegacyRequest(request))) return statelessHandler.fetch(request);
  const session = sessions.get(request.headers.get('mcp-session-id'));
  if (session) return session.handleRequest(request);
  const transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: randomUUID,
    onsessioninitialized: (id): void => void sessions.set(id, transport),
  });
  await createServer().connect(transport);
  return transport.handleRequest(request);
}
