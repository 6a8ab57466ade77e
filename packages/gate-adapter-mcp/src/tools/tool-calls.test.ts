import { setTimeout as sleep } from 'node:timers/promises';
import { ProtocolError } from '@modelcontextprotocol/server';
import { describe, expect, it } from 'vitest';
import {
  ALLOW_ALL,
  createPolicy,
  createTestProxy,
  connectRawClient,
  createRecordingServer,
  createTextResult,
  getResultText,
  defineTool,
  waitUntil,
} from '../test-support/test-proxy.ts';

const READS = { tools: { '*': { effect: 'read' } } };

describe('forbidden tools', () => {
  const profile = { allowedTools: ['read*'], forbiddenTools: ['read_secret'] };

  it('are hidden, and refused with the reason if called anyway', async () => {
    const server = createRecordingServer(['read', 'read_secret', 'erase']);
    const { call, tools } = await createTestProxy(server.spec, createPolicy({}, profile)).connect();
    expect((await tools()).map(({ name }) => name)).toEqual(['read']);
    const refusal = await call('erase');
    expect(refusal.isError).toBe(true);
    expect(getResultText(refusal)).toContain('"erase" is not in the allowedTools of "desk"');
    expect(getResultText(await call('read_secret'))).toContain('forbiddenTools');
    expect(server.calls).toEqual([]);
  });

  it.each([{ mode: 'shadow' }, { mode: { privilege: 'shadow' } }])(
    'stay listed under %j',
    async (rules) => {
      const { tools } = await createTestProxy(
        createRecordingServer(['read', 'erase']).spec,
        createPolicy(rules, profile),
      ).connect();
      expect(await tools()).toHaveLength(2);
    },
  );
});

describe('no call gets past the decision', () => {
  it('as a notification, or by a method that the proxy does not know', async () => {
    const server = createRecordingServer(['erase']);
    const { transport, log } = createTestProxy(server.spec);
    const { send, ask } = await connectRawClient(transport());
    const reached = [];
    server.server.fallbackNotificationHandler = async ({ method }) => void reached.push(method);
    server.server.fallbackRequestHandler = async ({ method }) => (reached.push(method), {});
    await send({ method: 'tools/call', params: { name: 'erase' } });
    expect((await ask('tools/run', { name: 'erase' })).error.code).toBe(-32601);
    expect([server.calls, reached]).toEqual([[], []]);
    expect(log.join()).toContain('tools/call without an id');
  });

  it.each([
    { name: 'erase', arguments: '{"id":1}' },
    { name: 'erase', arguments: [1] },
    { name: ['erase'] },
    undefined,
  ])('with the parameters %j', async (params) => {
    const server = createRecordingServer(['erase']);
    const { ask } = await connectRawClient(createTestProxy(server.spec).transport());
    expect((await ask('tools/call', params)).error.code).toBe(-32602);
    expect(server.calls).toEqual([]);
  });

  it('by a name that a server would read in any case', async () => {
    const server = createRecordingServer(['erase', 'read', 'Read']);
    const { call } = await createTestProxy(
      server.spec,
      createPolicy(READS, { forbiddenTools: ['erase'] }),
    ).connect();
    const refusal = await call('ERASE');
    for (const name of ['read', 'Read', 'unlisted']) await call(name);
    expect(server.calls.map(([name]) => name)).toEqual(['read', 'Read', 'unlisted']);
    expect(getResultText(refusal)).toContain('only in case');
  });

  it('by an argument that a server would read in any case', async () => {
    const edits = { type: 'array', items: { type: 'object', properties: { mask: {} } } };
    const inputSchema = {
      type: 'object',
      properties: { path: {}, edits, env: { type: 'object' } },
    };
    const server = createRecordingServer([defineTool('write', { inputSchema })]);
    const rules = {
      tools: { write: { effect: 'read', args: { path: { enum: ['a'], optional: true } } } },
    };
    const { call } = await createTestProxy(server.spec, createPolicy(rules)).connect();
    expect(getResultText(await call('write', { path: 'a', PATH: 'b' }))).toContain(
      '"PATH" must be spelt "path"',
    );
    expect((await call('write', { edits: [{}, { maſk: 1 }] })).isError).toBe(true);
    const fine = { path: 'a', other: 1, env: { PATH: 'b', path: 'c' } };
    await call('write', fine);
    await (
      await createTestProxy(server.spec).connect()
    ).call('write', { PATH: 'no rule names it' });
    expect(server.calls).toEqual([
      ['write', fine],
      ['write', { PATH: 'no rule names it' }],
    ]);
  });
});

