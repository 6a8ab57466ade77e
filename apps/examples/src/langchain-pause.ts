import assert from 'node:assert/strict';
import { pauseOf, wrapAgent } from '@guarded-agents/gate-adapter-langchain';
import { memoryStore } from '@guarded-agents/gate-core';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { MemorySaver } from '@langchain/langgraph';
import { createAgent, tool } from 'langchain';
import { z } from 'zod';
import { ScriptedChatModel } from './support/langchain-model.ts';

const refunds: number[] = [];
const issueRefund = tool(({ amount }) => `Refund ${refunds.push(amount)} is on its way.`, {
  name: 'issue_refund',
  description: 'Pays an amount back.',
  schema: z.object({ amount: z.number() }),
});
const model = new ScriptedChatModel({ name: 'issue_refund', args: { amount: 250 } });
const store = memoryStore();
const checkpointer = new MemorySaver();

// #region pause
const approvalQueue = new ApprovalQueue({ store });
const secure = wrapAgent(
  createAgent({ model, tools: [issueRefund], checkpointer }),
  {
    agentProfile: { agentId: 'support', allowedTools: ['issue_refund'] },
    tools: { issue_refund: { effect: 'write', askWhen: 'always' } },
    onEscalate: 'pause',
  },
  { approvalQueue },
);

const pause = pauseOf(
  await secure.invoke(
    { messages: [{ role: 'user', content: 'Refund 250' }] },
    { configurable: { thread_id: 'ticket-88' } },
  ),
);
// #endregion
assert.ok(pause);
assert.deepEqual(refunds, []);

// #region pause
// Later, in any process with the same store and checkpointer:
for (const { id } of pause.requests) await approvalQueue.approve(id, 'finance-lead');
const result = await secure.resume(pause.runId);
// #endregion

assert.deepEqual(refunds, [250]);
assert.equal(result.messages.at(-1)?.text, 'Refund 1 is on its way.');
await secure.terminate();
