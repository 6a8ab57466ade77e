import { randomUUID } from 'node:crypto';
import type {
  Admission,
  ApprovalRequest,
  CounterClaim,
  PausedRun,
  RecordQuery,
  Store,
} from '@guarded-agents/gate-core';

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

export const createRequest = (changes: Partial<ApprovalRequest> = {}): ApprovalRequest => ({
  id: randomUUID(),
  tenantId: 'acme',
  agentId: 'support',
  runId: 'run-1',
  toolName: 'refund',
  toolArgs: { amount: 240 },
  callKey: 'call-key',
  reason: 'Over the limit.',
  findings: [
    { stage: 'contracts', rule: 'askWhen', decision: 'escalate', reason: 'Over the limit.' },
  ],
  earlierCalls: [],
  approvers: [],
  audited: true,
  revision: 1,
  status: 'pending',
  answers: [],
  createdAt: Date.now(),
  expiresAt: Date.now() + HOUR,
  ...changes,
});

export const createRevision = <T extends { revision: number }>(
  row: T,
  changes: Partial<T> = {},
): T => ({
  ...row,
  ...changes,
  revision: row.revision + 1,
});

export const createPausedRun = (changes: Partial<PausedRun> = {}): PausedRun => ({
  runId: randomUUID(),
  tenantId: 'acme',
  agentId: 'support',
  revision: 1,
  status: 'paused',
  requestIds: [],
  updatedAt: Date.now(),
  saved: { step: 1 },
  ...changes,
});

export const createClaim = (changes: Partial<CounterClaim> = {}): CounterClaim => ({
  stage: 'barriers',
  scope: 'shared',
  tenantId: 'acme',
  key: 'refunds',
  amount: 1n,
  ...changes,
});

export const createAdmission = (changes: Partial<Admission> = {}): Admission => ({
  call: {
    id: randomUUID(),
    tenantId: 'acme',
    agentId: 'support',
    runId: 'run-1',
    toolName: 'refund',
  },
  counters: [],
  ...changes,
});

export const createRecord = (changes = {}) => ({
  type: 'decision',
  at: Date.now(),
  tenantId: 'acme',
  toolName: 'refund',
  decision: 'allow',
  enforced: 'allow',
  ...changes,
});

export const createConversationRef = (key = 'chat', userId?: string) => ({
  tenantId: 'acme',
  userId,
  key,
});

export const createJournalWrite = (
  ref: ReturnType<typeof createConversationRef>,
  ...facts: string[]
) => ({
  conversation: ref,
  facts: facts.map((fact) => ({ stage: 'flow', version: 1, fact })),
});

export async function readRecords(store: Store, query: RecordQuery = {}) {
  return (await store.log.read({ limit: Infinity, ...query })).map(({ text }) => JSON.parse(text));
}
