import { memoryStore } from '@guarded-agents/gate-core';
import {
  Client,
  InMemoryTransport,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client';
import {
  createMcpHandler,
  fromJsonSchema,
  inputRequired,
  McpServer,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { describe, expect, it, onTestFinished } from 'vitest';
import { describeTools, serveHttp } from '../index.ts';
import { startLoopbackServer } from '../test-support/loopback-server.ts';
import {
  createPolicy,
  createRecordingServer,
  createTestProxy,
  createTextResult,
  getResultText,
  waitUntil,
} from '../test-support/test-proxy.ts';

const [OLD, NEW] = ['2025-11-25', '2026-07-28'];
const TOKEN = 'a-token-for-this-test';
const IBAN = 'DE89370400440532013000';
const POLICY = createPolicy(
  {
    known: ['ada@example.com'],
    tools: {
      read: { effect: 'read' },
      ask: { effect: 'read' },
      account: { effect: 'read', private: ['iban'], trust: ['owner'] },
      send: { effect: 'send', targets: ['to'] },
    },
  },
  { forbiddenTools: ['erase'] },
);
const FORM = { type: 'object', properties: { color: { type: 'string' } } };

/** A server of the SDK that speaks only `version`, and whose handlers record their calls. */
async function startServer(version, transportName) {
  const calls = [];
  const instances = [];
  const createInstance = () => {
    const server = new McpServer(
      { name: 'notes', version: '1' },
      { capabilities: { resources: { subscribe: true } } },
    );
    const properties = { to: { type: 'string', 'x-mcp-header': 'To' } };
    const registerTool = (name, getResult = () => createTextResult(`${name} succeeded`)) =>
      server.registerTool(
        name,
        { inputSchema: fromJsonSchema({ type: 'object', properties }) },
        (args, { mcpReq }) => {
          calls.push(name);
          return getResult(mcpReq);
        },
      );
    for (const name of ['read', 'send', 'erase']) registerTool(name);
    registerTool('account', () =>
      createTextResult(JSON.stringify({ owner: 'kim@example.com', iban: IBAN })),
    );
    registerTool('ask', ({ inputResponses }) =>
      inputResponses
        ? createTextResult(inputResponses.color.content.color)
        : inputRequired({
            inputRequests: {
              color: inputRequired.elicit({ message: 'Color?', requestedSchema: FORM }),
            },
          }),
    );
    server.registerResource('note', 'notes://1', {}, (uri) => ({
      contents: [{ uri: uri.href, text: 'note' }],
    }));
    instances.push(server);
    return server;
  };
  if (transportName === 'stdio') {
    const transport = async () => {
      const [near, far] = InMemoryTransport.createLinkedPair();
      if (version === NEW) serveStdio(createInstance, { transport: far, legacy: 'reject' });
      else await createInstance().connect(far);
      return near;
    };
    return {
      calls,
      spec: { transport },
      notifyChange: () => instances.at(-1).sendToolListChanged(),
    };
  }
  let handler;
  if (version === NEW) handler = createMcpHandler(createInstance, { legacy: 'reject' });
  else {
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: () => 'session',
    });
    await createInstance().connect(transport);
    handler = { fetch: (request) => transport.handleRequest(request) };
  }
  const url = await startLoopbackServer(handler.fetch);
  const notifyChange = () =>
    version === NEW ? handler.notify.toolsChanged() : instances[0].sendToolListChanged();
  return { calls, spec: { url }, notifyChange };
}

async function startEndpoint(proxy, token = TOKEN) {
  const endpoint = await serveHttp(proxy, { token });
  onTestFinished(() => endpoint.close());
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  return {
    ...endpoint,
    createTransport: () =>
      new StreamableHTTPClientTransport(new URL(endpoint.url), { requestInit }),
  };
}

