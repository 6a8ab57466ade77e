import assert from 'node:assert/strict';
import type {
  ApprovalRequest,
  ApprovalService,
  ApproveOptions,
  Changes,
  CommitResult,
  MaybePromise,
  RequestDraft,
  RequestStatus,
  Store,
  TenantApprovals,
} from '@guarded-agents/gate-core';
import { createCancelledRevision, mapMaybeAsync } from '@guarded-agents/gate-core/internal';

const EXPIRY_MS = 3_600_000;

/** The least that an enforcement needs of a queue, so that the kit needs no other package. */
export class FakeApprovalService implements ApprovalService {
  store: Store;
  /** Each request, as it was created. */
  readonly createdRequests: ApprovalRequest[] = [];

  constructor(store: Store) {
    this.store = store;
  }

  useStore(store: Store): void {
    this.store = store;
  }

  createRequests(
    drafts: readonly RequestDraft[],
    changes: Changes,
  ): MaybePromise<ApprovalRequest[] | 'full' | 'conflict'> {
    const createdAt = this.store.now();
    const requests = drafts.map((draft): ApprovalRequest => ({
      ...draft,
      revision: 1,
      status: 'pending',
      answers: [],
      createdAt,
      expiresAt: createdAt + EXPIRY_MS,
    }));
    return mapMaybeAsync(this.store.commit({ ...changes, requests }), (outcome) => {
      if (outcome !== 'committed') return outcome;
      this.createdRequests.push(...requests);
      return requests;
    });
  }

  cancelRequests(
    requests: readonly ApprovalRequest[],
    changes: Changes,
  ): MaybePromise<CommitResult> {
    if (requests.some(({ status }) => status === 'used')) return 'conflict';
    const cancelled = requests
      .filter(({ status }) => status === 'pending' || status === 'approved')
      .map((request) => createCancelledRevision(request, this.store.now()));
    return this.store.commit({ ...changes, requests: [...(changes.requests ?? []), ...cancelled] });
  }

  isFull(): boolean {
    return false;
  }

  wait(request: ApprovalRequest, signal: AbortSignal): Promise<ApprovalRequest> {
    return new Promise((resolve) => {
      const stop = this.store.watchRequests((written) => {
        if (written.id !== request.id || written.status === 'pending') return;
        stop();
        resolve(written);
      });
      const cancel = (): void => void this.#close(request, 'cancelled');
      if (signal.aborted) cancel();
      else signal.addEventListener('abort', cancel);
    });
  }

  forTenant(tenantId: string): TenantApprovals {
    const answer =
      (approved: boolean) =>
      async (id: string, approverId: string, note?: string, { toolArgs }: ApproveOptions = {}) => {
        const [request] = await this.store.findRequests({ tenantId, id, status: 'pending' });
        assert.ok(request, `Request ${id} is not pending.`);
        const answers = [{ approverId, approved, note, at: this.store.now() }];
        // Unlike `ApprovalQueue`, this accepts an edit of any request, so that the adapter is tested.
        const edit = toolArgs && { toolArgs, originalToolArgs: request.toolArgs, editCount: 1 };
        return this.#close({ ...request, ...edit, answers }, approved ? 'approved' : 'rejected');
      };
    return {
      pending: async () => this.store.findRequests({ tenantId, status: 'pending' }),
      approve: answer(true),
      reject: answer(false),
    };
  }

  async #close(request: ApprovalRequest, status: RequestStatus): Promise<ApprovalRequest> {
    const closed = {
      ...request,
      status,
      revision: request.revision + 1,
      resolvedAt: this.store.now(),
    };
    await this.store.commit({ requests: [closed] });
    return closed;
  }
}
