import {
  GateError,
  type ApprovalRequest,
  type RequestDraft,
  type RequestStatus,
} from '@guarded-agents/gate-core';
import { canRequesterAnswer, getRequestStatus } from '@guarded-agents/gate-core/internal';
import type { CallRecord } from '../history/list-calls.ts';
import { computeInputDigest, type PauseStore, type StoredCall } from '../pause/pause-store.ts';

const MAX_NOTE_LENGTH = 1000;

/** What a chat page may know about the request behind one of its approval ids. */
export interface ChatApproval {
  readonly status: RequestStatus;
  /** Whether the page's Approve counts now. If false and `pending`, an approver must answer. */
  readonly canApprove: boolean;
  /** Why the call was escalated. It is empty unless `canApprove` is true. */
  readonly findings: readonly { readonly stage: string; readonly reason: string }[];
}

/** Returns the `reason` of the SDK's approval request, for a page that shows nothing else. */
export function formatChatReason(request: RequestDraft): string {
  return canRequesterAnswer(request)
    ? request.findings.map(({ reason }) => reason).join(' ')
    : `${request.reason} An approver must answer this request.`;
}

export async function findChatApproval(
  pauses: PauseStore,
  approvalId: string,
): Promise<ChatApproval | undefined> {
  const stored = await pauses.findByApprovalId(approvalId);
  const request = await findRequest(pauses, stored?.currentRequestId);
  if (!request) return undefined;
  const canApprove = request.id === stored?.shownRequestId && canAnswer(pauses, request, true);
  return {
    status: getRequestStatus(request, pauses.store.now()),
    canApprove,
    findings: canApprove ? request.findings.map(({ stage, reason }) => ({ stage, reason })) : [],
  };
}

/** Submits the client's response as the user's answer, if the request accepts one from its requester. */
export async function submitAnswer(
  pauses: PauseStore,
  record: CallRecord,
  { inputDigest, shownRequestId }: StoredCall,
): Promise<void> {
  const { tenantId, userId } = pauses.owner;
  // A history with other arguments shows that the user did not answer this call.
  if (!record.response || userId === undefined || inputDigest !== computeInputDigest(record))
    return;
  const { approved, reason } = record.response;
  const request = await findRequest(pauses, shownRequestId);
  if (!request || !canAnswer(pauses, request, approved)) return;
  const queue = pauses.queue.forTenant(tenantId);
  const note = reason?.slice(0, MAX_NOTE_LENGTH);
  try {
    if (approved) await queue.approve(request.id, userId, note, { editCount: 0 });
    else await queue.reject(request.id, userId, note);
  } catch (error) {
    if (!(error instanceof GateError)) throw error;
    // Otherwise a concurrent answer or expiry won, and the resume reports it.
    const latest = await findRequest(pauses, request.id);
    if (latest && canAnswer(pauses, latest, approved)) throw error;
  }
}

function canAnswer({ store }: PauseStore, request: ApprovalRequest, isApproval: boolean): boolean {
  // The page shows the model's arguments, and not an approver's edit.
  const isEdited = request.originalToolArgs !== undefined;
  const hasApproved = request.answers.some(({ approverId }) => approverId === request.userId);
  return (
    getRequestStatus(request, store.now()) === 'pending' &&
    canRequesterAnswer(request) &&
    !(isApproval && (hasApproved || isEdited))
  );
}

async function findRequest(pauses: PauseStore, id?: string): Promise<ApprovalRequest | undefined> {
  if (id === undefined) return undefined;
  return (await pauses.store.findRequests({ tenantId: pauses.owner.tenantId, id }))[0];
}