async function connectClient(version, transport, onElicit) {
  const client = new Client(
    { name: 'test', version: '1' },
    {
      capabilities: onElicit ? { elicitation: { form: {} } } : {},
      ...(version === NEW && { versionNegotiation: { mode: { pin: NEW } } }),
    },
  );
  if (onElicit) client.setRequestHandler('elicitation/create', onElicit);
  await client.connect(transport);
  onTestFinished(() => client.close());
  return {
    client,
    call: (name, args = {}, options) => client.callTool({ name, arguments: args }, options),
  };
}

describe.each(
  ['stdio', 'HTTP'].flatMap((transportName) => [
    [NEW, NEW, transportName],
    [NEW, OLD, transportName],
    [OLD, NEW, transportName],
  ]),
)('a %s client and a %s server over %s', (clientVersion, serverVersion, transportName) => {
  async function setUp(onElicit) {
    const server = await startServer(serverVersion, transportName);
    const proxy = createTestProxy(server.spec, POLICY);
    const transport =
      transportName === 'stdio'
        ? proxy.transport()
        : (await startEndpoint(proxy.proxy)).createTransport();
    return { ...proxy, server, ...(await connectClient(clientVersion, transport, onElicit)) };
  }

  it('runs allowed calls only, and forwards resources and list changes', async () => {
    const { client, call, server } = await setUp();
    expect(client.getNegotiatedProtocolVersion()).toBe(clientVersion);
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
      'read',
      'send',
      'account',
      'ask',
    ]);
    expect(getResultText(await call('read', { to: ' José' }))).toBe('read succeeded');
    expect((await call('erase')).isError).toBe(true);
    expect(server.calls).toEqual(['read']);
    expect((await client.readResource({ uri: 'notes://1' })).contents[0].text).toBe('note');

    let changeCount = 0;
    client.setNotificationHandler('notifications/tools/list_changed', () => {
      changeCount++;
    });
    if (clientVersion === NEW) await client.listen({ toolsListChanged: true });
    await waitUntil(() => {
      server.notifyChange();
      expect(changeCount).toBeGreaterThan(0);
    });
  });

  it("asks the client's user for an approval and for the server's input, under one decision each", async () => {
    const answers = [{ approve: false }, { approve: true }, { color: 'red' }];
    const { call, server, decisions } = await setUp(() => ({
      action: 'accept',
      content: answers.shift(),
    }));
    expect((await call('send', { to: 'eve@example.com' })).isError).toBe(true);
    expect(server.calls).toEqual([]);
    expect(getResultText(await call('send', { to: 'bob@example.com' }))).toBe('send succeeded');
    expect(server.calls).toEqual(['send']);
    await call('read');
    const countDecisions = (name) =>
      decisions.filter((event) => JSON.stringify(event).includes(`"toolName":"${name}"`)).length;
    expect(getResultText(await call('ask'))).toBe('red');
    expect(countDecisions('read')).toBeGreaterThan(0);
    expect(countDecisions('ask')).toBe(countDecisions('read'));
  });

  it('withdraws the approval request of a cancelled call', async () => {
    const { call, server, queue, waitForRequest } = await setUp();
    const controller = new AbortController();
    const calling = call('send', { to: 'eve@example.com' }, { signal: controller.signal }).catch(
      () => 'cancelled',
    );
    await waitForRequest();
    controller.abort();
    expect(await calling).toBe('cancelled');
    await waitUntil(async () => expect(await queue.pending()).toEqual([]));
    expect(server.calls).toEqual([]);
  });
});

it('keeps what was read over HTTP for another client and another proxy with the same token', async () => {
  const store = memoryStore();
  const server = await startServer(NEW, 'stdio');
  const reasons = [];
  const callOnce = async (name, args, token) => {
    const { proxy } = createTestProxy(server.spec, POLICY, { store });
    const endpoint = await startEndpoint(proxy, token);
    const { call } = await connectClient(NEW, endpoint.createTransport(), ({ params }) => {
      reasons.push(params.message);
      return { action: 'decline' };
    });
    await call(name, args);
    await endpoint.close();
    await proxy.terminate();
  };
  await callOnce('account');
  await callOnce('send', { to: 'kim@example.com', body: IBAN });
  expect(reasons).toEqual([expect.stringMatching(/private/)]);
  await callOnce('send', { to: 'kim@example.com' }, 'another-token-for-this-test');
  expect(server.calls).toEqual(['account']);
  await callOnce('send', { to: 'kim@example.com' });
  expect(server.calls).toEqual(['account', 'send']);
});

