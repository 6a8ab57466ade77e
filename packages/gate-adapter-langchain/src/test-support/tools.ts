import { memoryStore } from '@guarded-agents/gate-core';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { tool } from '@langchain/core/tools';
import { z } from 'zod';

export const INPUT = { messages: [{ role: 'user', content: 'go' }] };
export const SECRET = 'the-secret-4711';
export const SCHEMA = z.object({ amount: z.number().default(10) });
export const createThreadConfig = (id = 'thread-1') => ({ configurable: { thread_id: id } });

/** Makes tools whose handlers record their calls in `executions`. */
export function createRecorder() {
  const executions = [];
  const handler =
    (name, answer = () => `${name} result`) =>
    (args, ...rest) => {
      executions.push([name, args]);
      return answer(args, ...rest);
    };
  return {
    executions,
    listNames: (): string[] => executions.map(([name]) => name),
    handler,
    tool: (name, answer, fields) =>
      tool(handler(name, answer), { name, description: name, schema: SCHEMA, ...fields }),
  };
}

/** Allows every tool but those named `forbidden…`. `flow` is off, so that only a test's own rules ask. */
export function createPolicy({ agentProfile, ...settings } = {}) {
  return {
    agentProfile: {
      agentId: 'support',
      allowedTools: ['*'],
      forbiddenTools: ['forbidden*'],
      ...agentProfile,
    },
    enabledChecks: ['privilege', 'dfa', 'contracts'],
    onBlock: 'respond',
    ...settings,
  };
}

/** Options that withhold a tool's results when they hold the secret. */
export function withholdSecrets(name) {
  const postcondition = (result) =>
    !(JSON.stringify(result) ?? '').includes(SECRET) || `It holds ${SECRET}.`;
  return { contracts: { [name]: { postcondition } } };
}

/** A queue whose approver gives the same answer to each request at once. */
export function createAnsweringQueue(verdict) {
  const asked = [];
  const approvalQueue = new ApprovalQueue({ store: memoryStore() });
  const onDecision = ({ enforced, requestId, toolName, toolArgs }) => {
    if (enforced !== 'escalate') return;
    asked.push([toolName, toolArgs]);
    return approvalQueue[verdict](requestId, 'finance-lead');
  };
  return { asked, options: { approvalQueue, onDecision } };
}

export async function collectChunks(stream) {
  const chunks = [];
  for await (const chunk of await stream) chunks.push(chunk);
  return chunks;
}

export const captureError = (promise) =>
  promise.then(
    () => Promise.reject(new Error('It did not fail.')),
    (error) => error,
  );

/** A promise with its `open`, for a test to order events by. */
export function createLatch() {
  let open;
  return Object.assign(new Promise((resolve) => (open = resolve)), { open });
}
