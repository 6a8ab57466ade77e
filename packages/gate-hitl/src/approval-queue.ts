import { AsyncLocalStorage } from 'node:async_hooks';
import { inspect } from 'node:util';
import {
  ConfigError,
  type ApprovalRequest,
  type ApprovalService,
  type ApproveOptions,
  type Changes,
  type CommitResult,
  type Grant,
  type MaybePromise,
  type RequestDraft,
  type Store,
} from '@guarded-agents/gate-core';
import { mapMaybeAsync } from '@guarded-agents/gate-core/internal';
import { assertNonBlank, isNonBlankString, parseAnswer, type AnswerInput } from './answer-input.ts';
import { ApprovalError } from './approval-error.ts';
import type { Channel } from './channels/channel.ts';
import { listGrants, revokeGrant } from './grants.ts';
import { invokeListener } from './notify.ts';
import {
  validateOptions,
  DEFAULT_EXPIRY_SECONDS,
  DEFAULT_GRANT_EXPIRY_SECONDS,
  DEFAULT_MAX_PENDING,
  type ApprovalQueueOptions,
} from './queue-options.ts';
import { RequestWatcher } from './request-watcher.ts';
import type { RequestRef } from './stored-requests.ts';
import type { ResolvedListener, TenantQueue } from './tenant-queue.ts';

/**
 * The queue of escalated calls. Its own `pending`, `approve` and other methods use the tenant
 * `default`.
 */
export class ApprovalQueue implements ApprovalService, TenantQueue {
  readonly #channels: readonly Channel[];
  readonly #expiryMs: number;
  readonly #grantExpiryMs: number;
  readonly #maxPending: number;
  readonly #listeners = new Map<string, Set<ResolvedListener>>();
  /** The ids of the pending requests that the channels were notified of. */
  readonly #notifiedIds = new Set<string>();
  /**
   * Timers, channels and listeners outlive the run that triggers them, so they must not inherit its
   * context.
   */
  readonly #runOutsideRuns = AsyncLocalStorage.snapshot();
  readonly #default = this.forTenant('default');
  #watcher: RequestWatcher | undefined;

