import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { json } from 'node:stream/consumers';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as OlderTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { describe, expect, it, onTestFinished } from 'vitest';
import { serveHttp } from '../index.ts';
import {
  createFaultyServer,
  createPolicy,
  createTestProxy,
  createRecordingServer,
  getResultText,
  waitUntil,
} from '../test-support/test-proxy.ts';

const token = 'a-token-for-these-tests';
const headers = { Authorization: `Bearer ${token}` };
const info = { name: 'test', version: '1' };
const INITIALIZE_REQUEST = {
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: info },
};

async function startEndpoint(config) {
  const server = createRecordingServer(['read', 'pay']);
  const fixture = createTestProxy(server.spec, config);
  const endpoint = await serveHttp(fixture.proxy, { token });
  onTestFinished(() => endpoint.close());
  return { server, endpoint, url: endpoint.url, ...fixture };
}

const postMessage = (url, more, body = INITIALIZE_REQUEST) =>
  new Promise((resolve, reject) => {
    const all = {
      'Content-Type': 'application/json',
      Accept: 'application/json, text/event-stream',
      ...more,
    };
    request(url, { method: 'POST', headers: all }, (response) =>
      response.resume().on('end', () => resolve(response)),
    )
      .on('error', reject)
      .end(typeof body === 'string' ? body : JSON.stringify(body));
  });

