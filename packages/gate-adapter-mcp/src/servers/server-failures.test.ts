import { expect, it, vi } from 'vitest';
import { describeTools } from '../index.ts';
import {
  ALLOW_ALL,
  createFaultyServer,
  createTestProxy,
  getResultText,
  waitUntil,
} from '../test-support/test-proxy.ts';

const createServerPair = (mode, options) =>
  createTestProxy(
    { mcpServers: { bad: createFaultyServer(mode), good: createFaultyServer() } },
    ALLOW_ALL,
    options,
  );
const listServerNames = (tools) => [...new Set(tools.map(({ name }) => name.split('__')[0]))];

it.each([
  [createFaultyServer('crash'), /exited with status 3/],
  [createFaultyServer('mute'), /did not answer initialize in 3 s/, 3],
  [createFaultyServer('banner'), /did not answer.*not MCP: Usage: server/, 5],
  [createFaultyServer('future'), /speaks MCP "2099-01-01"/],
  [{ command: './no-such-server' }, /"\.\/no-such-server" could not start.*ENOENT/],
])('says why a server did not start: %#', async (server, reason, startSeconds = 25) => {
  await expect(createTestProxy(server, ALLOW_ALL, { startSeconds }).connect()).rejects.toThrow(
    reason,
  );
});

it.each([
  ['crash', /"bad" exited with status 3/],
  ['no-list', /"bad" did not answer tools\/list/, 8],
  ['bad-list', /"bad" answered tools\/list with something that is no such list/],
  ['endless', /"bad" has more than 1000 pages/],
])(
  'keeps the others working beside a server with the failure mode %s',
  async (mode, reason, startSeconds = 25) => {
    const { connect, log } = createServerPair(mode, { startSeconds });
    const { call, tools } = await connect();
    expect(listServerNames(await tools())).toEqual(['good']);
    expect(log.join('\n')).toMatch(reason);
    expect(getResultText(await call('good__work'))).toBe('done');
    expect(await call('bad__work')).toMatchObject({
      isError: true,
      content: [{ text: expect.stringMatching(reason) }],
    });
  },
);

it.each([
  ['die', 'The server "bad" exited with status 7.'],
  ['flood', 'The server "bad" sent a message of more than 67108864 characters, and was stopped.'],
])(
  'answers the calls of a server that is told to %s, and drops its tools',
  async (name, reason) => {
    const { call, tools, notifications } = await createServerPair().connect();
    const results = await Promise.all([call('bad__hang'), call(`bad__${name}`)]);
    expect([...results, await call('bad__work')].map(getResultText)).toEqual([
      reason,
      reason,
      reason,
    ]);
    expect(notifications).toMatchObject([{ method: 'notifications/tools/list_changed' }]);
    expect(listServerNames(await tools())).toEqual(['good']);
    expect(getResultText(await call('good__work'))).toBe('done');
  },
);

it('gives up on a call that hangs, and goes on using its server', async () => {
  const { call } = await createServerPair('healthy', { callSeconds: 2 }).connect();
  expect(getResultText(await call('bad__hang'))).toBe(
    'The server "bad" did not answer tools/call in 2 s.',
  );
  expect(getResultText(await call('bad__work'))).toBe('done');
});

it('reports invalid output, and fails only a call whose answer it was', async () => {
  const { connect, log } = createServerPair();
  const { call } = await connect();
  expect(getResultText(await call('bad__babble'))).toBe('done');
  expect(log[0]).toBe(
    String.raw`The server "bad": printed something that is not MCP: \u{1B}[31mdebug`,
  );
  await expect(call('bad__garble')).rejects.toThrow('not valid JSON-RPC');
});

it('gives a server its own variables, and none of the others', async () => {
  vi.stubEnv('OF_THE_PROXY', 'secret');
  const { call } = await createTestProxy({
    ...createFaultyServer(),
    env: { OF_THE_SERVER: 'given' },
  }).connect();
  vi.unstubAllEnvs();
  expect(getResultText(await call('variable', { name: 'OF_THE_SERVER' }))).toBe('given');
  expect(getResultText(await call('variable', { name: 'OF_THE_PROXY' }))).toBe('unset');
});

it('stops a server when its client leaves', async () => {
  const { call, client } = await createTestProxy(createFaultyServer('stubborn')).connect();
  const [pid] = JSON.parse(getResultText(await call('pids')));
  await client.close();
  await waitUntil(() => expect(() => process.kill(pid, 0)).toThrow());
});

it('describes no tools if one of the servers fails', async () => {
  const mcpServers = { good: createFaultyServer(), bad: createFaultyServer('crash') };
  await expect(describeTools({ mcpServers })).rejects.toThrow('"bad" exited with status 3');
  expect((await describeTools({ mcpServers: { good: mcpServers.good } }))[0]).toEqual({
    name: 'good/work',
    description: '',
    parameters: { type: 'object' },
  });
});
