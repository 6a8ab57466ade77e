import type { ApprovalRequest, RequestStatus } from '@guarded-agents/gate-core';
import { getRequestStatus } from '@guarded-agents/gate-core/internal';
import type { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { HttpError } from './http-error.ts';

export interface RequestRef {
  readonly id: string;
  readonly tenantId?: string | undefined;
}

/** The requests of other agents on the store are not this service's to show. */
async function findRequest(
  { store, policy }: ToolEnforcement,
  { id, tenantId = policy.tenantId }: RequestRef,
): Promise<ApprovalRequest> {
  const [request] = await store.findRequests({ tenantId, id });
  if (request?.agentId !== policy.agentProfile.agentId)
    throw new HttpError(404, 'not-found', `Tenant "${tenantId}" has no request "${id}".`);
  return { ...request, status: getRequestStatus(request, store.now()) };
}

/** Resolves once the request is no longer pending, `waitMs` have passed, or a signal has aborted. */
export async function waitForStatus(
  enforcement: ToolEnforcement,
  ref: RequestRef,
  waitMs: number,
  signals: readonly AbortSignal[],
): Promise<RequestStatus> {
  const { store } = enforcement;
  const { promise: waitEnded, resolve } = Promise.withResolvers<void>();
  const endWait = (): void => resolve();
  using resources = new DisposableStack();
  // Subscribing comes before the read, so that no answer falls between them.
  resources.defer(
    store.watchRequests(({ id, status }) => id === ref.id && status !== 'pending' && endWait()),
  );
  const { status, expiresAt } = await findRequest(enforcement, ref);
  if (status !== 'pending' || signals.some(({ aborted }) => aborted)) return status;
  for (const signal of signals) {
    signal.addEventListener('abort', endWait);
    resources.defer(() => signal.removeEventListener('abort', endWait));
  }
  resources.adopt(setTimeout(endWait, Math.min(waitMs, expiresAt - store.now())), clearTimeout);
  await waitEnded;
  return (await findRequest(enforcement, ref)).status;
}

/** Cancels a request that is pending, or approved and not used. */
export async function withdrawRequest(
  enforcement: ToolEnforcement,
  ref: RequestRef,
): Promise<RequestStatus> {
  for (;;) {
    const request = await findRequest(enforcement, ref);
    const isOpen = request.status === 'pending' || request.status === 'approved';
    if (!isOpen || !enforcement.approvalQueue) return request.status;
    await enforcement.approvalQueue.cancelRequests([request], {});
  }
}
