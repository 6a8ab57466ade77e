import type { JudgeVerdict } from '../evaluation/judge-verdict.ts';
import type { Finding } from '../evaluation/validation-result.ts';
import type { Approvers } from '../policy/policy.ts';
import type { CallIdentity } from '../records/gate-event.ts';
import type { Outcome } from '../run/agent-state.ts';
import type { JsonObject } from '../values/json.ts';
import type { GrantScope } from './grant.ts';

/** `used`: approved, and its call was admitted. `cancelled`: withdrawn before its call ran. */
export type RequestStatus = 'pending' | 'approved' | 'used' | 'rejected' | 'expired' | 'cancelled';

export interface Answer {
  readonly approverId: string;
  readonly approved: boolean;
  readonly note?: string;
  readonly at: number;
  /** The approver replaced the request's arguments with this answer. */
  readonly edited?: true;
  /** The scope of `grantIds`. */
  readonly remember?: GrantScope;
  /** The grants that this answer stored. Empty if the request had nothing to remember. */
  readonly grantIds?: readonly string[];
  /** The approver's grants gave this answer. It counts only while they cover the call. */
  readonly fromGrant?: true;
}

/** The fields of a request that the enforcement supplies. */
export interface RequestDraft extends CallIdentity {
  /** The request's own id, and not that of its call. */
  readonly id: string;
  readonly role?: string;
  readonly intent?: string;
  /** The exact arguments that the tool handler will receive. */
  readonly toolArgs: JsonObject;
  /** The model's arguments. Present only if an approver has replaced them with `toolArgs`. */
  readonly originalToolArgs?: JsonObject;
  /** Whether the adapter can run the call with other arguments. */
  readonly editable?: boolean;
  /** A digest of the call's identity and arguments. An approval applies to this call only. */
  readonly callKey: string;
  /** A digest of the policy that escalated the call. */
  readonly policyDigest?: string;
  readonly reason: string;
  readonly findings: readonly Finding[];
  /** Why the judge did not clear the call. It is `allow` only in shadow mode. */
  readonly judge?: JudgeVerdict;
  /** The run's latest calls, oldest first. */
  readonly earlierCalls: readonly { toolName: string; toolArgs: JsonObject; outcome?: Outcome }[];
  /** The policy's approver rules. All must be satisfied. */
  readonly approvers: readonly Approvers[];
  /** The `private` values that occur in this request, for `redact`. */
  readonly privateValues?: readonly string[];
  /** The policy has `private` fields, so an edit adds its new values to `privateValues`. */
  readonly hasPrivateFields?: true;
  /** Whether answers go into the audit log. */
  readonly audited: boolean;
}

/** An escalated call. Times are in milliseconds since the epoch, on the store's clock. */
export interface ApprovalRequest extends RequestDraft {
  /** Starts at 1, and grows by one with each write. */
  readonly revision: number;
  readonly status: RequestStatus;
  /** The answers since the latest edit. */
  readonly answers: readonly Answer[];
  /** How many times an approver has replaced `toolArgs`. Absent means 0. */
  readonly editCount?: number;
  readonly createdAt: number;
  readonly expiresAt: number;
  readonly resolvedAt?: number;
}

/**
 * Returns the status at `now`. A pending request is expired from `expiresAt`, even before that is
 * stored.
 */
export function getRequestStatus(request: ApprovalRequest, now: number): RequestStatus {
  return request.status === 'pending' && now >= request.expiresAt ? 'expired' : request.status;
}

/** Returns the next revision of `request`, cancelled at `now`. */
export function createCancelledRevision(request: ApprovalRequest, now: number): ApprovalRequest {
  return { ...request, revision: request.revision + 1, status: 'cancelled', resolvedAt: now };
}
