import { createMCPClient } from '@ai-sdk/mcp';
import { expect, it, onTestFinished } from 'vitest';
import { describeTools, messagesOf, wrapAgent } from './index.ts';
import { createAgent, createPolicy, createObserver } from './test-support/fixtures.ts';
import { call, createScriptedModel } from './test-support/scripted-model.ts';

/** The real client, before a server in memory that only records its calls. */
async function connect(clientName) {
  const called = [];
  const listed = ['read', 'remove'];
  const methods = {
    initialize: ({ protocolVersion }) => ({
      protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: 'files', version: '1' },
    }),
    'tools/list': () => ({
      tools: listed.map((name) => ({
        name,
        inputSchema: { type: 'object' },
        annotations: { readOnlyHint: name === 'read' },
      })),
    }),
    'tools/call': ({ name, arguments: args }) => {
      called.push(name);
      return { content: [{ type: 'text', text: `${name} answered` }], isError: args.fail === true };
    },
  };
  const transport = {
    async start() {},
    async close() {},
    async send({ id, method, params }) {
      if (id !== undefined)
        transport.onmessage({ jsonrpc: '2.0', id, result: methods[method](params) });
    },
  };
  const client = await createMCPClient({ transport, clientName });
  onTestFinished(() => client.close());
  return { client, called, listed };
}

it('names the tools of a named client client/tool, and guards those of a later listing', async () => {
  const { client, called, listed } = await connect('files');
  const model = createScriptedModel([call('read'), call('remove'), call('rename')]);
  const prepareCall = async (settings) => ({ ...settings, tools: await client.tools() });
  const agent = createAgent(model, await client.tools(), { prepareCall });
  const secure = wrapAgent(agent, createPolicy(['files/read']));
  listed.push('rename');
  await secure.invoke('Go');
  expect(called).toEqual(['read']);
  expect(model.results()).toMatchObject([
    { type: 'content', value: [{ text: 'read answered' }] },
    { value: expect.stringContaining('GATE refused the call to "files/remove"') },
    { value: expect.stringContaining('GATE refused the call to "files/rename"') },
  ]);
  expect((await describeTools(agent))[0]).toMatchObject({
    name: 'files/read',
    annotations: { readOnlyHint: true },
  });
});

it('goes by the bare name when the client has none, and withholds a result', async () => {
  const { client, called } = await connect();
  const model = createScriptedModel(call('read'));
  const contracts = { read: { postcondition: () => false } };
  await wrapAgent(createAgent(model, await client.tools()), createPolicy(['read']), {
    contracts,
  }).invoke('Go');
  expect([called, model.results()[0].value]).toEqual([
    ['read'],
    expect.stringMatching(/^GATE withheld/),
  ]);
});

it('does not match a tool of an unnamed client against another client’s patterns', async () => {
  const { client, called, listed } = await connect();
  listed.push('files/read');
  const agent = createAgent(createScriptedModel(call('files/read')), await client.tools());
  await wrapAgent(agent, createPolicy(['files/*'])).invoke('Go');
  expect(called).toEqual([]);
});

it('counts a result with isError as a failure', async () => {
  const { client, called } = await connect();
  const model = createScriptedModel(call('read', { fail: true }), call('remove'));
  const policy = createPolicy(['read', 'remove'], { tools: { remove: { after: ['read'] } } });
  await wrapAgent(createAgent(model, await client.tools()), policy).invoke('Go');
  expect(called).toEqual(['read']);
  expect(JSON.stringify(model.results()[0])).toContain('read answered');
});

it('recognises a converted result when it comes back as history', async () => {
  const { client } = await connect();
  const { observed, options, rules } = createObserver();
  const agent = createAgent(createScriptedModel(call('read')), await client.tools());
  const secure = wrapAgent(agent, createPolicy(['read'], rules), options);
  const history = JSON.parse(JSON.stringify(messagesOf(await secure.invoke('First'))));
  observed.length = 0;
  await secure.invoke([...history, { role: 'user', content: 'Second' }]);
  expect(observed).toEqual(['user: First', 'output: read', 'user: Second']);
});

it('withholds a result with isError like any other', async () => {
  const { client } = await connect();
  const model = createScriptedModel(call('read', { fail: true }));
  const contracts = { read: { postcondition: () => false } };
  await wrapAgent(createAgent(model, await client.tools()), createPolicy(['read']), {
    contracts,
  }).invoke('Go');
  expect(model.results()[0].value).toMatch(/^GATE withheld/);
});
