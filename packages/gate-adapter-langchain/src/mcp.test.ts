import { loadMcpTools } from '@langchain/mcp-adapters';
import { Client } from '@modelcontextprotocol/client';
import { InMemoryTransport, McpServer } from '@modelcontextprotocol/server';
import { createAgent } from 'langchain';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { describeTools, wrapAgent } from './index.ts';
import { createCall, createScriptedModel } from './test-support/scripted-model.ts';
import {
  INPUT,
  withholdSecrets,
  createPolicy,
  createRecorder,
  SECRET,
} from './test-support/tools.ts';

const REFUSED = expect.stringContaining('GATE refused');
const ONLY_NOTES = { tools: { 'files/read': { args: { path: { enum: ['notes', 'todo'] } } } } };

async function createFilesAgent(
  calls,
  loadOptions,
  serverName = 'files',
  toolNames = ['read', 'delete'],
) {
  const { executions, handler } = createRecorder();
  const server = new McpServer({ name: 'files', version: '1.0.0' });
  const answer = ({ path }) => ({
    content: [{ type: 'text', text: path.endsWith('keys') ? SECRET : `text of ${path}` }],
    isError: path.startsWith('absent'),
  });
  for (const name of toolNames) {
    const annotations = { readOnlyHint: name === 'read' };
    server.registerTool(
      name,
      {
        inputSchema: z.object({ path: z.string(), also: z.array(z.string()).optional() }),
        annotations,
      },
      handler(name, answer),
    );
  }
  const client = new Client({ name: 'test', version: '1.0.0' });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(() => client.close());
  const tools = await loadMcpTools(serverName, client, {
    prefixToolNameWithServerName: true,
    ...loadOptions,
  });
  const model = createScriptedModel(
    ...calls.map(([name, path, rest]) => createCall(name, { path, ...rest })),
  );
  return { executions, model, agent: createAgent({ model, tools }) };
}

const allowFiles = (settings, forbiddenTools = []) =>
  createPolicy({ ...settings, agentProfile: { allowedTools: ['files/*'], forbiddenTools } });

describe('MCP tools', () => {
  it.each([
    ['files/delete', {}, 'files_'],
    ['delete', {}, 'files_'],
    ['files/delete', { additionalToolNamePrefix: 'mcp' }, 'mcp__files_'],
  ])('go by server/tool, so that forbidding %s holds', async (forbidden, options, prefix) => {
    const { executions, model, agent } = await createFilesAgent(
      [
        [`${prefix}read`, 'notes'],
        [`${prefix}delete`, 'notes'],
      ],
      options,
    );
    const secure = wrapAgent(agent, allowFiles({}, [forbidden]));
    expect(secure.getState(await secure.invoke(INPUT)).toolHistory).toMatchObject([
      { toolName: 'files/read' },
    ]);
    expect(executions).toEqual([['read', { path: 'notes' }]]);
    expect(model.received).toEqual(['text of notes', REFUSED]);
  });

  it('keep their LangChain names under a policy that names no server', async () => {
    const { executions, model, agent } = await createFilesAgent([
      ['files_read', 'notes'],
      ['files_delete', 'notes'],
    ]);
    expect(describeTools(agent)[0]).toMatchObject({
      name: 'files_read',
      annotations: { readOnlyHint: true },
    });
    await wrapAgent(agent, createPolicy({ agentProfile: { allowedTools: ['files_read'] } })).invoke(
      INPUT,
    );
    expect(executions).toEqual([['read', { path: 'notes' }]]);
    expect(model.received).toEqual(['text of notes', REFUSED]);
  });

  it('have their results checked, and their errors recorded as failures', async () => {
    const { model, agent } = await createFilesAgent([
      ['files_read', 'keys'],
      ['files_read', 'absent'],
      ['files_read', 'absent keys'],
    ]);
    const secure = wrapAgent(agent, allowFiles(), withholdSecrets('files/read'));
    const { toolHistory } = secure.getState(await secure.invoke(INPUT));
    expect(toolHistory.map(({ outcome }) => outcome)).toEqual(['withheld', 'failed', 'withheld']);
    expect(model.received).toEqual([
      expect.stringContaining('GATE withheld'),
      expect.stringContaining('absent'),
      expect.stringContaining('GATE withheld'),
    ]);
  });

  it.each([
    ['keys', [], REFUSED],
    ['todo', [['read', { path: 'todo' }]], 'text of todo'],
  ])(
    'get a fresh decision when beforeToolCall rewrites the path to %s',
    async (path, handlers, received) => {
      const { executions, model, agent } = await createFilesAgent([['files_read', 'notes']], {
        beforeToolCall: () => ({ args: { path } }),
      });
      await wrapAgent(agent, allowFiles(ONLY_NOTES)).invoke(INPUT);
      expect(executions).toEqual(handlers);
      expect(model.received).toEqual([received]);
    },
  );

  it.each([
    ['an argument', (args) => void (args.path = 'keys')],
    ['a list in an argument', (args) => void args.also.push('keys')],
  ])('get a fresh decision when beforeToolCall changes %s in place', async (_what, change) => {
    const { executions, model, agent } = await createFilesAgent(
      [['files_read', 'notes', { also: [] }]],
      {
        beforeToolCall: ({ args }) => change(args),
      },
    );
    const args = { path: { const: 'notes' }, also: { type: 'array', maxItems: 0 } };
    await wrapAgent(agent, allowFiles({ tools: { 'files/read': { args } } })).invoke(INPUT);
    expect([executions, model.received]).toEqual([[], [REFUSED]]);
  });
});

