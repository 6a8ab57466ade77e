import { once } from 'node:events';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { onTestFinished } from 'vitest';

/** Serves a fetch handler on 127.0.0.1 for one test, and returns the URL of `/mcp`. */
export async function startLoopbackServer(handleRequest) {
  const listener = getRequestListener(handleRequest, { overrideGlobalObjects: false });
  const server = createServer((request, response) => void listener(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/mcp`;
}
