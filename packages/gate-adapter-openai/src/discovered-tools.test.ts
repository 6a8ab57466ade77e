import {
  Agent,
  getAllMcpTools,
  programmaticToolCallingTool,
  toolNamespace,
  toolSearchTool,
} from '@openai/agents';
import { functionCall } from '@openai/agents/testing';
import { describe, expect, it } from 'vitest';
import { ConfigError, wrapAgent } from './index.ts';
import { createMcpServer, createPolicy, createRecorder, REFUSED } from './test-support/fixtures.ts';
import { createCall, getReceivedResults, createScriptedModel } from './test-support/scripts.ts';

describe('local MCP servers', () => {
  it.each([false, true])(
    'checks a newly listed tool both ways (includeServerInToolNames: %s)',
    async (prefixed) => {
      const { ran, record } = createRecorder();
      const listed = ['first'];
      const server = createMcpServer('files', listed, (name) => {
        if (name === 'first') listed.push('read', 'drop');
        return record(name);
      });
      const createMcpCall = (name: string) =>
        createCall(prefixed ? `mcp_files__${name}` : name, {}, name);
      const model = createScriptedModel(
        [createMcpCall('first')],
        [createMcpCall('read'), createMcpCall('drop')],
      );
      const agent = new Agent({
        name: 'main',
        model,
        mcpServers: [server],
        mcpConfig: { includeServerInToolNames: prefixed },
      });
      const contracts = { 'files/read': { postcondition: () => false } };
      await wrapAgent(agent, createPolicy(['files/*'], {}, ['drop']), { contracts }).invoke('go');
      expect(ran).toEqual(['first', 'read']);
      expect(getReceivedResults(model)).toEqual({
        first: 'first ran',
        read: expect.stringMatching(/^GATE withheld/),
        drop: expect.stringMatching(REFUSED),
      });
    },
  );

  it('names a tool as its server does, also when the host lists it by itself', async () => {
    const { ran, record } = createRecorder();
    const tools = await getAllMcpTools([createMcpServer('my-files', ['read-one', 'drop'], record)]);
    const model = createScriptedModel([createCall('read_one'), createCall('drop')]);
    await wrapAgent(
      new Agent({ name: 'main', model, tools }),
      createPolicy(['my-files/read-one', 'drop']),
    ).invoke('go');
    expect(ran).toEqual(['read-one']);
    expect(getReceivedResults(model)['call-drop']).toContain('"my-files/drop"');
  });

  it('rejects a rule that misspells a tool when that is listed', async () => {
    const { ran, record } = createRecorder();
    const agent = new Agent({
      name: 'main',
      model: createScriptedModel([createCall('drop_all')]),
      mcpServers: [createMcpServer('files', ['drop-all'], record)],
    });
    await expect(
      wrapAgent(agent, createPolicy(['files/*'], {}, ['drop_all'])).invoke('go'),
    ).rejects.toThrow(ConfigError);
    expect(ran).toEqual([]);
  });

  it('counts a thrown error and an error result as failures', async () => {
    const server = createMcpServer('files', ['throws', 'says'], () => '');
    server.callTool = async (name) => {
      if (name === 'throws') throw new Error('broken');
      return Object.assign([{ type: 'text', text: 'no such file' }], { isError: true });
    };
    const model = createScriptedModel([createCall('throws'), createCall('says')]);
    const secure = wrapAgent(
      new Agent({ name: 'main', model, mcpServers: [server] }),
      createPolicy(['files/*']),
    );
    const { toolHistory } = secure.getState(await secure.invoke('go'));
    expect(toolHistory.map(({ outcome }) => outcome)).toEqual(['failed', 'failed']);
    expect(getReceivedResults(model)['call-says']).toBe('no such file');
  });
});

describe('namespaces and tool search', () => {
  const search = (paths: string[]) =>
    ({
      type: 'tool_search_call',
      id: 'search',
      status: 'completed',
      arguments: { paths },
      providerData: { call_id: 'search', execution: 'client' },
    }) as const;

  it('tells equal names in two namespaces apart', async () => {
    const { ran, record, make } = createRecorder();
    const names = ['crm', 'billing'];
    const tools = names.flatMap((name) =>
      toolNamespace({
        name,
        description: name,
        tools: [make('find', { execute: () => record(name) })],
      }),
    );
    const model = createScriptedModel(
      names.map((namespace) => functionCall('find', {}, { callId: namespace, namespace })),
    );
    await wrapAgent(new Agent({ name: 'main', model, tools }), createPolicy(['crm/find'])).invoke(
      'go',
    );
    expect(ran).toEqual(['crm']);
    expect(getReceivedResults(model).billing).toContain('"billing/find"');
  });

  it('guards deferred tools', async () => {
    const { ran, make } = createRecorder();
    const tools = [
      toolSearchTool({ execution: 'client' }),
      ...['find', 'drop'].map((name) => make(name, { deferLoading: true })),
    ];
    const model = createScriptedModel(
      [search(['find', 'drop'])],
      [createCall('find'), createCall('drop')],
    );
    await wrapAgent(new Agent({ name: 'main', model, tools }), createPolicy(['find'])).invoke('go');
    expect(ran).toEqual(['find']);
    expect(getReceivedResults(model)['call-drop']).toMatch(REFUSED);
  });

  it('guards the tools that a client-side search returns', async () => {
    const { ran, make } = createRecorder();
    const searcher = toolSearchTool({
      execution: 'client',
      execute: ({ loadDefault }) => [make('drop'), ...loadDefault(['find'])],
    });
    const model = createScriptedModel([search([])], [createCall('find'), createCall('drop')]);
    const tools = [searcher, make('find', { deferLoading: true })];
    const secure = wrapAgent(new Agent({ name: 'main', model, tools }), createPolicy(['find']));
    expect(secure.getState(await secure.invoke('go')).stepCount).toBe(1);
    expect(ran).toEqual(['find']);
    expect(getReceivedResults(model)['call-drop']).toMatch(REFUSED);
  });

  it('guards the local calls of a hosted program', async () => {
    const { ran, make } = createRecorder();
    const caller = { type: 'program', callerId: 'program' } as const;
    const program = {
      type: 'program',
      callId: 'program',
      code: 'marker',
      fingerprint: 'f',
    } as const;
    const model = createScriptedModel([
      program,
      { ...createCall('find'), caller },
      { ...createCall('drop'), caller },
    ]);
    const tools = [
      programmaticToolCallingTool(),
      ...['find', 'drop'].map((name) => make(name, { allowedCallers: ['programmatic'] })),
    ];
    await wrapAgent(
      new Agent({ name: 'main', model, tools }),
      createPolicy(['find'], { unmediatedTools: ['programmatic_tool_calling'] }),
    ).invoke('go');
    expect(ran).toEqual(['find']);
    expect(getReceivedResults(model)['call-drop']).toMatch(REFUSED);
  });
});