  /**
   * Creates a queue.
   *
   * @param options The store, channels, expiry and limit.
   * @throws {ConfigError} If an option is unknown or invalid.
   */
  constructor(options: ApprovalQueueOptions = {}) {
    validateOptions(options);
    this.#channels = [...(options.channels ?? [])];
    this.#expiryMs = Math.ceil((options.expirySeconds ?? DEFAULT_EXPIRY_SECONDS) * 1000);
    this.#grantExpiryMs = Math.ceil(
      (options.grantExpirySeconds ?? DEFAULT_GRANT_EXPIRY_SECONDS) * 1000,
    );
    this.#maxPending = options.maxPending ?? DEFAULT_MAX_PENDING;
    if (options.store) this.useStore(options.store);
  }

  /** Lists the pending requests, oldest first. */
  pending(): Promise<ApprovalRequest[]> {
    return this.#default.pending();
  }

  get(id: string): Promise<ApprovalRequest | undefined> {
    return this.#default.get(id);
  }

  /**
   * Approves a request. It stays `pending` until its quorum is met.
   *
   * @param id The request id.
   * @param approverId The authenticated approver.
   * @param note An optional note for the audit log.
   * @param options A scope to remember the approval in, or other arguments to approve.
   * @throws {ApprovalError} If the answer is not accepted.
   */
  approve(
    id: string,
    approverId: string,
    note?: string,
    options?: ApproveOptions,
  ): Promise<ApprovalRequest> {
    return this.#default.approve(id, approverId, note, options);
  }

  /**
   * Rejects a request. One rejection is final.
   *
   * @param id The request id.
   * @param approverId The authenticated approver.
   * @param reason An optional reason, which the model may be shown.
   * @throws {ApprovalError} If the answer is not accepted.
   */
  reject(id: string, approverId: string, reason?: string): Promise<ApprovalRequest> {
    return this.#default.reject(id, approverId, reason);
  }

  /** Lists the unexpired grants, oldest first. */
  listGrants(): Promise<Grant[]> {
    return this.#default.listGrants();
  }

  /**
   * Deletes a grant, and returns it.
   *
   * @param id The grant id.
   * @param approverId Who revokes it, for the audit log.
   * @throws {ApprovalError} If there is no such grant.
   */
  revokeGrant(id: string, approverId: string): Promise<Grant> {
    return this.#default.revokeGrant(id, approverId);
  }

  onResolved(listener: ResolvedListener): () => void {
    return this.#default.onResolved(listener);
  }

  /**
   * Returns a view of the queue that is restricted to one tenant.
   *
   * @param tenantId The tenant.
   * @throws {TypeError} If `tenantId` is not a non-blank string.
   */
  forTenant(tenantId: string): TenantQueue {
    if (!isNonBlankString(tenantId))
      throw new TypeError(`tenantId must be a non-blank string; received ${inspect(tenantId)}.`);
    return {
      pending: async () => (await this.#watcher?.requests.pending(tenantId)) ?? [],
      // A query without an id would match any request.
      get: async (id) =>
        isNonBlankString(id) ? this.#watcher?.requests.readCurrent({ tenantId, id }) : undefined,
      approve: async (id, approverId, note, options) =>
        this.#submitAnswer({ tenantId, id }, parseAnswer(approverId, true, note, options)),
      reject: async (id, approverId, note) =>
        this.#submitAnswer({ tenantId, id }, parseAnswer(approverId, false, note)),
      listGrants: async () => (this.store ? listGrants(this.store, tenantId) : []),
      revokeGrant: (id, approverId) => this.#revokeGrant(tenantId, id, approverId),
      onResolved: (listener) => this.#addListener(tenantId, listener),
    };
  }

  get store(): Store | undefined {
    return this.#watcher?.requests.store;
  }

  useStore(store: Store): void {
    if (this.store === store) return;
    if (this.store) throw createStoreConfigError('The queue already has another store.');
    this.#watcher = new RequestWatcher(store, (request) => this.#notifyResolved(request));
    for (const tenantId of this.#listeners.keys()) this.#watcher.watchTenant(tenantId);
    for (const channel of this.#channels)
      this.#runOutsideRuns(() =>
        channel.start?.(store, this.forTenant(channel.tenantId ?? 'default')),
      );
  }

  createRequests(
    drafts: readonly RequestDraft[],
    changes: Changes,
  ): MaybePromise<ApprovalRequest[] | 'full' | 'conflict'> {
    const watcher = this.#requireWatcher();
    const createdAt = watcher.requests.store.now();
    const expiresAt = createdAt + this.#expiryMs;
    const requests = drafts.map((draft): ApprovalRequest => ({
      ...draft,
      revision: 1,
      status: 'pending',
      answers: [],
      createdAt,
      expiresAt,
    }));
    const committing = watcher.requests.store.commit({
      ...changes,
      requests: [...(changes.requests ?? []), ...requests],
      documents: [
        ...(changes.documents ?? []),
        ...requests.flatMap((request) =>
          this.#getChannels(request).flatMap((channel) => channel.createDocument?.(request) ?? []),
        ),
      ],
      maxPending: changes.maxPending ?? this.#maxPending,
    });
    return mapMaybeAsync(committing, (result) => {
      if (result !== 'committed') return result;
      for (const request of requests) {
        this.#notifyCreated(request);
        // Another process may have answered before the commit returned.
        this.#runOutsideRuns(() => void watcher.watchRequest(request).refreshRequest());
      }
      return requests;
    });
  }

  cancelRequests(
    requests: readonly ApprovalRequest[],
    changes: Changes,
  ): MaybePromise<CommitResult> {
    return this.#requireWatcher().requests.cancelRequests(requests, changes);
  }

  isFull(tenantId: string): MaybePromise<boolean> {
    const { store } = this.#requireWatcher().requests;
    return mapMaybeAsync(store.countPending(tenantId), (count) => count >= this.#maxPending);
  }

  wait(request: ApprovalRequest, signal: AbortSignal): Promise<ApprovalRequest> {
    return new Promise((resolve) => {
      const watched = this.#runOutsideRuns(() => this.#requireWatcher().watchRequest(request));
      const resolveWait = (resolved: ApprovalRequest): void => {
        signal.removeEventListener('abort', abortWait);
        resolve(resolved);
      };
      const abortWait = (): void => {
        watched.removeWaiter(resolveWait);
        resolveWait({ ...request, status: 'cancelled' });
      };
      watched.addWaiter(resolveWait);
      if (signal.aborted) abortWait();
      else signal.addEventListener('abort', abortWait);
    });
  }

  async #revokeGrant(tenantId: string, id: string, approverId: string): Promise<Grant> {
    assertNonBlank('id', id);
    assertNonBlank('approverId', approverId);
    const grant = this.store && (await revokeGrant(this.store, tenantId, id, approverId));
    if (!grant)
      throw new ApprovalError('not-found', `The tenant "${tenantId}" has no grant ${id}.`);
    return grant;
  }

  async #submitAnswer(ref: RequestRef, input: AnswerInput): Promise<ApprovalRequest> {
    assertNonBlank('id', ref.id);
    const request = await this.#watcher?.requests.answer(ref, input, this.#grantExpiryMs);
    if (!request)
      throw new ApprovalError(
        'not-found',
        `The tenant "${ref.tenantId}" has no request ${ref.id}.`,
      );
    return request;
  }

  #addListener(tenantId: string, listener: ResolvedListener): () => void {
    if (typeof listener !== 'function')
      throw new TypeError(`listener must be a function; received ${typeof listener}.`);
    const listeners = this.#listeners.getOrInsert(tenantId, new Set()).add(listener);
    this.#watcher?.watchTenant(tenantId);
    return () => {
      if (!listeners.delete(listener) || listeners.size > 0) return;
      this.#listeners.delete(tenantId);
      this.#watcher?.unwatchTenant(tenantId);
    };
  }

  #getChannels({ tenantId }: ApprovalRequest): Channel[] {
    return this.#channels.filter((channel) => (channel.tenantId ?? tenantId) === tenantId);
  }

  #notifyCreated(request: ApprovalRequest): void {
    this.#notifiedIds.add(request.id);
    const queue = this.forTenant(request.tenantId);
    for (const channel of this.#getChannels(request))
      this.#notifyListener(`The channel "${channel.name}"`, request, (copy) =>
        channel.onRequest(copy, queue),
      );
  }

  #notifyResolved(request: ApprovalRequest): void {
    for (const channel of this.#notifiedIds.delete(request.id) ? this.#getChannels(request) : [])
      this.#notifyListener(`The channel "${channel.name}"`, request, (copy) =>
        channel.onResolved?.(copy),
      );
    for (const listener of this.#listeners.get(request.tenantId) ?? [])
      this.#notifyListener('An onResolved listener', request, listener);
  }

  #notifyListener(label: string, request: ApprovalRequest, listener: ResolvedListener): void {
    const copy = structuredClone(request);
    this.#runOutsideRuns(() => invokeListener(label, () => listener(copy)));
  }

  #requireWatcher(): RequestWatcher {
    if (!this.#watcher)
      throw createStoreConfigError('The queue has no store. Give it one, or give it to an agent.');
    return this.#watcher;
  }
}

function createStoreConfigError(message: string): ConfigError {
  return new ConfigError([{ path: ['ApprovalQueue', 'store'], message }]);
}
