import * as aiSdk from '@guarded-agents/gate-adapter-ai-sdk';
import * as langchain from '@guarded-agents/gate-adapter-langchain';
import * as openai from '@guarded-agents/gate-adapter-openai';
import { memoryStore } from '@guarded-agents/gate-core';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { MemorySaver, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { Agent, setTracingDisabled } from '@openai/agents';
import { MockLanguageModelV4 } from 'ai/test';
import { expect, it } from 'vitest';

setTracingDisabled(true);

const graph = new StateGraph(MessagesAnnotation)
  .addNode('idle', () => ({}))
  .addEdge(START, 'idle')
  .compile({ checkpointer: new MemorySaver() });
const POLICY = {
  agentProfile: { agentId: 'support', allowedTools: ['pay'] },
  onEscalate: 'pause',
  tools: { pay: { askWhen: 'always' } },
};

it.each([
  ['OpenAI Agents', openai, new Agent({ name: 'support' })],
  ['LangChain', langchain, graph],
  ['the AI SDK', aiSdk, { model: new MockLanguageModelV4() }],
])('%s names a run that another adapter paused, and leaves it', async (_name, adapter, agent) => {
  const approvalQueue = new ApprovalQueue({ store: memoryStore() });
  const secure = adapter.wrapAgent(agent, POLICY, { approvalQueue });
  const run = secure.enforcement.startRun();
  await run.decide({ toolName: 'pay', toolArgs: {}, canPause: true });
  const { runId, requests } = await run.save({ version: 1, steps: [] });
  await approvalQueue.approve(requests[0].id, 'approver');

  await expect(secure.resume(runId)).rejects.toThrow(/paused by the adapter of another framework/);
  expect(await secure.resumable()).toEqual([runId]);
});