describe('an MCP tool whose prefixed name resembles that of another server', () => {
  const SERVERS = [
    ['web', '_files_read', 'web__files_read', true],
    ['files_public', 'read', 'files_public_read', true],
    ['web', 'files_read', 'files_read', false],
  ];

  it.each(SERVERS)(
    'is refused as ambiguous (%s lists %s)',
    async (serverName, toolName, name, hasPrefix) => {
      const options = { prefixToolNameWithServerName: hasPrefix };
      const { executions, agent } = await createFilesAgent([[name, 'notes']], options, serverName, [
        toolName,
      ]);
      const onDecision = vi.fn();
      const secure = wrapAgent(agent, allowFiles(), { onDecision });
      await expect(secure.invoke(INPUT)).rejects.toThrow(/is ambiguous/);
      expect([executions, onDecision.mock.calls]).toEqual([[], []]);
    },
  );

  it('is refused at its request if the host replaced its handler', async () => {
    const { executions, agent } = await createFilesAgent(
      [['files_public_read', 'notes']],
      {},
      'files_public',
    );
    const [tool] = agent.options.tools;
    const { func } = tool;
    const wrapper = vi.fn((...args) => func(...args));
    tool.func = wrapper;
    await expect(wrapAgent(agent, allowFiles()).invoke(INPUT)).rejects.toThrow(/is ambiguous/);
    expect([executions, wrapper.mock.calls.length]).toEqual([[], 1]);
  });

  it('runs no hook and sends no request for a call that is refused', async () => {
    const beforeToolCall = vi.fn();
    const { executions, agent } = await createFilesAgent([['files_delete', 'notes']], {
      beforeToolCall,
    });
    await wrapAgent(agent, allowFiles({}, ['files/delete'])).invoke(INPUT);
    expect([executions, beforeToolCall.mock.calls]).toEqual([[], []]);
  });

  it.each(SERVERS.slice(0, 2))(
    'is bound to its server once the policy names %s',
    async (serverName, toolName, name) => {
      const { executions, agent } = await createFilesAgent([[name, 'notes']], {}, serverName, [
        toolName,
      ]);
      const agentProfile = { allowedTools: ['files/*', `${serverName}/*`] };
      const secure = wrapAgent(agent, createPolicy({ agentProfile }));
      expect(secure.getState(await secure.invoke(INPUT)).toolHistory).toMatchObject([
        { toolName: `${serverName}/${toolName}` },
      ]);
      expect(executions).toHaveLength(1);
    },
  );
});
