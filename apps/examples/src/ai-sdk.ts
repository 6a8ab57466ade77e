import assert from 'node:assert/strict';
// #region wrap
import { messagesOf, ToolExecutionBlocked, wrapAgent } from '@guarded-agents/gate-adapter-ai-sdk';
import { tool, ToolLoopAgent } from 'ai';
import { z } from 'zod';
// #endregion
import { createScriptedModel } from './support/ai-sdk-model.ts';

const refunds: number[] = [];
const model = createScriptedModel('issue_refund', { amount: 900 });

// #region wrap
const agent = new ToolLoopAgent({
  model,
  tools: {
    issue_refund: tool({
      inputSchema: z.object({ amount: z.number() }),
      execute: ({ amount }) => refunds.push(amount),
    }),
  },
});

const secure = wrapAgent(agent, {
  agentProfile: { agentId: 'support', allowedTools: ['issue_refund'] },
  tools: {
    issue_refund: { effect: 'write', args: { amount: { type: 'number', maximum: 500 } } },
  },
});
// #endregion

// #region next-turn
const outcome = await secure.invoke('Refund my order').catch((error: unknown) => {
  if (error instanceof ToolExecutionBlocked) return error;
  throw error;
});
const next = await secure.invoke([...messagesOf(outcome), { role: 'user', content: 'Why not?' }]);
// #endregion

assert.ok(outcome instanceof ToolExecutionBlocked);
assert.equal(next.text, 'Done.');
assert.deepEqual(refunds, []);
