import assert from 'node:assert/strict';
import { pauseOf, wrapAgent } from '@guarded-agents/gate-adapter-ai-sdk';
import { memoryStore } from '@guarded-agents/gate-core';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { isStepCount, tool } from 'ai';
import { z } from 'zod';
import { createScriptedModel } from './support/ai-sdk-model.ts';

const refunds: number[] = [];
const model = createScriptedModel('issue_refund', { amount: 300 });
const store = memoryStore();
const tools = {
  issue_refund: tool({
    inputSchema: z.object({ amount: z.number() }),
    execute: ({ amount }) => refunds.push(amount),
  }),
};

// #region pause
const approvalQueue = new ApprovalQueue({ store });
const secure = wrapAgent(
  { model, tools, stopWhen: isStepCount(10) },
  {
    agentProfile: { agentId: 'support', allowedTools: ['issue_refund'] },
    onEscalate: 'pause',
    tools: { issue_refund: { effect: 'write', askWhen: 'always' } },
  },
  { approvalQueue },
);

const pause = pauseOf(await secure.invoke('Refund my order'));
// #endregion
assert.deepEqual(refunds, []);
// #region pause
if (pause) {
  for (const { id } of pause.requests) await approvalQueue.approve(id, 'finance-lead');
  const result = await secure.resume(pause.runId);
  console.log(result.text);
}
// #endregion

assert.deepEqual(refunds, [300]);
