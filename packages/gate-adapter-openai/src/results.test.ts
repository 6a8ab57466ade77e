import { Readable } from 'node:stream';
import { Agent, RunContext, shellTool } from '@openai/agents';
import { describe, expect, it } from 'vitest';
import { ToolExecutionBlocked, wrapAgent } from './index.ts';
import {
  createMcpServer,
  createPolicy,
  createRecorder,
  MODES,
  startRun,
} from './test-support/fixtures.ts';
import { createCall, createScriptedModel, getReceivedResults } from './test-support/scripts.ts';

const SECRET = 'PASSWORD';
const postcondition = (...args) =>
  !args.some((arg) => `${String(arg)}${JSON.stringify(arg)}`.includes(SECRET));
const contracts = Object.fromEntries(
  ['work', 'shell', 'db/work'].map((name) => [name, { postcondition }]),
);
const throwSecret = () =>
  Promise.reject(new Error(`cannot connect to postgres://app:${SECRET}@db/app`));
const createTool = (options) => createRecorder().make('work', options);

describe.each(MODES)('a result under a postcondition (%s)', (mode) => {
  const SHELL_CALL = {
    type: 'shell_call',
    callId: 'call-work',
    status: 'completed',
    action: { commands: ['ls'] },
  };
  it.each([
    [
      'errorFunction',
      () => ({
        tools: [createTool({ execute: throwSecret, errorFunction: (_, error) => String(error) })],
      }),
    ],
    [
      'no errorFunction',
      () => ({ tools: [createTool({ execute: throwSecret, errorFunction: null })] }),
    ],
    ['a shell', () => ({ tools: [shellTool({ shell: { run: throwSecret } })] }), SHELL_CALL],
    [
      'an MCP server',
      () => ({
        mcpServers: [{ ...createMcpServer('db', ['work'], () => ''), callTool: throwSecret }],
        mcpConfig: { errorFunction: ({ error }) => String(error) },
      }),
    ],
  ])(
    'withholds an error that passes through %s',
    async (_, createSettings, call = createCall('work')) => {
      const model = createScriptedModel([call]);
      const agent = new Agent({ name: 'main', model, ...createSettings() });
      await startRun(mode, wrapAgent(agent, createPolicy(['*', 'db/*']), { contracts }));
      expect(getReceivedResults(model)['call-work']).toContain('GATE withheld');
      expect(JSON.stringify(model.requests)).not.toContain(SECRET);
    },
  );

  it('checks the chunks of a ReadableStream that the host reads from the result', async () => {
    const tools = [createTool({ execute: () => ReadableStream.from(['first', SECRET, 'last']) })];
    const agent = new Agent({
      name: 'main',
      model: createScriptedModel([createCall('work')]),
      tools,
    });
    const { newItems } = await startRun(
      mode,
      wrapAgent(agent, createPolicy(['*', 'db/*']), { contracts }),
    );
    const { output } = newItems.find(({ type }) => type === 'tool_call_output_item');
    const reader = output.getReader();
    expect((await reader.read()).value).toBe('first');
    await expect(reader.read()).rejects.toThrow(ToolExecutionBlocked);
  });
});

it.each([ReadableStream, Readable])(
  'rejects a withheld chunk of a direct call that returns a stream (%#)',
  async (Stream) => {
    const work = createTool({ execute: () => Stream.from(['first', SECRET]) });
    wrapAgent(new Agent({ name: 'main', tools: [work] }), createPolicy(['*', 'db/*']), {
      contracts,
    });
    const stream = await work.invoke(new RunContext(), '{}');
    await expect(Array.fromAsync(stream)).rejects.toThrow(ToolExecutionBlocked);
  },
);

it.each([
  ['web', '_files_read'],
  ['web', 'files/read'],
  ['files_public', 'read'],
  ['files/public', 'read'],
])('does not match the server %s with the tool %s to files/*', async (serverName, toolName) => {
  const { ran, record } = createRecorder();
  const model = createScriptedModel([createCall(toolName.replace('/', '_'), {}, 'call-0')]);
  const mcpServers = [createMcpServer(serverName, [toolName], record)];
  await wrapAgent(new Agent({ name: 'main', model, mcpServers }), createPolicy(['files/*'])).invoke(
    'go',
  );
  expect(ran).toEqual([]);
  expect(getReceivedResults(model)['call-0']).toContain('GATE refused');
});
