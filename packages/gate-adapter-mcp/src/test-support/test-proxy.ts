import { fileURLToPath } from 'node:url';
import { memoryStore } from '@guarded-agents/gate-core';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { Server } from '@modelcontextprotocol/server';
import { onTestFinished, vi } from 'vitest';
import { McpProxy } from '../index.ts';

export const createPolicy = (rules = {}, profile = {}) => ({
  agentProfile: { agentId: 'desk', allowedTools: ['*', '*/*'], ...profile },
  ...rules,
});
export const ALLOW_ALL = createPolicy({ enabledChecks: ['privilege', 'dfa', 'contracts'] });

export const createTextResult = (text) => ({ content: [{ type: 'text', text }] });
export const getResultText = (result) => result.content.map(({ text }) => text).join('\n');
export const defineTool = (name, more = {}) => ({ name, inputSchema: { type: 'object' }, ...more });
export const waitUntil = (check) => vi.waitFor(check, { timeout: 20_000, interval: 5 });

/** A real process that misbehaves as `mode` says. */
export const createFaultyServer = (mode = 'healthy') => ({
  command: process.execPath,
  args: [fileURLToPath(new URL('faulty-server.mjs', import.meta.url)), mode],
});

/** A server of the SDK in this process, whose tools only record their calls. */
export function createRecordingServer(
  tools,
  { handlers = {}, capabilities = {}, instructions } = {},
) {
  const fake = {
    tools: tools.map((entry) => (typeof entry === 'string' ? defineTool(entry) : entry)),
    calls: [],
    handler: ({ name }) => createTextResult(`${name} succeeded`),
    spec: { transport },
  };
  async function transport() {
    const server = (fake.server = new Server(
      { name: 'recording', version: '1' },
      { capabilities: { tools: { listChanged: true }, ...capabilities }, instructions },
    ));
    server.setRequestHandler('tools/list', () => ({ tools: structuredClone(fake.tools) }));
    server.setRequestHandler('tools/call', ({ params }, context) => {
      fake.calls.push([params.name, params.arguments]);
      return fake.handler(params, context.mcpReq);
    });
    for (const [method, handler] of Object.entries(handlers))
      server.setRequestHandler(method, handler);
    const [near, far] = InMemoryTransport.createLinkedPair();
    await server.connect(far);
    return near;
  }
  return fake;
}

/** A proxy for one test, with a queue, and a way to connect clients to it. */
export function createTestProxy(
  servers,
  config = ALLOW_ALL,
  { store = memoryStore(), ...options } = {},
) {
  const queue = new ApprovalQueue({ store });
  const [log, decisions] = [[], []];
  const proxy = new McpProxy(servers, config, {
    approvalQueue: queue,
    log: (line) => log.push(line),
    onDecision: (event) => decisions.push(event),
    ...options,
  });
  onTestFinished(() => proxy.terminate());
  const transport = () => {
    const [near, far] = InMemoryTransport.createLinkedPair();
    void proxy.serve(far);
    return near;
  };
  async function connect(capabilities = {}, handlers = {}) {
    const client = new Client({ name: 'test', version: '1' }, { capabilities });
    for (const [method, handler] of Object.entries(handlers))
      client.setRequestHandler(method, handler);
    const notifications = [];
    client.fallbackNotificationHandler = async (notification) =>
      void notifications.push(notification);
    await client.connect(transport());
    const call = (name, args = {}, callOptions) =>
      client.callTool({ name, arguments: args }, callOptions);
    const tools = async () => (await client.request({ method: 'tools/list' })).tools;
    return { client, call, tools, notifications };
  }
  const waitForRequest = () =>
    waitUntil(
      async () => (await queue.pending())[0] ?? Promise.reject(new Error('Nobody was asked.')),
    );
  return { proxy, store, queue, log, decisions, transport, connect, waitForRequest };
}

/** A client that sends whatever it is given. */
export async function connectRawClient(transport, capabilities = {}) {
  const received = [];
  transport.onmessage = (message) => received.push(message);
  await transport.start();
  let lastId = 0;
  const send = (message) => transport.send({ jsonrpc: '2.0', ...message });
  const ask = async (method, params) => {
    const id = ++lastId;
    await send({ id, method, params });
    return waitUntil(
      () =>
        received.find((got) => got.id === id && !got.method) ??
        Promise.reject(new Error('No answer.')),
    );
  };
  const clientInfo = { name: 'raw', version: '1' };
  const hello = await ask('initialize', {
    protocolVersion: '2025-11-25',
    capabilities,
    clientInfo,
  });
  await send({ method: 'notifications/initialized' });
  return { hello, send, ask, received };
}
