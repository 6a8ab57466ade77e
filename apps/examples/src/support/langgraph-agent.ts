import { Auth, HTTPException } from '@langchain/langgraph-sdk/auth';
import { createAgent, tool } from 'langchain';
import { z } from 'zod';
import { ScriptedChatModel } from './langchain-model.ts';
// #region graph
import { wrapAgent } from '@guarded-agents/gate-adapter-langchain';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { openStore } from '@guarded-agents/gate-store';
// #endregion

const refunds: number[] = [];
const issueRefund = tool(({ amount }) => `Refund ${refunds.push(amount)} is on its way.`, {
  name: 'issue_refund',
  description: 'Pays an amount back.',
  schema: z.object({ amount: z.number() }),
});
const model = new ScriptedChatModel({ name: 'issue_refund', args: { amount: 250 } });

export const auth = new Auth().authenticate((request) => {
  if (request.headers.get('authorization') !== 'Bearer example') throw new HTTPException(401);
  return { identity: 'customer-17', permissions: ['customer'] };
});

// #region graph
const approvalQueue = new ApprovalQueue({ store: await openStore('.gate/gate.db') });
const secure = wrapAgent(
  createAgent({ model, tools: [issueRefund] }),
  {
    agentProfile: { agentId: 'support', allowedTools: ['issue_refund'] },
    tools: { issue_refund: { effect: 'write', askWhen: 'always' } },
    onEscalate: 'pause',
  },
  { approvalQueue },
);

export const support = secure.asGraph((user) => ({ context: { roles: user?.permissions ?? [] } }));
// #endregion
