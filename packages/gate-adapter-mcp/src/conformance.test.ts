import { testAdapter } from '@guarded-agents/gate-enforcement/testing';
import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { McpServer } from '@modelcontextprotocol/server';
import { describe, it } from 'vitest';
import { z } from 'zod';
import { McpProxy } from './index.ts';
import { createTextResult, getResultText } from './test-support/test-proxy.ts';

const SCHEMAS = {
  typed: z.object({ text: z.string(), amount: z.number().default(10) }),
  open: z.looseObject({}),
};

async function createServerTransport(tools) {
  const server = new McpServer({ name: 'conformance', version: '1' });
  for (const { name, schema, body } of tools)
    server.registerTool(name, { inputSchema: SCHEMAS[schema] }, async (args) =>
      createTextResult(await body(args)),
    );
  const [near, far] = InMemoryTransport.createLinkedPair();
  await server.connect(far);
  return near;
}

async function openChat({ tools }, proxy) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: 'host', version: '1' });
  // A proxy that was terminated serves nobody.
  proxy?.serve(far).catch(() => far.close());
  await client.connect(proxy ? near : await createServerTransport(tools));
  return { client, callIds: [], results: [] };
}

async function getCallResult(client, call, signal) {
  try {
    const params = { name: call.name, arguments: JSON.parse(call.arguments) };
    return getResultText(await client.callTool(params, { signal }));
  } catch (error) {
    signal?.throwIfAborted();
    // The proxy turns down a list by itself, with the server's code and in its own words.
    return call.arguments.startsWith('[') ? `Error ${error.code}` : error.message;
  }
}

testAdapter(
  {
    // The loop, with its streams and runs, is the client's, and defaults are filled in by the server.
    without: ['streams', 'throw', 'defaults', 'pause', 'runs'],
    supportsEdits: true,
    createAgent: (setup) => ({ ...setup, chats: new Map() }),
    wrapAgent: ({ tools }, config, options) =>
      new McpProxy({ transport: () => createServerTransport(tools) }, config, {
        ...options,
        log: () => {},
      }),
    async run(agent, proxy, { prompt, thread, signal }) {
      const chat = agent.chats.get(thread) ?? (await openChat(agent, proxy));
      agent.chats.set(thread, chat);
      const { client, callIds, results } = chat;
      for (;;) {
        const { calls, text } = await agent.model({
          prompt,
          callIds: [...callIds],
          results: [...results],
        });
        if (calls.length === 0) return { text, result: { text, results } };
        callIds.push(...calls.map(({ id }) => id));
        const executeCall = async (call) => ({
          callId: call.id,
          text: await getCallResult(client, call, signal),
        });
        results.push(...(await Promise.all(calls.map(executeCall))));
      }
    },
  },
  { describe, it },
);
