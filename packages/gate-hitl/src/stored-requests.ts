import {
  redact,
  type Answer,
  type ApprovalRequest,
  type Changes,
  type CommitResult,
  type Grant,
  type JsonObject,
  type MaybePromise,
  type Store,
  type StoredDocument,
} from '@guarded-agents/gate-core';
import {
  createCancelledRevision,
  mapMaybeAsync,
  redactText,
  getRequestStatus,
  toJson,
} from '@guarded-agents/gate-core/internal';
import type { AnswerInput } from './answer-input.ts';
import { quorumProgress, withAnswer } from './approver-rules.ts';
import {
  createGrantDocument,
  createGrantRecord,
  createGrants,
  isCoveredByGrants,
} from './grants.ts';
import { applyEdit } from './request-edits.ts';

/** The timeout for one store operation. */
export const STORE_TIMEOUT_MS = 10_000;

export type RequestRef = Pick<ApprovalRequest, 'tenantId' | 'id'>;

/** Updates stored requests. Each update is a compare-and-set, so processes need no lock. */
export class StoredRequests {
  readonly store: Store;
  readonly #onWrite: (request: ApprovalRequest) => void;

  constructor(store: Store, onWrite: (request: ApprovalRequest) => void) {
    this.store = store;
    this.#onWrite = onWrite;
  }

  /** Reads the request. If it is past `expiresAt`, stores the status `expired` first. */
  async readCurrent({ tenantId, id }: RequestRef): Promise<ApprovalRequest | undefined> {
    for (;;) {
      const [request] = await this.store.findRequests({ tenantId, id });
      if (!request || getRequestStatus(request, this.store.now()) === request.status)
        return request;
      const expired = await this.#writeRevision(
        { ...request, status: 'expired' },
        request.expiresAt,
      );
      if (expired) return expired;
    }
  }

  /** Lists the tenant's pending requests, oldest first, and stores any overdue expiry. */
  async pending(tenantId: string): Promise<ApprovalRequest[]> {
    const stored = await this.store.findRequests({ tenantId, status: 'pending' });
    const now = this.store.now();
    const overdue = stored.filter((request) => getRequestStatus(request, now) === 'expired');
    await Promise.all(overdue.map((request) => this.readCurrent(request)));
    return stored.filter((request) => getRequestStatus(request, now) === 'pending');
  }

  /** Stores an answer in one transaction with its grants, which last for `grantLifetimeMs`. */
  async answer(
    ref: RequestRef,
    input: AnswerInput,
    grantLifetimeMs: number,
  ): Promise<ApprovalRequest | undefined> {
    const { approverId, approved, note, remember } = input;
    for (;;) {
      const stored = await this.readCurrent(ref);
      if (!stored) return undefined;
      const request = applyEdit(stored, input);
      const answer: Answer = {
        approverId,
        approved,
        at: this.store.now(),
        ...(note && { note }),
        ...(request !== stored && { edited: true }),
      };
      const answered = withAnswer(request, answer);
      const grants = remember ? createGrants(answered, answer, remember, grantLifetimeMs) : [];
      const final = remember
        ? { ...answer, remember, grantIds: grants.map(({ id }) => id) }
        : answer;
      const changed = { ...answered, answers: answered.answers.with(-1, final) };
      const written = await this.#writeRevision(changed, answer.at, final, grants);
      if (!written) continue;
      if (grants.length > 0)
        await this.#approveCovered(ref.tenantId, approverId, grants).catch(() => {
          // The answer is stored. Requests that could not be updated stay pending.
        });
      return written;
    }
  }

  /** Approves the pending requests that new grants cover, such as those of parallel calls. */
  async #approveCovered(tenantId: string, approverId: string, grants: Grant[]): Promise<void> {
    for (const request of await this.pending(tenantId)) {
      if (!isCoveredByGrants(request, grants)) continue;
      const answer = { approverId, approved: true, at: this.store.now(), fromGrant: true } as const;
      const answered: ApprovalRequest = { ...request, status: 'approved', answers: [answer] };
      if (quorumProgress(answered).every(({ approvedBy }) => approvedBy.length > 0))
        await this.#writeRevision(answered, answer.at, answer);
    }
  }

  /** Cancels a request, unless it is already resolved. */
  async cancel(ref: RequestRef): Promise<ApprovalRequest | undefined> {
    for (;;) {
      const request = await this.readCurrent(ref);
      if (request?.status !== 'pending') return request;
      const written = await this.#writeRevision(
        { ...request, status: 'cancelled' },
        this.store.now(),
      );
      if (written) return written;
    }
  }

  /** Implements `ApprovalService.cancelRequests`. */
  cancelRequests(
    requests: readonly ApprovalRequest[],
    changes: Changes,
  ): MaybePromise<CommitResult> {
    if (requests.some(({ status }) => status === 'used')) return 'conflict';
    const now = this.store.now();
    const cancelled = requests
      .filter(({ status }) => status === 'pending' || status === 'approved')
      .map((request) => createCancelledRevision(request, now));
    const records = cancelled
      .filter(({ audited }) => audited)
      .map((request) => createAnswerRecord(request, now, undefined));
    const commit = this.store.commit({
      ...changes,
      requests: [...(changes.requests ?? []), ...cancelled],
      records: [...(changes.records ?? []), ...records],
    });
    return mapMaybeAsync(commit, (result) => {
      if (result === 'committed') for (const request of cancelled) this.#onWrite(request);
      return result;
    });
  }

  /** Returns `undefined` on a revision conflict. */
  async #writeRevision(
    changed: ApprovalRequest,
    at: number,
    answer?: Answer,
    grants: readonly Grant[] = [],
  ): Promise<ApprovalRequest | undefined> {
    const request = {
      ...changed,
      revision: changed.revision + 1,
      ...(changed.status !== 'pending' && { resolvedAt: at }),
    };
    const documents: StoredDocument[] = [];
    const records = [createAnswerRecord(request, at, answer)];
    for (const grant of grants) {
      documents.push(await createGrantDocument(this.store, grant));
      records.push(createGrantRecord(grant, 'granted', grant.approverId, at));
    }
    const result = await this.store.commit({
      requests: [request],
      documents,
      records: request.audited ? records : [],
      deadline: Date.now() + STORE_TIMEOUT_MS,
    });
    if (result !== 'committed') return undefined;
    this.#onWrite(request);
    return request;
  }
}

function createAnswerRecord(
  request: ApprovalRequest,
  at: number,
  answer: Answer | undefined,
): JsonObject {
  const { tenantId, agentId, userId, runId, toolName, id, status } = request;
  return toJson({
    type: 'answer',
    at,
    tenantId,
    agentId,
    userId,
    runId,
    toolName,
    requestId: id,
    approverId: answer?.approverId,
    approved: answer?.approved ?? false,
    note: answer?.note && redactText(answer.note, request.privateValues),
    toolArgs: answer?.edited && redact(request.toolArgs, request.privateValues),
    fromGrant: answer?.fromGrant,
    status,
  });
}
