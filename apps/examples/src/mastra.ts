import assert from 'node:assert/strict';
import { memoryStore } from '@guarded-agents/gate-core';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import type { MastraModelConfig } from '@mastra/core/llm';
import { Mastra } from '@mastra/core/mastra';
import { InMemoryStore } from '@mastra/core/storage';
import { createTool } from '@mastra/core/tools';
import { z } from 'zod';
import { createScriptedModel } from './support/ai-sdk-model.ts';
// #region guard
import { pauseOf, wrapAgent } from '@guarded-agents/gate-adapter-mastra';
import { Agent } from '@mastra/core/agent';
// #endregion

const paid: number[] = [];
const refund = createTool({
  id: 'refund',
  description: 'Refund an order.',
  inputSchema: z.object({ amount: z.number() }),
  execute: async ({ amount }) => paid.push(amount),
});
const model = createScriptedModel('refund', { amount: 240 }) as MastraModelConfig;
const storage = new InMemoryStore();
const approvalQueue = new ApprovalQueue({ store: memoryStore() });

// #region guard
const agent = new Agent({
  id: 'support',
  name: 'support',
  instructions: 'Help.',
  model,
  tools: { refund },
});
new Mastra({ agents: { agent }, storage });

const secure = wrapAgent(
  agent,
  {
    agentProfile: { agentId: 'support', allowedTools: ['refund'] },
    tools: { refund: { effect: 'write', askWhen: { amount: { exclusiveMinimum: 100 } } } },
    onEscalate: 'pause',
  },
  { approvalQueue },
);

const pause = pauseOf(await secure.invoke('Refund my order.', {}, { userId: 'customer-17' }));
assert.ok(pause);
assert.deepEqual(paid, []);

for (const { id } of pause.requests) await approvalQueue.approve(id, 'finance-lead');
await secure.resume(pause.runId);
assert.deepEqual(paid, [240]);
// #endregion
