import { once, setMaxListeners } from 'node:events';
import { createServer } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { ConfigError } from '@guarded-agents/gate-core';
import type { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { getRequestListener } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { createRoutes } from './routes.ts';

const STOP_TIMEOUT_MS = 4000;

export interface ServeOptions {
  /** The bearer token that each client sends. It cannot answer an approval request. */
  readonly token: string;
  /** The default, 0, is any free port. */
  readonly port?: number;
  /** The default is `127.0.0.1`. */
  readonly host?: string;
  /** Receives the cause of each 500 or 503 response, which the client is not told. */
  readonly onError?: (error: Error) => void;
}

export interface EngineServer {
  readonly url: string;
  /** Ends long polls, and waits up to four seconds for other requests. The enforcement stays open. */
  close(): Promise<void>;
}

/**
 * Serves an enforcement's `authorizeCall` and `completeCall` over HTTP.
 *
 * @param enforcement - Several servers may serve enforcements that share one store.
 * @throws ConfigError if `options.token` or `options.host` is empty.
 */
export async function serveEngine(
  enforcement: ToolEnforcement,
  { token, port = 0, host = '127.0.0.1', onError = console.error }: ServeOptions,
): Promise<EngineServer> {
  // Node listens on every interface if `host` is empty, as it is for an unset shell variable.
  for (const [key, value] of Object.entries({ token, host }))
    if (typeof value !== 'string' || value.trim() === '')
      throw new ConfigError([{ path: ['options', key], message: 'Expected a non-empty string.' }]);
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const routes = createRoutes(enforcement, token.trim(), stopping.signal, onError);
  // The routes write their own responses. In a host that runs hono too, the global `Response` is
  // a lazy one, whose marker the listener sees only after `body` was read.
  Reflect.get(RESPONSE_ALREADY_SENT, 'body');
  const listener = getRequestListener(
    async (request, bindings) => {
      await routes.fetch(request, bindings);
      return RESPONSE_ALREADY_SENT;
    },
    { overrideGlobalObjects: false },
  );
  const server = createServer((request, response) => {
    // A connection that was busy when the server stopped would otherwise be kept alive.
    response.once('close', () => stopping.signal.aborted && server.closeIdleConnections());
    void listener(request, response);
  });
  await once(server.listen(port, host), 'listening');
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close() {
      if (stopping.signal.aborted) return;
      stopping.abort();
      using _timer = setTimeout(() => server.closeAllConnections(), STOP_TIMEOUT_MS);
      await once(server.close(), 'close');
    },
  };
}
