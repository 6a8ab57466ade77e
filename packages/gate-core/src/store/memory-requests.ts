import { getRequestStatus, type ApprovalRequest } from '../approvals/approval-request.ts';
import { BoundedTable } from './memory-tables.ts';
import type { RequestQuery } from './store.ts';

/** Requests in memory: all that are pending, and the latest answered ones. */
export class MemoryRequests extends BoundedTable<ApprovalRequest> {
  /** Whether the request is pending and has not expired. */
  isPending(id: string): boolean {
    const request = this.get(id);
    return request !== undefined && getRequestStatus(request, Date.now()) === 'pending';
  }

  countPending(tenantId: string, atMost = Infinity): number {
    const now = Date.now();
    let count = 0;
    for (const request of this.values())
      if (request.tenantId === tenantId && getRequestStatus(request, now) === 'pending') count++;
    return Math.min(count, atMost);
  }

  listPendingTenants(): string[] {
    const pending = [...this.values()].filter(({ status }) => status === 'pending');
    return [...new Set(pending.map(({ tenantId }) => tenantId))].sort();
  }

  findRequests({ tenantId, id, callKey, status, after, limit }: RequestQuery): ApprovalRequest[] {
    const candidates = id === undefined ? [...this.values()] : [this.get(id) ?? []].flat();
    // The table's order breaks ties between requests with the same `createdAt`.
    const cursorIndex = after ? candidates.findIndex((request) => request.id === after.id) : -1;
    const isAfterCursor = ({ createdAt }: ApprovalRequest, index: number): boolean =>
      !after || (createdAt - after.createdAt || index - cursorIndex) > 0;
    return candidates
      .filter(
        (request, index) =>
          (status ?? request.status) === request.status &&
          (callKey ?? request.callKey) === request.callKey &&
          request.tenantId === tenantId &&
          isAfterCursor(request, index),
      )
      .sort((first, second) => first.createdAt - second.createdAt)
      .slice(0, limit);
  }
}