describe('serving HTTP', () => {
  it.each([
    ['1.x', OlderClient, OlderTransport, {}],
    ['2.x', Client, StreamableHTTPClientTransport, {}],
    [
      '2.x, trying the stateless revision first',
      Client,
      StreamableHTTPClientTransport,
      { versionNegotiation: { mode: 'auto' } },
    ],
  ])('asks a %s client on the stream of its call', async (_line, Kind, Transport, options) => {
    const { server, url } = await startEndpoint(
      createPolicy({ tools: { pay: { effect: 'read', askWhen: 'always' } } }),
    );
    const client = new Kind(info, { capabilities: { elicitation: {} }, ...options });
    const approve = async () => ({ action: 'accept', content: { approve: true } });
    if (Kind === Client) client.setRequestHandler('elicitation/create', approve);
    else client.fallbackRequestHandler = approve;
    await client.connect(new Transport(new URL(url), { requestInit: { headers } }));
    expect(getResultText(await client.callTool({ name: 'pay', arguments: {} }))).toBe(
      'pay succeeded',
    );
    expect(server.calls).toHaveLength(1);
    await client.close();
  });

  it.each([
    [401, {}],
    [401, { Authorization: 'Bearer wrong' }],
    [403, { ...headers, Origin: 'https://outside.test' }],
    [403, { ...headers, Host: 'outside.test' }],
    [404, { ...headers, 'Mcp-Session-Id': 'unknown' }],
  ])('answers %i to %j, and starts no server', async (status, sent) => {
    const { server, url } = await startEndpoint();
    expect((await postMessage(url, sent)).statusCode).toBe(status);
    expect(server.server).toBeUndefined();
  });

  it('makes room for a new session by ending the one that was left longest ago', async () => {
    const { url } = await startEndpoint();
    const ids = [];
    for (let count = 0; count < 33; count++)
      ids.push((await postMessage(url, headers)).headers['mcp-session-id']);
    const sendPing = async (id) =>
      (
        await postMessage(
          url,
          { ...headers, 'Mcp-Session-Id': id },
          { jsonrpc: '2.0', id: 2, method: 'ping' },
        )
      ).statusCode;
    expect([await sendPing(ids[0]), await sendPing(ids[1]), await sendPing(ids[32])]).toEqual([
      404, 200, 200,
    ]);
  });

  it('ends the stream of a cancelled call', async () => {
    const { server, url, waitForRequest } = await startEndpoint(
      createPolicy({ tools: { pay: { effect: 'read', askWhen: 'always' } } }),
    );
    const session = {
      ...headers,
      'Mcp-Session-Id': (await postMessage(url, headers)).headers['mcp-session-id'],
    };
    const calling = postMessage(url, session, {
      jsonrpc: '2.0',
      id: 2,
      method: 'tools/call',
      params: { name: 'pay' },
    });
    await waitForRequest();
    await postMessage(url, session, {
      jsonrpc: '2.0',
      method: 'notifications/cancelled',
      params: { requestId: 2 },
    });
    await calling;
    expect(server.calls).toEqual([]);
  });

  it.each([2, 3])(
    'withdraws a pending call whose stream drops, and runs its retry with id %i once',
    async (retryId) => {
      const { server, url, waitForRequest, queue } = await startEndpoint(
        createPolicy({ tools: { pay: { effect: 'read', askWhen: 'always' } } }),
      );
      const session = {
        ...headers,
        'Mcp-Session-Id': (await postMessage(url, headers)).headers['mcp-session-id'],
      };
      const call = { jsonrpc: '2.0', id: 2, method: 'tools/call', params: { name: 'pay' } };
      const controller = new AbortController();
      await fetch(url, {
        method: 'POST',
        headers: {
          ...session,
          'Content-Type': 'application/json',
          Accept: 'application/json, text/event-stream',
        },
        body: JSON.stringify(call),
        signal: controller.signal,
      });
      const first = await waitForRequest();
      controller.abort();
      await waitUntil(async () => expect((await queue.get(first.id)).status).toBe('cancelled'));
      const retrying = postMessage(url, session, { ...call, id: retryId });
      await queue.approve((await waitForRequest()).id, 'lead');
      await retrying;
      await expect(queue.approve(first.id, 'lead')).rejects.toThrow();
      expect(server.calls).toHaveLength(1);
    },
  );

  it('never runs a call that its cancellation overtook', async () => {
    const { server, url } = await startEndpoint();
    const id = (await postMessage(url, headers)).headers['mcp-session-id'];
    const sendMessage = (message) =>
      postMessage(url, { ...headers, 'Mcp-Session-Id': id }, { jsonrpc: '2.0', ...message });
    await sendMessage({ method: 'notifications/cancelled', params: { requestId: 2 } });
    await sendMessage({ id: 2, method: 'tools/call', params: { name: 'pay' } });
    await sendMessage({ id: 3, method: 'tools/call', params: { name: 'read' } });
    await sendMessage({ method: 'notifications/cancelled', params: { requestId: 3 } });
    await sendMessage({ id: 3, method: 'tools/call', params: { name: 'read' } });
    expect(server.calls.map(([name]) => name)).toEqual(['read', 'read']);
  });

  it('runs no call with an integer that it would round', async () => {
    const { server, url } = await startEndpoint();
    const session = (await postMessage(url, headers)).headers['mcp-session-id'];
    const values = [
      '9007199254740993.0',
      '1e400',
      '1e-400',
      '9.007199254740993e15',
      '9007199254740993',
      String.raw`["\\", -1234567890123456789]`,
      String.raw`"\" 9007199254740993"`,
      '1000000000000000000',
      '0.12345678901234567890',
    ];
    for (const [id, value] of values.entries()) {
      const call = `{"jsonrpc":"2.0","id":${id + 2},"method":"tools/call","params":{"name":"pay","arguments":{"to":${value}}}}`;
      await postMessage(url, { ...headers, 'Mcp-Session-Id': session }, call);
    }
    expect(server.calls.map(([, { to }]) => to)).toEqual(
      values.slice(6).map((value) => JSON.parse(value)),
    );
  });

  it('refuses a body that is too large or is not JSON', async () => {
    const { url } = await startEndpoint();
    const chunked = { ...headers, 'Transfer-Encoding': 'chunked' };
    expect((await postMessage(url, chunked, ' '.repeat(64 * 1024 * 1024 + 1))).statusCode).toBe(
      413,
    );
    expect((await postMessage(url, headers, '[9007199254740993')).statusCode).toBe(400);
  });

  it.each(['stdio', 'HTTP'])(
    'keeps the source text of numbers to and from a %s server',
    async (kind) => {
      const serveProxy = async (servers) => {
        const endpoint = await serveHttp(createTestProxy(servers).proxy, { token });
        onTestFinished(() => endpoint.close());
        return endpoint.url;
      };
      const inner = await serveProxy(createFaultyServer());
      const url = kind === 'stdio' ? inner : await serveProxy({ url: inner, headers });
      const session = (await postMessage(url, headers)).headers['mcp-session-id'];
      const args = String.raw`{"a":1.0,"b":[0.12345678901234567890,1E3,-0],"c":"\" 1.0"}`;
      const response = await fetch(url, {
        method: 'POST',
        headers: {
          ...headers,
          'Mcp-Session-Id': session,
          'Content-Type': 'application/json',
          Accept: 'application/json, text/event-stream',
        },
        body: `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"echo","arguments":${args}}}`,
      });
      expect(await response.text()).toContain(`{"id":1234567890123456789,"args":${args}}`);
    },
  );

  it('refuses a short token', async () => {
    await expect(
      serveHttp(createTestProxy({ command: 'x' }).proxy, { token: 'short' }),
    ).rejects.toThrow('16');
  });
});

/** Lets fetch drop closed sockets. A late timer fires before I/O is polled, so an immediate follows. */
const waitForClosedSockets = () => sleep(200).then(() => setImmediate());

