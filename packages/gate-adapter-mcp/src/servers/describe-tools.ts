import { AdapterError, type JsonObject } from '@guarded-agents/gate-core';
import type { DescribedTool } from '@guarded-agents/gate-enforcement';
import { LATEST_PROTOCOL_VERSION } from '@modelcontextprotocol/server';
import { PROXY_INFO } from '../protocol/handshake.ts';
import { toFields, getErrorMessage, createMethodNotFoundError } from '../protocol/messages.ts';
import { resolveSettings, type ProxyOptions } from '../proxy-options.ts';
import { GET_PROMPT, READ_RESOURCE } from '../tools/content-operations.ts';
import { parseServers, getPolicyName, type Servers } from './server-spec.ts';
import { Upstream } from './upstream.ts';

// Some servers list a tool only for a client that can do these.
const INITIALIZE_PARAMS = {
  protocolVersion: LATEST_PROTOCOL_VERSION,
  capabilities: { sampling: {}, elicitation: { form: {}, url: {} } },
  clientInfo: PROXY_INFO,
};

const OPERATIONS = [
  {
    capability: 'resources',
    name: READ_RESOURCE,
    description: "Reads one of the server's resources.",
    properties: { uri: { type: 'string' } },
  },
  {
    capability: 'prompts',
    name: GET_PROMPT,
    description: "Gets one of the server's prompts.",
    properties: { name: { type: 'string' }, arguments: { type: 'object' } },
  },
];

/**
 * Starts the servers, lists their tools under their policy names, and stops the servers. A server
 * with resources or prompts also has `resources.read` or `prompts.get`.
 *
 * @param servers One server, or several under `mcpServers`.
 * @param options The start timeout, a logger, and a signal that stops the servers.
 * @throws {ConfigError} If `servers` is invalid.
 * @throws {AdapterError} If a server fails to start or to list its tools.
 */
export async function describeTools(
  servers: Servers,
  {
    signal,
    ...options
  }: Pick<ProxyOptions, 'startSeconds' | 'log'> & { signal?: AbortSignal } = {},
): Promise<DescribedTool[]> {
  signal?.throwIfAborted();
  const settings = resolveSettings(options);
  const upstreams = parseServers(servers).map(
    (server) =>
      new Upstream(server, settings, {
        async request({ method }) {
          if (method === 'ping') return {};
          throw createMethodNotFoundError('GATE is only listing the tools.');
        },
        notification: () => undefined,
        onExit: () => undefined,
      }),
  );
  const closeServers = (): Promise<unknown> =>
    Promise.all(upstreams.map((upstream) => upstream.close()));
  const onAbort = (): void => void closeServers();
  signal?.addEventListener('abort', onAbort);
  try {
    return (await Promise.all(upstreams.map(listTools))).flat();
  } catch (cause) {
    throw new AdapterError(getErrorMessage(cause), { cause });
  } finally {
    signal?.removeEventListener('abort', onAbort);
    await closeServers();
  }
}

async function listTools(upstream: Upstream): Promise<DescribedTool[]> {
  await upstream.start(INITIALIZE_PARAMS);
  await upstream.sendNotification('notifications/initialized');
  const tools = (await upstream.listAll('tools/list')).map((tool) => ({
    name: getPolicyName(upstream.server, tool.name as string),
    description: typeof tool.description === 'string' ? tool.description : '',
    parameters: toFields(tool.inputSchema) as JsonObject,
    ...(tool.annotations !== undefined && {
      annotations: toFields(tool.annotations) as JsonObject,
    }),
  }));
  const operations = OPERATIONS.filter(({ capability }) => upstream.hasCapability(capability)).map(
    ({ name, description, properties }) => ({
      name: getPolicyName(upstream.server, name),
      description,
      parameters: { type: 'object', properties },
    }),
  );
  return [...tools, ...operations];
}
