import { setTimeout as sleep } from 'node:timers/promises';
import type { ApprovalRequest, Json, Store, StoredDocument } from '@guarded-agents/gate-core';
import { computeFingerprint } from '@guarded-agents/gate-core/internal';
import { emitWarning } from '../../notify.ts';
import type { TenantQueue } from '../../tenant-queue.ts';
import type { Channel } from '../channel.ts';
import {
  ENDED,
  createDelivery,
  getDeliveryState,
  updateDelivery,
  type Delivery,
} from './delivery.ts';
import { DeliveryFailure, type FailureKind } from './post.ts';

export interface RemoteOptions {
  /** The tenant whose requests the channel carries. The default is `default`. */
  readonly tenantId?: string;
  /** The address of `gate console`, for links to it. */
  readonly consoleUrl?: string;
}

export interface RemoteChannel extends Channel {
  /** Stops sending. What is unsent stays in the store, for the next process with this channel. */
  close(): Promise<void>;
}

/** The service-specific part of a channel. */
export interface Service {
  readonly name: string;
  /** Identifies the destination within the service. Only its hash is stored. */
  readonly destination: string;
  /** The minimum interval between messages. */
  readonly spacingMs?: number;
  readonly firstRetryMs: number;
  /** The status after which the service's rules say not to send the message again. */
  readonly finalStatus?: number;
  /**
   * Sends the request's current state. `receipt` is the result of the previous call for this
   * request.
   */
  send(request: ApprovalRequest, receipt: Json | undefined): Promise<Json>;
}

const SWEEP_MS = 60_000;
// Longer than any one attempt.
const LEASE_MS = 60_000;
const MAX_RETRY_MS = 3600_000;

/**
 * Delivers request updates from an outbox in the store. Any process with the channel may send, so
 * updates survive outages and restarts. A lease prevents concurrent sends.
 */
export class NotificationDispatcher implements RemoteChannel {
  readonly name: string;
  readonly tenantId: string;
  /** Absent until the channel's queue has a store. */
  queue: TenantQueue | undefined;
  readonly #service: Service;
  readonly #namespace: string;
  readonly #queuedIds = new Set<string>();
  readonly #retries = new Map<string, NodeJS.Timeout>();
  readonly #closed = new AbortController();
  #store: Store | undefined;
  #draining: Promise<void> | undefined;
  #throttledUntil = 0;

  constructor(service: Service, tenantId = 'default') {
    this.name = service.name;
    this.tenantId = tenantId;
    this.#service = service;
    this.#namespace = `channel/1/${computeFingerprint([service.name, service.destination, tenantId])}`;
  }

