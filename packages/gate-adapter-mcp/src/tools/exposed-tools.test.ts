import { expect, it } from 'vitest';
import {
  createPolicy,
  createRecordingServer,
  createTestProxy,
  defineTool,
} from '../test-support/test-proxy.ts';

it.each([
  { inputSchema: {} },
  { inputSchema: undefined },
  { inputSchema: null },
  { outputSchema: {} },
])("lists every server's tools when one has %o", async (schemas) => {
  const server = createRecordingServer(['read']);
  // The SDK's server would correct the schema.
  const transport = async () => {
    const inner = await server.spec.transport();
    const start = inner.start.bind(inner);
    inner.start = () => {
      const { onmessage } = inner;
      inner.onmessage = (message) =>
        onmessage(
          message.result?.tools
            ? { ...message, result: { tools: [defineTool('read', schemas)] } }
            : message,
        );
      return start();
    };
    return inner;
  };
  const mcpServers = { first: { transport }, second: createRecordingServer(['read']).spec };
  const { tools, call } = await createTestProxy({ mcpServers }).connect();
  expect(await tools()).toEqual([defineTool('first__read'), defineTool('second__read')]);
  await call('first__read');
  expect(server.calls).toEqual([['read', {}]]);
});

it.each(['files', 's'.repeat(70)])(
  'shortens composed names to 64 characters, and decides calls by the full name (server %s)',
  async (serverName) => {
    const [allowedName, blockedName] = ['read', 'erase'].map((verb) => `${'x'.repeat(58)}_${verb}`);
    const server = createRecordingServer([allowedName, blockedName]);
    const tools = { [`${serverName}/${blockedName}`]: { args: { path: { enum: ['a'] } } } };
    const { connect } = createTestProxy(
      { mcpServers: { [serverName]: server.spec } },
      createPolicy({ enabledChecks: ['privilege', 'contracts'], tools }),
    );
    const names = (await (await connect()).tools()).map(({ name }) => name);
    expect(names.map((name) => name.length)).toEqual([64, 64]);

    // A client may call a name that it listed in an earlier connection.
    const { call } = await connect();
    await call(names[0], { path: 'b' });
    expect((await call(names[1], { path: 'b' })).isError).toBe(true);
    expect(server.calls).toEqual([[allowedName, { path: 'b' }]]);
  },
);