it('keeps a resource subscription that replaces another', async () => {
  const subscribedUris = new Set();
  let subscribing;
  const server = createRecordingServer([], {
    capabilities: { resources: { subscribe: true } },
    handlers: {
      async 'resources/subscribe'({ params }) {
        subscribedUris.add(params.uri);
        await subscribing?.();
        return {};
      },
      'resources/unsubscribe'({ params }) {
        subscribedUris.delete(params.uri);
        return {};
      },
    },
  });
  const { client } = await connectClient(NEW, createTestProxy(server.spec).transport());
  const filter = { resourceSubscriptions: ['notes://1'] };
  const first = await client.listen(filter);
  subscribing = () => first.close();
  const second = await client.listen(filter);
  await client.listTools();
  expect([...subscribedUris]).toEqual(['notes://1']);
  await second.close();
  await waitUntil(() => expect(subscribedUris.size).toBe(0));
});

it.each([
  [NEW, '"structuredContent":1234567890123456789'],
  [OLD, '"structuredContent":{"result":1234567890123456789}'],
])(
  'keeps the source text of a result that is one number, for a %s client',
  async (version, expected) => {
    const serverUrl = await startLoopbackServer(async (request) => {
      const { id, method } = await request.json();
      if (method === 'initialize') return new Response(null, { status: 400 });
      const fields = {
        'server/discover': `"supportedVersions":["${NEW}"],"capabilities":{"tools":{}}`,
        'tools/list': '"tools":[]',
        'tools/call': '"content":[],"structuredContent":1234567890123456789',
      }[method];
      return new Response(
        `{"jsonrpc":"2.0","id":${id},"result":{"resultType":"complete",${fields}}}`,
        { headers: { 'content-type': 'application/json' } },
      );
    });
    const { url } = await startEndpoint(createTestProxy({ url: serverUrl }).proxy);
    const bodies = [];
    const transport = new StreamableHTTPClientTransport(new URL(url), {
      requestInit: { headers: { authorization: `Bearer ${TOKEN}` } },
      async fetch(input, init) {
        const response = await fetch(input, init);
        if (init.method === 'POST') bodies.push(await response.clone().text());
        return response;
      },
    });
    await (await connectClient(version, transport)).call('read');
    expect(bodies.at(-1)).toContain(expected);
  },
);

it('describes the tools of a stateless server', async () => {
  const tools = await describeTools((await startServer(NEW, 'HTTP')).spec);
  expect(tools.map(({ name }) => name)).toEqual([
    'read',
    'send',
    'erase',
    'account',
    'ask',
    'resources.read',
  ]);
});