  start(store: Store, queue: TenantQueue): void {
    if (this.#store) throw new TypeError(`The channel "${this.name}" already belongs to a queue.`);
    this.#store = store;
    this.queue = queue;
    void this.#watchStore(store);
  }

  createDocument(request: ApprovalRequest): StoredDocument {
    return createDelivery(this.#namespace, request);
  }

  onRequest({ id }: ApprovalRequest): void {
    this.#enqueueDelivery(id);
  }

  // The store may report this too late for a process that is about to exit.
  onResolved({ id }: ApprovalRequest): void {
    this.#enqueueDelivery(id);
  }

  async close(): Promise<void> {
    this.#closed.abort();
    for (const timer of this.#retries.values()) clearTimeout(timer);
    await this.#draining;
  }

  async #watchStore(store: Store): Promise<void> {
    let unwatch: (() => void) | undefined;
    let isSynchronized = false;
    do {
      try {
        unwatch ??= store.watchRequests(
          ({ id, tenantId }) => tenantId === this.tenantId && this.#enqueueDelivery(id),
        );
        await this.#scanDeliveries(store, !isSynchronized);
        isSynchronized = true;
      } catch {
        isSynchronized = false;
      }
    } while (await this.#sleepUnlessClosed(SWEEP_MS, false));
    unwatch?.();
  }

  /** Finds work that no event reports: deliveries of exited processes, and expired requests. */
  async #scanDeliveries(store: Store, everything: boolean): Promise<void> {
    for (let after: string | undefined; ;) {
      const page = await store.findDocuments({ namespace: this.#namespace, after });
      for (const { key, value } of page) {
        const { told, notBefore, requestExpiresAt } = value as Delivery;
        if (everything || !told || notBefore > 0 || requestExpiresAt <= this.getTime())
          this.#enqueueDelivery(key);
      }
      after = page.at(-1)?.key;
      if (after === undefined) return;
    }
  }

  #enqueueDelivery(id: string): void {
    if (this.#closed.signal.aborted || !this.#store) return;
    this.#queuedIds.add(id);
    this.#draining ??= this.#drainQueue();
  }

  #scheduleDelivery(id: string, time: number): void {
    clearTimeout(this.#retries.get(id));
    const retryDelivery = (): void => {
      this.#retries.delete(id);
      this.#enqueueDelivery(id);
    };
    this.#retries.set(id, setTimeout(retryDelivery, time - this.getTime()).unref());
  }

  async #drainQueue(): Promise<void> {
    for (const id of this.#queuedIds) {
      // The message interval keeps the process alive. Throttling by the service does not.
      const waitMs = this.#throttledUntil - this.getTime();
      if (!(await this.#sleepUnlessClosed(waitMs, waitMs <= (this.#service.spacingMs ?? 0)))) break;
      this.#queuedIds.delete(id);
      await this.#deliverRequest(id).catch(() =>
        this.#scheduleDelivery(id, this.getTime() + SWEEP_MS),
      );
    }
    this.#draining = undefined;
  }

  async #deliverRequest(id: string): Promise<void> {
    const store = this.#store as Store;
    const [document] = await store.findDocuments({ namespace: this.#namespace, key: id });
    if (!document) return;
    const delivery = document.value as Delivery;
    if (delivery.notBefore > this.getTime()) return this.#scheduleDelivery(id, delivery.notBefore);
    const request = await this.queue?.get(id);
    if (!request) {
      await updateDelivery(store, document, undefined);
      return;
    }
    if (getDeliveryState(request) === delivery.told) return;
    const leased = await updateDelivery(store, document, {
      ...delivery,
      notBefore: this.getTime() + LEASE_MS,
    });
    if (!leased) return;

    const next = await this.#attemptDelivery(request, delivery);
    this.#throttledUntil = Math.max(
      this.#throttledUntil,
      this.getTime() + (this.#service.spacingMs ?? 0),
    );
    await updateDelivery(store, leased, next);
    // The request may have changed under the lease.
    if (next) this.#queuedIds.add(id);
  }

  /** Returns the next delivery state, or `undefined` when delivery is complete. */
  async #attemptDelivery(
    request: ApprovalRequest,
    delivery: Delivery,
  ): Promise<Delivery | undefined> {
    const { failures } = delivery;
    let { receipt } = delivery;
    try {
      receipt = await this.#service.send(request, receipt);
    } catch (error) {
      const kind = error instanceof DeliveryFailure ? error.kind : {};
      const failed = `The channel "${this.name}" could not send request ${request.id}`;
      if (kind.status === undefined || kind.status !== this.#service.finalStatus) {
        if (failures === 0) emitWarning(`${failed}, and will try again.`, error);
        return {
          ...delivery,
          failures: failures + 1,
          notBefore: this.#getRetryTime(kind, failures),
        };
      }
      emitWarning(`${failed}, and will not try again.`, error);
    }
    const told = getDeliveryState(request);
    return told === ENDED ? undefined : { ...delivery, told, receipt, failures: 0, notBefore: 0 };
  }

  #getRetryTime({ overloaded, retryAfterMs }: FailureKind, failures: number): number {
    const { firstRetryMs } = this.#service;
    if (overloaded)
      this.#throttledUntil =
        this.getTime() + Math.min(retryAfterMs ?? firstRetryMs, 24 * MAX_RETRY_MS);
    if (retryAfterMs !== undefined) return this.#throttledUntil;
    const backoff = Math.min(firstRetryMs * 2 ** failures, MAX_RETRY_MS);
    return this.getTime() + Math.round(backoff * (1 + Math.random() / 4));
  }

  /** Leases and retry times are shared between processes, so they use the store's clock. */
  getTime(): number {
    return this.#store?.now() ?? Date.now();
  }

  /** False once the channel is closed. */
  async #sleepUnlessClosed(milliseconds: number, keepsAlive: boolean): Promise<boolean> {
    const { signal } = this.#closed;
    if (milliseconds > 0)
      await sleep(milliseconds, undefined, { signal, ref: keepsAlive }).catch(() => undefined);
    return !signal.aborted;
  }
}
