import assert from 'node:assert/strict';
import { join } from 'node:path';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { openStore } from '@guarded-agents/gate-store';
import { Client } from '@langchain/langgraph-sdk';
import { startDevServer } from '../../../packages/gate-adapter-langchain/src/test-support/dev-server.ts';

const modulePath = join(import.meta.dirname, 'support/langgraph-agent.ts');
const { apiUrl, stop } = await startDevServer(process.cwd(), modulePath, ['support']);
const store = await openStore('.gate/gate.db');
const approvalQueue = new ApprovalQueue({ store });
const defaultHeaders = { authorization: 'Bearer example' };
const client = new Client({ apiUrl, apiKey: null, defaultHeaders });

// #region client
const { thread_id: threadId } = await client.threads.create();
await client.runs.wait(threadId, 'support', {
  input: { messages: [{ role: 'user', content: 'Refund 250' }] },
});

// An approver answers in the console, in Slack, or in any process on the same store:
const requests = await approvalQueue.pending();
for (const { id } of requests) await approvalQueue.approve(id, 'finance-lead');

const result = await client.runs.wait(threadId, 'support', { command: { resume: true } });
// #endregion

await stop();
await store.close();
assert.deepEqual(
  requests.map(({ userId, conversationId }) => [userId, conversationId]),
  [['customer-17', threadId]],
);
assert.match(JSON.stringify(result), /Refund 1 is on its way/);
