import { DatabaseSync } from 'node:sqlite';
import { AuditLog } from '@guarded-agents/gate-audit';
import { GateMonitor } from '@guarded-agents/gate-core';
import { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { openStore } from '@guarded-agents/gate-store';
import { onTestFinished } from 'vitest';
import { runOnPostgres } from '../../../gate-store/src/test-support/postgres.ts';

const POLICY = {
  agentProfile: { agentId: 'support', allowedTools: ['lookup', 'refund', 'wire'] },
  tools: {
    lookup: { effect: 'read' },
    refund: { effect: 'write', askWhen: 'always' },
    wire: { effect: 'send', askWhen: 'always', approvers: { ids: ['a', 'b'], quorum: 2 } },
  },
};

/** An agent on a real store, whose tool handlers only record their calls. */
export async function createStoredAgent(url, logOptions) {
  const store = await openStore(url);
  const audit = new AuditLog({ store, ...logOptions });
  let resolveRequestId;
  const approvalQueue = new ApprovalQueue({
    channels: [{ onRequest: ({ id }) => resolveRequestId(id) }],
  });
  const options = { audit, approvalQueue };
  const enforcement = new ToolEnforcement(new GateMonitor(POLICY), POLICY, options);
  const ran = [];
  const callTool = (tool, args = {}, run = {}) =>
    enforcement.withRun(run, async () => {
      const admitted = await enforcement.beforeCall(tool, args);
      ran.push(tool);
      await enforcement.afterCall(admitted, 'done');
    });
  const requestApproval = async (...args) => {
    const requestId = new Promise<string>((resolve) => (resolveRequestId = resolve));
    const ended = callTool(...args).catch((error) => error);
    return { id: await requestId, ended };
  };
  let closing;
  const closeAgent = () => (closing ??= enforcement.close().then(() => store.close()));
  onTestFinished(closeAgent);
  return { store, audit, ran, call: callTool, ask: requestApproval, close: closeAgent };
}

/** Runs a statement directly on the database, bypassing the store. */
export async function runSql(url, statement) {
  if (url.startsWith('postgres')) return runOnPostgres(url, statement);
  const database = new DatabaseSync(url, { timeout: 5000 });
  try {
    return database.prepare(statement).all();
  } finally {
    database.close();
  }
}
