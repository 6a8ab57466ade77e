import { Agent, applyPatchTool, shellTool } from '@openai/agents';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { pauseOf, wrapAgent } from './index.ts';
import {
  createApprovals,
  createMcpServer,
  createPolicy,
  createRecorder,
} from './test-support/fixtures.ts';
import { createCall, createScriptedModel } from './test-support/scripts.ts';

/** Pauses at `call`, approves it with `toolArgs`, and returns the last item that the model received. */
async function runWithEdit(agentOptions, call, toolArgs) {
  const { queue, options } = createApprovals();
  const model = createScriptedModel([call]);
  const policy = createPolicy(['*', 'files/*'], {
    onEscalate: 'pause',
    tools: { '*': { askWhen: 'always' }, 'files/*': { askWhen: 'always' } },
  });
  const secure = wrapAgent(new Agent({ name: 'main', model, ...agentOptions }), policy, options());
  const { runId, requests } = pauseOf(await secure.invoke('go'));
  await queue.approve(requests[0].id, 'approver', undefined, { toolArgs });
  await secure.resume(runId);
  return JSON.stringify(model.requests.at(-1).input.at(-1));
}

it('runs an edited shell command', async () => {
  const { args, record } = createRecorder();
  const shell = { run: async (action) => (record('shell', action), { output: [] }) };
  const call = {
    type: 'shell_call',
    callId: 'a',
    status: 'completed',
    action: { commands: ['a'] },
  };
  const received = await runWithEdit({ tools: [shellTool({ shell })] }, call, { commands: ['b'] });
  expect(args).toEqual([{ commands: ['b'] }]);
  expect(received).toContain('an approver edited');
});

it.each([
  [{ type: 'delete_file', path: 'b' }, ['b']],
  [{ type: 'create_file', path: 'b', diff: '' }, []],
])('keeps the type of a patch that is edited to %j', async (toolArgs, expected) => {
  const { ran, record } = createRecorder();
  const apply = async ({ path }) => void record(path);
  const editor = { createFile: apply, updateFile: apply, deleteFile: apply };
  const operation = { type: 'delete_file', path: 'a' };
  const call = { type: 'apply_patch_call', callId: 'a', status: 'completed', operation };
  const received = await runWithEdit({ tools: [applyPatchTool({ editor })] }, call, toolArgs);
  expect(ran).toEqual(expected);
  expect(received).toMatch(/an approver edited/i);
});

it.each([
  [{ path: 'b' }, [{ path: 'b' }]],
  [{ path: 7 }, []],
])("holds the edit %j to an MCP tool's JSON Schema", async (toolArgs, expected) => {
  const { args, record } = createRecorder();
  const server = createMcpServer('files', [], record);
  const inputSchema = { type: 'object', properties: { path: { type: 'string' } } };
  server.listTools = async () => [{ name: 'read', inputSchema }];
  const received = await runWithEdit(
    { mcpServers: [server] },
    createCall('read', { path: 'a' }),
    toolArgs,
  );
  expect(args).toEqual(expected);
  expect(received).toMatch(/an approver edited/i);
});

it('tells the model of the edit of a tool with an outputSchema', async () => {
  const pay = createRecorder().make('pay', {
    parameters: z.object({ amount: z.number() }),
    outputSchema: z.object({ paid: z.number() }),
    execute: ({ amount }) => ({ paid: amount }),
  });
  const received = await runWithEdit({ tools: [pay] }, createCall('pay', { amount: 9 }), {
    amount: 5,
  });
  expect(received).toMatch(/paid\W+5.*an approver edited/);
});
