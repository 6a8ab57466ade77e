import {
  Agent,
  codeInterpreterTool,
  fileSearchTool,
  hostedMcpTool,
  imageGenerationTool,
  programmaticToolCallingTool,
  shellTool,
  webSearchTool,
} from '@openai/agents';
import { RealtimeAgent } from '@openai/agents/realtime';
import { describe, expect, it } from 'vitest';
import { pauseOf, wrapAgent } from './index.ts';
import {
  createApprovals,
  MODES,
  createPolicy,
  REFUSED,
  resumeRun,
  startRun,
} from './test-support/fixtures.ts';
import { createScriptedModel } from './test-support/scripts.ts';

class OpenAIHostedMultiAgentModel {}

const HOSTED: [string, object][] = [
  ['web_search', { tools: [webSearchTool()] }],
  ['file_search', { tools: [fileSearchTool('store')] }],
  ['code_interpreter', { tools: [codeInterpreterTool()] }],
  ['image_generation', { tools: [imageGenerationTool()] }],
  ['programmatic_tool_calling', { tools: [programmaticToolCallingTool()] }],
  ['shell', { tools: [shellTool({ environment: { type: 'container_auto' } })] }],
  ['prompt', { prompt: { promptId: 'stored' } }],
  ['web_search', { modelSettings: { providerData: { tools: [{ type: 'web_search' }] } } }],
  [
    'web_search',
    { modelSettings: { providerData: { extra_body: { tools: [{ type: 'web_search' }] } } } },
  ],
  ['web_search', { modelSettings: { providerData: { extraBody: { web_search_options: {} } } } }],
  [
    'hosted_multi_agent',
    { model: Object.assign(new OpenAIHostedMultiAgentModel(), createScriptedModel()) },
  ],
];

describe('hosted tools', () => {
  it.each(HOSTED)(
    'refuses %s by name, wherever it is, before any request (%#)',
    async (name, settings) => {
      const named = new RegExp(`"${name}".*unmediatedTools`);
      const model = createScriptedModel();
      const createHostingAgent = () => new Agent({ name: 'hosting', model, ...settings });
      for (const agent of [
        createHostingAgent(),
        new Agent({ name: 'a', handoffs: [createHostingAgent()] }),
        new Agent({ name: 'a', tools: [createHostingAgent().asTool({})] }),
      ])
        expect(() => wrapAgent(agent, createPolicy(['*']))).toThrow(named);
      const late = new Agent({ name: 'late', model });
      const secure = wrapAgent(late, createPolicy(['*']));
      Object.assign(late, settings);
      for (const mode of MODES) await expect(startRun(mode, secure)).rejects.toThrow(named);
      expect(model.requests).toEqual([]);
      const accepted = wrapAgent(
        createHostingAgent(),
        createPolicy([], { unmediatedTools: [name] }),
      );
      expect((await accepted.invoke('go')).finalOutput).toBe('done');
    },
  );

  it('refuses a realtime agent by name', () => {
    expect(() => wrapAgent(new RealtimeAgent({ name: 'voice' }), createPolicy([]))).toThrow(
      /RealtimeAgent "voice"/,
    );
  });
});

describe.each(MODES)('hosted MCP (%s)', (mode) => {
  const request = (name: string) =>
    ({
      type: 'hosted_tool_call',
      id: `id-${name}`,
      name: 'mcp_approval_request',
      status: 'in_progress',
      providerData: {
        type: 'mcp_approval_request',
        id: `id-${name}`,
        server_label: 'docs',
        name,
        arguments: '{"page":7}',
      },
    }) as const;
  const createAgent = (model: ReturnType<typeof createScriptedModel>, own = {}) =>
    new Agent({
      name: 'main',
      model,
      tools: [hostedMcpTool({ serverLabel: 'docs', serverUrl: 'https://example.com', ...own })],
    });
  const listApprovalResponses = ({ requests }: ReturnType<typeof createScriptedModel>) =>
    (requests.at(-1)!.input as { name?: string; providerData?: object }[]).flatMap((item) =>
      item.name === 'mcp_approval_response' ? [item.providerData] : [],
    );
  const REFUSAL = {
    approval_request_id: 'id-drop',
    approve: false,
    reason: expect.stringMatching(REFUSED),
  };

  it.each(['wait', 'pause'] as const)(
    'makes the provider ask, and answers by the policy (%s)',
    async (onEscalate) => {
      const model = createScriptedModel([request('read'), request('drop')]);
      await startRun(
        mode,
        wrapAgent(
          createAgent(model),
          createPolicy(['docs/read'], { onEscalate }),
          createApprovals().options(),
        ),
      );
      expect(model.requests[0]?.tools).toMatchObject([
        { providerData: { require_approval: 'always' } },
      ]);
      expect(listApprovalResponses(model)).toMatchObject([
        { approval_request_id: 'id-read', approve: true },
        REFUSAL,
      ]);
    },
  );

  it('sends the server settings that the host changes in place after the first run', async () => {
    const model = createScriptedModel();
    const agent = createAgent(model);
    const secure = wrapAgent(agent, createPolicy(['docs/read']));
    await startRun(mode, secure);
    const changes = { authorization: 'refreshed', allowed_tools: { tool_names: ['read'] } };
    Object.assign(agent.tools[0].providerData, changes);
    await startRun(mode, secure);
    expect(model.requests.at(-1)?.tools).toMatchObject([
      { providerData: { ...changes, require_approval: 'always' } },
    ]);
  });

  it('keeps the server’s own onApproval, which lifts no block', async () => {
    const model = createScriptedModel([request('read'), request('drop')]);
    const onApproval = async (_: unknown, { name }: { name: string }) => ({
      approve: name === 'drop',
    });
    await startRun(
      mode,
      wrapAgent(
        createAgent(model, { requireApproval: 'always', onApproval }),
        createPolicy(['docs/read']),
      ),
    );
    expect(listApprovalResponses(model)).toMatchObject([{ approve: false }, REFUSAL]);
  });

  it('keeps the SDK’s interruption, whose approval lifts no block', async () => {
    const model = createScriptedModel([request('read'), request('drop')]);
    const secure = wrapAgent(
      createAgent(model, { requireApproval: 'always' }),
      createPolicy(['docs/read']),
    );
    const { state, interruptions } = await startRun(mode, secure);
    expect(interruptions).toHaveLength(2);
    for (const item of interruptions) state.approve(item, { alwaysApprove: true });
    await startRun(mode, secure, {}, state);
    expect(listApprovalResponses(model)).toMatchObject([{ approve: true }, REFUSAL]);
  });

  it('keeps the request id, server and arguments over a restart', async () => {
    const { options, approve } = createApprovals();
    const model = createScriptedModel([request('read')]);
    const rules = createPolicy(['docs/*'], {
      onEscalate: 'pause',
      tools: { 'docs/read': { askWhen: 'always' } },
    });
    const createSecureAgent = () => wrapAgent(createAgent(model), rules, options());
    const paused = await startRun(mode, createSecureAgent());
    expect(pauseOf(paused)?.requests).toMatchObject([
      { toolName: 'docs/read', toolArgs: { page: 7 } },
    ]);
    await resumeRun(mode, createSecureAgent(), await approve(paused));
    expect(listApprovalResponses(model)).toMatchObject([
      { approval_request_id: 'id-read', approve: true },
    ]);
  });
});
