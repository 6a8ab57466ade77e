import assert from 'node:assert/strict';
import { Chat } from '@ai-sdk/react';
// #region server
import { wrapAgent, type ChatApproval } from '@guarded-agents/gate-adapter-ai-sdk';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { openStore } from '@guarded-agents/gate-store';
// #endregion
import {
  DefaultChatTransport,
  isToolUIPart,
  lastAssistantMessageIsCompleteWithApprovalResponses,
  tool,
  ToolLoopAgent,
  type UIMessage,
} from 'ai';
import { z } from 'zod';
import { createScriptedModel } from './support/ai-sdk-model.ts';
import { waitUntil } from './support/wait-until.ts';

const refunds: number[] = [];
let signedInUserId = 'customer-17';
const getUserId = (_request: Request): string => signedInUserId;
const agent = new ToolLoopAgent({
  model: createScriptedModel('issue_refund', { amount: 300 }),
  tools: {
    issue_refund: tool({
      inputSchema: z.object({ amount: z.number() }),
      execute: ({ amount }) => refunds.push(amount),
    }),
    send_email: tool({ inputSchema: z.object({ to: z.string() }), execute: () => 'sent' }),
  },
});

// #region server
const approvalQueue = new ApprovalQueue({ store: await openStore('.gate/gate.db') });
const secure = wrapAgent(
  agent,
  {
    agentProfile: { agentId: 'support', allowedTools: ['send_email', 'issue_refund'] },
    onBlock: 'respond',
    onEscalate: 'pause',
    tools: {
      send_email: { effect: 'send', askWhen: 'always', approvers: { requester: true } },
      issue_refund: { effect: 'write', askWhen: 'always', approvers: { ids: ['manager'] } },
    },
  },
  { approvalQueue },
);
const worker = secure.startResumeWorker();

export function POST(request: Request): Promise<Response> {
  return secure.createChatResponse(request, { userId: getUserId(request) });
}
// #endregion

// #region status
export async function GET(request: Request): Promise<Response> {
  const { chatId = '', approvalId = '' } = Object.fromEntries(new URL(request.url).searchParams);
  const run = { userId: getUserId(request), conversationId: chatId };
  return Response.json((await secure.getChatApproval(approvalId, run)) ?? null);
}
// #endregion

// The page and the routes share this process, so requests use no socket.
async function fetch(url: string | URL | Request, init?: RequestInit): Promise<Response> {
  const request = new Request(new URL(url as string, 'http://127.0.0.1'), init);
  return request.method === 'POST' ? POST(request) : GET(request);
}
const chat = new Chat<UIMessage>({
  transport: new DefaultChatTransport({ fetch }),
  sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
});

// #region page
async function pollApproval(approvalId: string): Promise<ChatApproval | null> {
  const query = new URLSearchParams({ chatId: chat.id, approvalId }).toString();
  const approval = (await (await fetch(`/api/chat?${query}`)).json()) as ChatApproval | null;
  // While the status is unknown, this response could count as the user's own approval.
  if (approval?.status && approval.status !== 'pending')
    await chat.addToolApprovalResponse({ id: approvalId, approved: true });
  return approval;
}
// #endregion

await chat.sendMessage({ text: 'Refund my order' });
const approvalId = chat.lastMessage?.parts.find(isToolUIPart)?.approval?.id ?? '';

// The page must send no approval while the status route does not know the request.
signedInUserId = 'customer-18';
assert.equal(await pollApproval(approvalId), null);
assert.equal(chat.lastMessage?.parts.find(isToolUIPart)?.state, 'approval-requested');
signedInUserId = 'customer-17';
assert.equal((await pollApproval(approvalId))?.canApprove, false);
assert.equal(refunds.length, 0);

for (const { id } of await approvalQueue.pending()) await approvalQueue.approve(id, 'manager');
await pollApproval(approvalId);
await waitUntil(() => chat.status === 'ready' && chat.lastMessage?.parts.at(-1)?.type === 'text');
assert.deepEqual(refunds, [300]);
await worker.stop();
