import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as OlderTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { onTestFinished, vi } from 'vitest';

const SDK_VERSIONS = {
  '1.x': [OlderClient, OlderTransport],
  '2.x': [Client, StdioClientTransport],
};
const resolvePath = (relative) => fileURLToPath(new URL(relative, import.meta.url));

export const GATE = [process.execPath, '--conditions=gate-source', resolvePath('../gate.ts')];
export const FAULTY_SERVER = [
  process.execPath,
  resolvePath('../../../gate-adapter-mcp/src/test-support/faulty-server.mjs'),
];

export const getReferenceServerCommand = (name) => [
  process.execPath,
  createRequire(import.meta.url).resolve(`@modelcontextprotocol/server-${name}/dist/index.js`),
];

export const waitUntil = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 });
export const getResultText = (result) => result.content.map(({ text }) => text).join('\n');

/** An official client that starts this command line in a project's directory. */
export async function connectClient(
  project,
  [command, ...args],
  { sdkVersion = '2.x', options, answer, env } = {},
) {
  const [ClientClass, Transport] = SDK_VERSIONS[sdkVersion];
  const transport = new Transport({
    command,
    args,
    cwd: project.directory,
    stderr: 'pipe',
    env: {
      XDG_STATE_HOME: project.path('state'),
      NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE,
      ...env,
    },
  });
  const session = {
    client: new ClientClass({ name: 'test', version: '1' }, options),
    transport,
    stderr: '',
    notifications: [],
    serverRequests: [],
  };
  transport.stderr.on('data', (text) => (session.stderr += text));
  session.client.fallbackNotificationHandler = async ({ method, params }) =>
    void session.notifications.push({ method, params });
  session.client.fallbackRequestHandler = async ({ method, params }) => (
    session.serverRequests.push({ method, params }),
    answer(method)
  );
  onTestFinished(() => session.client.close());
  await session.client.connect(transport);
  const callTool = (name, input = {}, callOptions) =>
    session.client.callTool(
      { name, arguments: input },
      ...(sdkVersion === '1.x' ? [undefined] : []),
      callOptions,
    );
  return Object.assign(session, { call: callTool });
}