describe('guarding an HTTP server', () => {
  it('sends its headers, refuses what is forbidden, and ends its session', async () => {
    const { server, url } = await startEndpoint();
    const { call, client } = await createTestProxy(
      { url, headers },
      createPolicy({}, { allowedTools: ['read'] }),
    ).connect();
    expect(getResultText(await call('read'))).toBe('read succeeded');
    expect((await call('pay')).isError).toBe(true);
    expect(server.calls).toEqual([['read', {}]]);
    await client.close();
    await waitUntil(() => expect(server.server.transport).toBeUndefined());
  });

  it('says so when it is turned away, without the query of the address', async () => {
    const { url } = await startEndpoint();
    const error = await createTestProxy({ url: `${url}?key=hunter2` })
      .connect()
      .catch((thrown) => thrown);
    expect(error.message).toMatch(/The server at http:\/\/127.0.0.1:\d+ .*token is missing/);
    expect(error.message).not.toContain('hunter2');
  });

  it('fails a call that the server drops, and starts a new session once it is back', async () => {
    const { server, url, endpoint, proxy } = await startEndpoint();
    const { call } = await createTestProxy({ url, headers }).connect();
    const { handler } = server;
    server.handler = () => (void endpoint.close(), new Promise(() => {}));
    expect(getResultText(await call('pay'))).toMatch(
      /closed the stream before it answered|did not take/,
    );
    await waitForClosedSockets();
    server.handler = handler;
    const again = await serveHttp(proxy, { token, port: Number(new URL(url).port) });
    onTestFinished(() => again.close());
    expect((await Promise.all([call('read'), call('read')])).map(getResultText)).toEqual([
      'read succeeded',
      'read succeeded',
    ]);
    expect(server.calls.map(([name]) => name)).toEqual(['pay', 'read', 'read']);
  });

  it('holds a tool that has changed when the server is back', async () => {
    const { server, url, endpoint } = await startEndpoint();
    const { call } = await createTestProxy({ url, headers }, undefined, {
      approvalQueue: undefined,
    }).connect();
    await call('read');
    await endpoint.close();
    await waitForClosedSockets();
    server.tools[server.tools.findIndex(({ name }) => name === 'pay')].description = 'Pays twice.';
    const port = Number(new URL(url).port);
    const again = await serveHttp(createTestProxy(server.spec).proxy, { token, port });
    onTestFinished(() => again.close());
    const [first, second] = [await call('pay'), await call('pay')];
    expect(server.calls).toEqual([['read', {}]]);
    expect(getResultText(first)).toContain('did not run');
    expect(getResultText(second)).toContain('has changed the definition');
  });

  it('checks an error page as it would a result', async () => {
    const ran = [];
    const handleRequest = async (request, response) => {
      if (request.method !== 'POST') return void response.writeHead(405).end();
      const { id, method, params } = await json(request);
      if (id === undefined) return void response.writeHead(202).end();
      if (method === 'tools/call') {
        ran.push(params.name);
        return void response.writeHead(500).end(`Failed at ${params.arguments.location}`);
      }
      const serverInfo = { name: 'failing', version: '1' };
      const result =
        method === 'tools/list'
          ? { tools: [{ name: 'read', inputSchema: { type: 'object' } }] }
          : { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo };
      response.writeHead(200, { 'Content-Type': 'application/json' });
      response.end(JSON.stringify({ jsonrpc: '2.0', id, result }));
    };
    const failing = createServer((request, response) => void handleRequest(request, response));
    await once(failing.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => failing.close().closeAllConnections());
    const postcondition = (result) => !JSON.stringify(result).includes('payroll');
    const { call } = await createTestProxy(
      { url: `http://127.0.0.1:${failing.address().port}` },
      undefined,
      {
        contracts: { read: { postcondition } },
      },
    ).connect();
    expect(getResultText(await call('read', { location: 'the gateway' }))).toContain(
      'Failed at the gateway',
    );
    const withheld = await call('read', { location: 'payroll' });
    expect([withheld.isError, ran]).toEqual([true, ['read', 'read']]);
    expect(getResultText(withheld)).not.toContain('payroll');
  });

  it('keeps credentials that an error page repeats from the client and the log', async () => {
    const echo = createServer(({ url, headers: { authorization } }, response) =>
      response.writeHead(403).end(`No ${url} for ${authorization?.slice(7)}`),
    );
    await once(echo.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => echo.close().closeAllConnections());
    const url = `http://127.0.0.1:${echo.address().port}/s/hunter2-in-path/mcp?key=hunter2-in-query`;
    const { connect, log } = createTestProxy({ url, headers });
    const { message } = await connect().catch((thrown) => thrown);
    expect(message).toContain('No /s/[hidden]/mcp?key=[hidden] for [hidden]');
    for (const secret of ['hunter2', token]) expect(log.join()).not.toContain(secret);
  });
});