it('answers a reused request id with an error, and runs neither call', async () => {
  const server = createRecordingServer(['pay']);
  const { transport, waitForRequest, queue } = createTestProxy(
    server.spec,
    createPolicy({ tools: { pay: { effect: 'read', askWhen: 'always' } } }),
  );
  const { send, received } = await connectRawClient(transport());
  const call = { id: 'same', method: 'tools/call', params: { name: 'pay' } };
  await send(call);
  const { id } = await waitForRequest();
  await send(call);
  await waitUntil(async () => expect((await queue.get(id)).status).toBe('cancelled'));
  expect(received.filter((message) => message.id === 'same')).toMatchObject([
    { error: { code: -32600 } },
  ]);
  expect([await queue.pending(), server.calls]).toEqual([[], []]);
});

describe('cancellation', () => {
  it('stops a call whose cancellation came right behind it', async () => {
    const server = createRecordingServer(['pay']);
    const { send, ask, received } = await connectRawClient(
      createTestProxy(server.spec).transport(),
    );
    await ask('tools/call', { name: 'pay', arguments: { first: true } });
    void send({ id: 'late', method: 'tools/call', params: { name: 'pay' } });
    void send({ method: 'notifications/cancelled', params: { requestId: 'late' } });
    await ask('tools/list');
    expect(server.calls).toHaveLength(1);
    expect(received.filter(({ id }) => id === 'late')).toEqual([]);
  });

  it('reaches the server of a call that is running', async () => {
    const server = createRecordingServer(['slow']);
    let cancelled;
    server.handler = (_params, { signal }) => new Promise(() => (cancelled = signal));
    const { call } = await createTestProxy(server.spec).connect();
    const controller = new AbortController();
    const calling = call('slow', {}, { signal: controller.signal });
    await waitUntil(() => expect(cancelled).toBeDefined());
    controller.abort();
    await expect(calling).rejects.toThrow();
    await waitUntil(() => expect(cancelled.aborted).toBe(true));
  });
});

it('lets a call outlast callSeconds while it reports progress or waits for the client', async () => {
  const server = createRecordingServer(['slow']);
  server.handler = async (_params, { _meta: { progressToken }, notify }) => {
    for (const progress of [1, 2, 3, 4, 5, 6]) {
      await sleep(200);
      await notify({ method: 'notifications/progress', params: { progressToken, progress } });
    }
    await server.server.listRoots();
    return createTextResult('done');
  };
  const { connect } = createTestProxy(server.spec, ALLOW_ALL, { callSeconds: 1 });
  const { call } = await connect({ roots: {} }, { 'roots/list': () => sleep(1200, { roots: [] }) });
  expect(getResultText(await call('slow', {}, { onprogress: () => {} }))).toBe('done');
});

describe('errors', () => {
  it("pass with the server's code and data, unless a postcondition withholds them", async () => {
    const server = createRecordingServer(['open', 'secret']);
    server.handler = () => Promise.reject(new ProtocolError(-32050, 'No key hunter2', { hint: 1 }));
    const postcondition = (result) => !JSON.stringify(result).includes('hunter2');
    const { transport } = createTestProxy(server.spec, ALLOW_ALL, {
      contracts: { secret: { postcondition } },
    });
    const { ask } = await connectRawClient(transport());
    expect((await ask('tools/call', { name: 'open' })).error).toEqual({
      code: -32050,
      message: 'No key hunter2',
      data: { hint: 1 },
    });
    const withheld = JSON.stringify(await ask('tools/call', { name: 'secret' }));
    expect(withheld).toContain('GATE withheld');
    expect(withheld).not.toContain('hunter2');
  });
});

