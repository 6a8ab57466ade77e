import { memoryStore } from '@guarded-agents/gate-core';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { Command, entrypoint, interrupt, MemorySaver } from '@langchain/langgraph';
import { createAgent } from 'langchain';
import { describe, expect, it } from 'vitest';
import { wrapAgent } from './index.ts';
import { AGENT_FACTORIES } from './test-support/agents.ts';
import { createCall, createScriptedModel } from './test-support/scripted-model.ts';
import {
  captureError,
  collectChunks,
  createPolicy,
  createRecorder,
  createThreadConfig,
  INPUT,
  SECRET,
  withholdSecrets,
} from './test-support/tools.ts';

const THREAD = createThreadConfig();
const createUserConfig = (user) => ({
  configurable: { ...THREAD.configurable, langgraph_auth_user: user },
});

/** A served graph whose model calls `read` and `refund` in one turn. `refund` needs approval. */
function createRefundGraph({ build = createAgent, onRefund, onRead, getRun, policy } = {}) {
  const { tool, listNames } = createRecorder();
  const queue = new ApprovalQueue({ store: memoryStore() });
  const agent = build({
    model: createScriptedModel([createCall('read'), createCall('refund')]),
    tools: [tool('read', onRead), tool('refund', onRefund)],
  });
  const tools = { refund: { askWhen: 'always' } };
  const secure = wrapAgent(agent, createPolicy({ tools, onEscalate: 'pause', ...policy }), {
    approvalQueue: queue,
    ...withholdSecrets('read'),
  });
  const graph = Object.assign(secure.asGraph(getRun), { checkpointer: new MemorySaver() });
  const approveAll = async () => {
    for (const { id } of await queue.pending()) await queue.approve(id, 'finance-lead');
  };
  return { graph, queue, listNames, approveAll };
}

describe('asGraph()', () => {
  it.each(Object.keys(AGENT_FACTORIES))('pauses and resumes %s after withConfig', async (name) => {
    const { graph, listNames, approveAll } = createRefundGraph({ build: AGENT_FACTORIES[name] });
    const configured = graph.withConfig(THREAD);
    const [{ id }] = (await configured.invoke(INPUT)).__interrupt__;
    await approveAll();
    const { messages } = await configured.invoke(new Command({ resume: { [id]: true } }));
    expect([listNames(), messages.at(-1).text]).toEqual([['read', 'refund'], 'done']);
  });

  it('pauses and resumes through streamEvents v3, at the checkpoint that a client names', async () => {
    const { graph, listNames, approveAll } = createRefundGraph();
    await collectChunks(graph.streamEvents(INPUT, { ...THREAD, version: 'v3' }));
    await approveAll();
    const { config } = await graph.getState(THREAD);
    await collectChunks(graph.streamEvents(null, { ...config, version: 'v3' }));
    expect(listNames()).toEqual(['read', 'refund']);
  });

  it('requests approval again when a finished checkpoint is replayed', async () => {
    const { graph, queue, listNames, approveAll } = createRefundGraph();
    await graph.invoke(INPUT, THREAD);
    const { config } = await graph.getState(THREAD);
    await approveAll();
    await graph.invoke(null, THREAD);
    await graph.invoke(new Command({ resume: true }), config);
    expect(listNames().filter((name) => name === 'refund')).toHaveLength(1);
    expect(await queue.pending()).toHaveLength(1);
  });

  it("does not give the resume value of an approval to the handler's own interrupt", async () => {
    const { graph, approveAll } = createRefundGraph({ onRefund: () => interrupt('Which card?') });
    await graph.invoke(INPUT, THREAD);
    await approveAll();
    const result = await graph.invoke(new Command({ resume: 'approved' }), THREAD);
    expect(result.__interrupt__).toMatchObject([{ value: 'Which card?' }]);
  });

  it("forwards the answer to a sibling's own interrupt", async () => {
    const { graph, approveAll } = createRefundGraph({ onRead: () => interrupt('Which order?') });
    const { __interrupt__: interrupts } = await graph.invoke(INPUT, THREAD);
    await approveAll();
    const resume = Object.fromEntries(interrupts.map(({ id }) => [id, 'order 17']));
    const { messages } = await graph.invoke(new Command({ resume }), THREAD);
    expect(messages.slice(2).map(({ text }) => text)).toEqual([
      'order 17',
      'refund result',
      'done',
    ]);
  });

  it('takes the tenant from getRun, and refuses a resume from another tenant', async () => {
    const getRun = async (user) => ({ tenantId: user.organization });
    const { graph, queue, listNames } = createRefundGraph({ getRun });
    await graph.invoke(INPUT, createUserConfig({ identity: 'alice', organization: 'acme' }));
    const [request] = await queue.forTenant('acme').pending();
    expect(request).toMatchObject({ userId: 'alice', conversationId: 'thread-1' });
    await queue.forTenant('acme').approve(request.id, 'finance-lead');
    const config = createUserConfig({ identity: 'alice', organization: 'other' });
    await expect(graph.invoke(null, config)).rejects.toThrow(/of the tenant "other"/);
    expect(listNames()).toEqual(['read']);
  });

  it.each([['alice'], [{ id: 'alice' }], [{ identity: '' }]])(
    'refuses the user %j',
    async (user) => {
      const { graph, listNames } = createRefundGraph();
      await expect(graph.invoke(INPUT, createUserConfig(user))).rejects.toThrow(/identity|userId/);
      expect(listNames()).toEqual([]);
    },
  );

  it('starts no stateless run under onEscalate: pause', async () => {
    const { graph, listNames } = createRefundGraph();
    graph.checkpointer = undefined;
    await expect(graph.invoke(INPUT, THREAD)).rejects.toThrow(/needs a checkpointer/);
    expect(listNames()).toEqual([]);
  });

  it('keeps a withheld result out of the error that the server sends', async () => {
    const { graph } = createRefundGraph({ onRead: () => SECRET, policy: { onBlock: 'throw' } });
    const error = await captureError(graph.invoke(INPUT, THREAD));
    expect(error.message).toBe('GATE withheld the result of "read".');
    expect(error.cause).toMatchObject({ postExecution: true });
  });

  it("guards the tools in an entrypoint's closure", async () => {
    const { tool, executions } = createRecorder();
    const workflow = entrypoint('workflow', () => tool('forbidden').invoke({}));
    const graph = wrapAgent(workflow, createPolicy()).asGraph();
    await expect(graph.invoke('go')).rejects.toMatchObject({ stage: 'privilege' });
    expect(executions).toEqual([]);
  });
});