describe('requests that the SDK client does not send', () => {
  const createEnvelope = (version = NEW) => ({
    'io.modelcontextprotocol/protocolVersion': version,
    'io.modelcontextprotocol/clientCapabilities': { elicitation: {} },
  });
  async function setUp(server = createRecordingServer(['read', 'send'])) {
    const proxy = createTestProxy(server.spec, POLICY);
    const transport = proxy.transport();
    const resolvers = [];
    transport.onmessage = (message) => resolvers[message.id]?.(message);
    await transport.start();
    const sendRequest = (method, params) =>
      new Promise((resolve) => {
        const id = resolvers.push(resolve) - 1;
        void transport.send({
          jsonrpc: '2.0',
          id,
          method,
          params: { _meta: createEnvelope(), ...params },
        });
      });
    return { ...proxy, server, sendRequest };
  }
  const SEND = { name: 'send', arguments: { to: 'eve@example.com' } };

  it.each([
    ['tools/call', { name: 'read', _meta: createEnvelope('2099-01-01') }, -32022],
    ['tools/call', { name: 'read', task: {} }, -32602],
    ['tools/call', { name: 'read', requestState: 'unknown' }, -32602],
    ['tasks/update', {}, -32601],
    ['events/poll', {}, -32601],
  ])('refuses %s with %j', async (method, params, code) => {
    const { sendRequest, server } = await setUp();
    expect((await sendRequest(method, params)).error.code).toBe(code);
    expect(server.calls).toEqual([]);
  });

  it.each([true, false])(
    'runs a call that the queue approved only if the client resumes it (approve: %s)',
    async (approve) => {
      const { sendRequest, server, queue, waitForRequest } = await setUp();
      const { requestState, inputRequests } = (await sendRequest('tools/call', SEND)).result;
      await queue.approve((await waitForRequest()).id, 'kim');
      await sendRequest('tools/call', { name: 'read' });
      const inputResponses = {
        [Object.keys(inputRequests)[0]]: { action: 'accept', content: { approve } },
      };
      const retry = { ...SEND, requestState, inputResponses };
      expect((await sendRequest('tools/call', { ...retry, arguments: {} })).error.message).toMatch(
        /other parameters/,
      );
      expect(server.calls).toEqual([['read', undefined]]);
      await sendRequest('tools/call', retry);
      expect((await sendRequest('tools/call', retry)).error.message).toMatch(/already used/);
      expect(server.calls.slice(1)).toEqual(approve ? [['send', SEND.arguments]] : []);
    },
  );

  it("keeps a server's input keys, and passes on a response that the client sends in advance", async () => {
    const { sendRequest } = await setUp(await startServer(NEW, 'stdio'));
    const response = { action: 'accept', content: { color: 'red' } };
    const callTool = async (inputResponses) =>
      (await sendRequest('tools/call', { name: 'ask', inputResponses })).result;
    expect(Object.keys((await callTool({ other: response })).inputRequests)).toEqual(['color']);
    expect(getResultText(await callTool({ color: response, other: response }))).toBe('red');
  });

  it("takes no response in advance as the answer to GATE's own question", async () => {
    const { sendRequest, server } = await setUp();
    const approval = { action: 'accept', content: { approve: true } };
    const inputResponses = { 0: approval, 1: approval, 2: approval };
    const { result } = await sendRequest('tools/call', { ...SEND, inputResponses });
    expect(Object.keys(inputResponses)).toContain(Object.keys(result.inputRequests)[0]);
    expect(server.calls).toEqual([]);
  });

  it('accepts initialize after server/discover', async () => {
    const { sendRequest, server } = await setUp();
    const discovering = sendRequest('server/discover');
    expect(
      (await sendRequest('initialize', { _meta: {}, protocolVersion: OLD })).result.protocolVersion,
    ).toBe(OLD);
    await discovering;
    await sendRequest('tools/call', { name: 'read', _meta: {} });
    expect(server.calls).toHaveLength(1);
  });

  it.each([
    [{ 'mcp-name': 'other', 'mcp-param-to': 'Hello' }, { to: 'Hello' }],
    [{}, { to: 'Hello' }],
    [{ 'mcp-param-to': 'Other' }, { to: 'Hello' }],
    [{ 'mcp-param-to': 'Hello' }, {}],
    [{ 'mcp-param-to': '=?base64?SGVsbG8?=' }, { to: 'Hello' }],
  ])('refuses the headers %j with the arguments %j', async (headers, args) => {
    const { proxy, server } = await setUp(await startServer(OLD, 'stdio'));
    const response = await fetch((await startEndpoint(proxy)).url, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${TOKEN}`,
        'content-type': 'application/json',
        'mcp-protocol-version': NEW,
        'mcp-method': 'tools/call',
        'mcp-name': 'read',
        ...headers,
      },
      body: JSON.stringify({
        jsonrpc: '2.0',
        id: 1,
        method: 'tools/call',
        params: { name: 'read', arguments: args, _meta: createEnvelope() },
      }),
    });
    expect([response.status, (await response.json()).error.code]).toEqual([400, -32020]);
    expect(server.calls).toEqual([]);
  });
});