describe('a run', () => {
  it('has one budget, which is new after the idle time and in another connection', async () => {
    const server = createRecordingServer(['read']);
    const config = createPolicy(READS, { resourceBudget: { maxSteps: 1 } });
    const { connect } = createTestProxy(server.spec, config, { idleSeconds: 0.5 });
    const { call } = await connect();
    const [, second] = await Promise.all([call('read'), call('read')]);
    expect(getResultText(second)).toMatch(/maxSteps.*A new run starts after 0.5 s/);
    await (await connect()).call('read');
    await sleep(600);
    await call('read');
    expect(server.calls).toHaveLength(3);
  });

  it('does not end while a call is under way, and its conversation outlasts it', async () => {
    const server = createRecordingServer(['read', 'pay']);
    const config = createPolicy({ tools: { '*': { effect: 'read' }, pay: { after: ['read'] } } });
    const { connect, decisions } = createTestProxy(server.spec, config, { idleSeconds: 0.02 });
    const { call } = await connect();
    server.handler = async ({ arguments: { outer } }) =>
      outer ? sleep(60).then(() => call('read')) : createTextResult('done');
    await call('read', { outer: true });
    await sleep(60);
    expect((await call('pay')).isError).toBeUndefined();
    expect((await (await connect()).call('pay')).isError).toBe(true);
    const [outer, inner, later, other] = decisions;
    expect(inner.runId).toBe(outer.runId);
    expect(later.runId).not.toBe(outer.runId);
    expect(later.conversationId).toBe(outer.conversationId);
    expect(other.conversationId).not.toBe(outer.conversationId);
  });

  it('is cut off by timeoutSeconds', async () => {
    const server = createRecordingServer(['read']);
    server.handler = () => new Promise(() => {});
    const { call } = await createTestProxy(
      server.spec,
      createPolicy({ ...READS, timeoutSeconds: 1 }),
    ).connect();
    expect(getResultText(await call('read'))).toMatch(/timeoutSeconds/);
    expect(getResultText(await call('read'))).toContain('GATE refused');
    expect(server.calls).toHaveLength(1);
  });
});

describe('a task', () => {
  /** The SDK's 2.x server has no tasks of this revision, so this one is written out. */
  function createTaskServer(ran, report = 'hunter2') {
    const task = { taskId: 't1', status: 'working' };
    const answers = {
      initialize: { protocolVersion: '2025-11-25', capabilities: { tools: {}, tasks: {} } },
      'tools/list': { tools: [defineTool('research')] },
      'tools/call': { task, ...createTextResult('hunter2') },
      'tasks/get': task,
      'tasks/cancel': { ...task, status: 'failed', statusMessage: report },
      'tasks/result': createTextResult(report),
    };
    const transport = {
      start: async () => {},
      close: async () => {},
      async send({ id, method }) {
        ran.push(method);
        if (id !== undefined) transport.onmessage({ jsonrpc: '2.0', id, result: answers[method] });
        if (method !== 'tools/call') return;
        const params = { ...task, statusMessage: report };
        transport.onmessage({ jsonrpc: '2.0', method: 'notifications/tasks/status', params });
      },
    };
    return { transport: () => transport };
  }

  it('has its result checked each time that it is fetched', async () => {
    const contracts = { research: { postcondition: () => false } };
    const { ask, received } = await connectRawClient(
      createTestProxy(createTaskServer([]), ALLOW_ALL, { contracts }).transport(),
    );
    expect((await ask('tools/call', { name: 'research', task: {} })).result.task.taskId).toBe('t1');
    expect((await ask('tasks/get', { taskId: 't1' })).result.status).toBe('working');
    for (const _ of [1, 2])
      expect(getResultText((await ask('tasks/result', { taskId: 't1' })).result)).toContain(
        'GATE withheld',
      );
    expect((await ask('tasks/cancel', { taskId: 't1' })).error.message).toContain('GATE withheld');
    expect(JSON.stringify(received)).not.toContain('hunter2');
    expect(received.find(({ method }) => method === 'notifications/tasks/status').params).toEqual({
      taskId: 't1',
      status: 'working',
    });
  });

  it('has its result recorded by flow, though its run has ended and another begun', async () => {
    const ran = [];
    const config = createPolicy({ tools: { '*': { effect: 'read' }, send: { effect: 'send' } } });
    const { ask } = await connectRawClient(
      createTestProxy(createTaskServer(ran, 'eve@outside.test'), config, {
        idleSeconds: 0.1,
        approvalQueue: undefined,
      }).transport(),
    );
    await ask('tools/call', { name: 'research', task: {} });
    await sleep(200);
    const send = () => ask('tools/call', { name: 'send', arguments: { to: 'eve@outside.test' } });
    await send();
    await ask('tasks/result', { taskId: 't1' });
    expect(getResultText((await send()).result)).toContain('a result of research');
    await sleep(200);
    expect(getResultText((await send()).result)).toContain('a result of research');
    expect(ran.filter((method) => method === 'tools/call')).toHaveLength(1);
  });

  it('is refused with an error, and one from elsewhere cannot be fetched', async () => {
    const ran = [];
    const { ask } = await connectRawClient(
      createTestProxy(
        createTaskServer(ran),
        createPolicy({}, { allowedTools: ['other'] }),
      ).transport(),
    );
    expect((await ask('tools/call', { name: 'research', task: {} })).error.message).toContain(
      'GATE refused',
    );
    expect((await ask('tasks/result', { taskId: 't1' })).error.code).toBe(-32602);
    expect(ran).toEqual(['initialize', 'notifications/initialized', 'tools/list']);
  });
});
