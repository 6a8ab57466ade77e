import {
  redact,
  type CallIdentity,
  type DecisionEvent,
  type GateEvent,
  type GrantScope,
  type JsonObject,
  type OutcomeEvent,
  type RequestStatus,
} from '@guarded-agents/gate-core';
import { isDeepEqual, redactText, toJson } from '@guarded-agents/gate-core/internal';

export interface DecisionRecord extends DecisionEvent {
  readonly policyHash: string;
}

/** The outcome `unknown` is written after a crash, and has no duration or policy hash. */
export interface OutcomeRecord extends Omit<OutcomeEvent, 'durationMs'> {
  readonly durationMs?: number;
  readonly policyHash?: string;
}

/** Written by the approval queue. An expiry or a cancellation has no approver. */
export interface AnswerRecord extends Omit<CallIdentity, 'id' | 'callId' | 'conversationId'> {
  readonly type: 'answer';
  readonly at: number;
  readonly requestId: string;
  readonly approverId?: string;
  readonly approved: boolean;
  readonly note?: string;
  readonly status: RequestStatus;
  /** The arguments that the approver put in place of the request's. */
  readonly toolArgs?: JsonObject;
  /** The approver's new grant covered this pending request. */
  readonly fromGrant?: true;
}

/** Written by the approval queue when a grant is stored or revoked. */
export interface GrantRecord extends Omit<CallIdentity, 'id' | 'callId' | 'conversationId'> {
  readonly type: 'grant';
  readonly at: number;
  readonly grantId: string;
  readonly requestId: string;
  readonly status: 'granted' | 'revoked';
  readonly approverId: string;
  readonly scope: GrantScope;
  readonly expiresAt: number;
  readonly stage: string;
  readonly rule: string;
  /** The one argument and value that the grant covers. */
  readonly toolArgs: JsonObject;
}

/** Written by `store.erase`. It accounts for the records that the deleted keys leave unreadable. */
export interface ErasureRecord {
  readonly type: 'erasure';
  readonly at: number;
  readonly tenantId: string;
  readonly keyIds: readonly string[];
}

/** Replaces a record that became unreadable before it was chained. Verification reports it. */
export interface DamageRecord {
  readonly type: 'damaged';
  readonly at: number;
  readonly tenantId: string;
}

/** An operator set or removed an emergency stop. */
export interface StopRecord extends Pick<CallIdentity, 'tenantId' | 'agentId'> {
  readonly type: 'disable' | 'enable';
  readonly at: number;
  /** The stop covers every tenant. `tenantId` is then `default`. */
  readonly allTenants: boolean;
  readonly toolName?: string;
  readonly operatorId: string;
  readonly reason?: string;
}

/** A process replaced its policy. */
export interface PolicyRecord extends Pick<CallIdentity, 'tenantId' | 'agentId'> {
  readonly type: 'policy';
  readonly at: number;
  readonly previousPolicyHash: string;
  readonly policyHash: string;
}

export type AuditRecord =
  | DecisionRecord
  | OutcomeRecord
  | AnswerRecord
  | GrantRecord
  | StopRecord
  | PolicyRecord
  | ErasureRecord
  | DamageRecord;

export function createPlainRecord(event: GateEvent, policyHash: string): JsonObject {
  return toJson({ ...event, policyHash });
}

/** Only what a model, a tool or a stage wrote is redacted: ids and names must stay searchable. */
export function createRedactedRecord(
  event: GateEvent,
  policyHash: string,
  privateValues: readonly string[],
): JsonObject {
  if (event.type === 'outcome') return { ...event, policyHash };
  const { toolArgs, reason, findings, notes } = event;
  return {
    ...event,
    toolArgs: redact(toolArgs, privateValues),
    reason: reason && redactText(reason, privateValues),
    findings: findings.map(({ stage, rule, decision, subject, ...details }) => {
      const redacted = redact(details, privateValues);
      // The subject is a digest of the value, and a short secret could be guessed from it.
      const isUnchanged = isDeepEqual(redacted, toJson(details));
      return { stage, rule, decision, ...redacted, subject: isUnchanged ? subject : undefined };
    }),
    notes: notes && redact(notes, privateValues),
    policyHash,
  };
}
