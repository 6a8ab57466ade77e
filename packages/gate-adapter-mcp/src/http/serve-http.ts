import { hash, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { ConfigError } from '@guarded-agents/gate-core';
import { getRequestListener } from '@hono/node-server';
import {
  hostHeaderValidationResponse,
  localhostAllowedHostnames,
  localhostAllowedOrigins,
  originValidationResponse,
} from '@modelcontextprotocol/server';
import type { McpProxy } from '../mcp-proxy.ts';
import { HttpSession, readBoundedBody } from './http-session.ts';
import { StatelessEndpoint } from './stateless-endpoint.ts';

const MAX_SESSIONS = 32;

export interface HttpOptions {
  /** Clients send it as `Authorization: Bearer TOKEN`. At least 16 characters. */
  readonly token: string;
  /** By default, any free one. */
  readonly port?: number;
}

export interface HttpEndpoint {
  readonly url: string;
  /** Ends its sessions, and resolves once their servers have stopped. */
  close(): Promise<void>;
}

/**
 * Serves a proxy by Streamable HTTP on 127.0.0.1. Each session is a connection, and
 * all requests of MCP 2026-07-28 share one.
 *
 * @param proxy The proxy that handles each session.
 * @param options The bearer token and the port.
 * @throws {ConfigError} If `options.token` is not at least 16 printable ASCII characters.
 */
export async function serveHttp(
  proxy: McpProxy,
  { token, port = 0 }: HttpOptions,
): Promise<HttpEndpoint> {
  if (typeof token !== 'string' || !/^[!-~]{16,}$/.test(token)) {
    const message = 'Expected at least 16 ASCII characters, with no space.';
    throw new ConfigError([{ path: ['token'], message }]);
  }
  const sessions = new Map<string, HttpSession>();
  const statelessEndpoint = new StatelessEndpoint(proxy, token);
  const serving = new Set<Promise<void>>();

  const createSession = (): HttpSession => {
    const session: HttpSession = new HttpSession((id) => {
      sessions.set(id, session);
      const served = proxy
        .serve(session)
        .catch(() => session.close())
        .finally(() => {
          sessions.delete(id);
          serving.delete(served);
        });
      serving.add(served);
      if (sessions.size > MAX_SESSIONS) void (findLongestIdleSession(sessions) ?? session).close();
    });
    return session;
  };

  const handleRequest = async (request: Request, response: ServerResponse): Promise<Response> => {
    const foreign =
      hostHeaderValidationResponse(request, localhostAllowedHostnames()) ??
      originValidationResponse(request, localhostAllowedOrigins());
    if (foreign) return foreign;
    if (new URL(request.url).pathname !== '/mcp')
      return createErrorResponse(404, 'The endpoint is /mcp.');
    if (!hasToken(request, token))
      return createErrorResponse(401, 'The token is missing or wrong.', {
        'WWW-Authenticate': 'Bearer',
      });
    const id = request.headers.get('mcp-session-id');
    if (id === null && request.method === 'POST') {
      const body = await readBoundedBody(request);
      const statelessResponse = await statelessEndpoint.serveRequest(request, body, response);
      if (statelessResponse) return statelessResponse;
      request = new Request(request.url, { method: 'POST', headers: request.headers, body });
    }
    if (id === null && sessions.size >= MAX_SESSIONS && !findLongestIdleSession(sessions))
      return createErrorResponse(503, `GATE already serves ${MAX_SESSIONS} clients.`);
    const session = id === null ? createSession() : sessions.get(id);
    if (!session) return createErrorResponse(404, 'The session has ended.');
    return session.serveRequest(request, response);
  };

  const listener = getRequestListener(
    (request, { outgoing }) => handleRequest(request, outgoing as ServerResponse),
    { overrideGlobalObjects: false },
  );
  const server = createServer((request, response) => void listener(request, response));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`,
    async close() {
      server.close();
      await Promise.all([...sessions.values()].map((session) => session.close()));
      server.closeAllConnections();
      await Promise.all([...serving, statelessEndpoint.close()]);
    },
  };
}

function hasToken(request: Request, token: string): boolean {
  const [, given = ''] = /^Bearer +(\S+)$/i.exec(request.headers.get('authorization') ?? '') ?? [];
  return timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', token, 'buffer'));
}

function findLongestIdleSession(sessions: Map<string, HttpSession>): HttpSession | undefined {
  return [...sessions.values()]
    .filter(({ idleSince }) => idleSince !== undefined)
    .sort((first, second) => (first.idleSince ?? 0) - (second.idleSince ?? 0))[0];
}

function createErrorResponse(
  status: number,
  message: string,
  headers?: Record<string, string>,
): Response {
  const body = { jsonrpc: '2.0', id: null, error: { code: -32000, message } };
  return Response.json(body, { status, headers });
}
