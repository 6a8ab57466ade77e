import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { AuditLog } from '@guarded-agents/gate-audit';
import {
  GateMonitor,
  type ApprovalRequest,
  type JsonObject,
  type Store,
} from '@guarded-agents/gate-core';
import { installToolGuard, ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { openStore } from '@guarded-agents/gate-store';

export const DAY_MS = 86_400_000;
export const DAYS = 29;
/** Each run makes this many decisions, and leaves twice as many records. */
export const CALLS_PER_RUN = 10;
const USERS = 7;
const BARRIER_USERS = 10;
const RUNS_PER_COMMIT = 250;

const reason = 'Approval is needed when "amount" is a number, greater than 100.';
const escalation = { stage: 'contracts', rule: 'askWhen', decision: 'escalate', reason } as const;
const block = { ...escalation, rule: 'args', decision: 'block' } as const;

const createOwner = (run: number) => ({
  tenantId: 'default',
  agentId: 'support',
  userId: `user-${run % USERS}`,
  runId: `run-${run}`,
});

/** Seven reads, a block, and a refund that is escalated, approved and executed. No user-0 sends mail. */
function createRunRecords(run: number, at: number): JsonObject[] {
  const owner = { ...createOwner(run), at };
  const requestId = `request-${run}`;
  const createDecision = (toolName: string, finding?: typeof escalation | typeof block) => ({
    ...owner,
    type: 'decision',
    id: randomUUID(),
    toolName,
    toolArgs: { orderId: `A-${run}`, amount: 240 },
    decision: finding?.decision ?? 'allow',
    enforced: finding?.decision ?? 'allow',
    ...(finding && { ...finding, findings: [finding] }),
  });
  const createCallRecords = (toolName: string): JsonObject[] => {
    const decision = createDecision(toolName);
    const outcome = { type: 'outcome', id: decision.id, outcome: 'succeeded', durationMs: 12 };
    return [decision, { ...owner, toolName, ...outcome }];
  };
  const answer = { ...owner, type: 'answer', requestId, toolName: 'issue_refund', approved: true };
  return [
    ...Array.from({ length: 7 }, (_, step) =>
      createCallRecords(step % 2 ? 'read_ticket' : 'lookup_order'),
    ),
    createDecision(run % USERS === 0 ? 'run_sql' : 'send_email', block),
    { ...createDecision('issue_refund', escalation), requestId },
    { ...answer, approverId: 'controller', status: 'pending' },
    { ...answer, approverId: 'finance-lead', status: 'approved' },
    createCallRecords('issue_refund'),
  ].flat();
}

const createRequest = (run: number): ApprovalRequest => ({
  ...createOwner(run),
  id: `request-${run}`,
  intent: 'Refund my chair.',
  toolName: 'issue_refund',
  toolArgs: { orderId: `A-${run}`, amount: 240 },
  callKey: randomUUID(),
  reason,
  findings: [escalation],
  earlierCalls: [{ toolName: 'lookup_order', toolArgs: { orderId: `A-${run}` } }],
  approvers: [],
  audited: true,
  revision: 1,
  status: 'pending',
  answers: [],
  createdAt: Date.now(),
  expiresAt: Date.now() + DAY_MS,
});

async function populateBarrier(store: Store, users: number): Promise<void> {
  const policy = {
    agentProfile: { agentId: 'support', allowedTools: ['pay'] },
    enabledChecks: ['barriers'],
    barriers: { paid: { sum: 'pay.amount', max: 2000, per: 'user', window: '1d' } },
  } as const;
  const enforcement = new ToolEnforcement(new GateMonitor(policy), policy, { store });
  const pay = { name: 'pay', execute: (args: { amount: number }) => Promise.resolve(args) };
  installToolGuard(pay, enforcement);
  await Promise.all(
    Array.from({ length: users }, (_, user) =>
      enforcement.withRun({ userId: `user-${user}` }, () => pay.execute({ amount: user + 1 })),
    ),
  );
  await enforcement.close();
}

/** A month of one tenant's records in the directory's default store, and a request for each hundred. */
export async function writeHistory(directory: string, records: number): Promise<void> {
  const store = await openStore(join(directory, '.gate', 'gate.db'));
  new AuditLog({ directory }).useStore(store);
  const runs = records / (2 * CALLS_PER_RUN);
  const start = Date.now() - DAYS * DAY_MS;
  for (let first = 0; first < runs; first += RUNS_PER_COMMIT) {
    const length = Math.min(RUNS_PER_COMMIT, runs - first);
    const batch = Array.from({ length }, (_, index) => first + index);
    await store.commit({
      records: batch.flatMap((run) =>
        createRunRecords(run, start + Math.floor((run / runs) * DAYS * DAY_MS)),
      ),
      requests: batch.filter((run) => run % 5 === 0).map(createRequest),
    });
    // A read chains the records, so that no later commit times out behind a backlog.
    await store.log.head();
  }
  await populateBarrier(store, BARRIER_USERS);
  await store.close();
}
