import type {
  ApprovalRequest,
  ApprovalService,
  Json,
  PausedRun,
  Store,
} from '@guarded-agents/gate-core';
import {
  computeFingerprint,
  readDocument,
  updateDocument,
  type DocumentRef,
} from '@guarded-agents/gate-core/internal';
import { reviseRun } from '../state/saved-run.ts';

const NAMESPACE = 'paused-runs/index';
const INDEX_TTL_MS = 90 * 86_400_000;
/** Replaces the saved state of a withdrawn run. A run that was resumed has `null` there. */
const WITHDRAWN = 'withdrawn';

/** The identity that scopes every key. A run's `state` has this shape. */
export interface RunOwner {
  readonly tenantId: string;
  readonly agentId: string;
  readonly userId?: string;
}

/** `resumed` means that a resume won, so a paused call may have executed. */
export type PausedRunStatus = 'paused' | 'resumed' | 'withdrawn' | 'not-found';

/**
 * Finds and withdraws one owner's paused runs, by keys that an adapter derives from a later input.
 * Every write is a compare-and-set, and every method rejects if the store fails.
 */
export class PausedRunIndex {
  readonly #store: Store;
  readonly #queue: ApprovalService;
  readonly #owner: RunOwner;

  /**
   * @param store - Holds the runs and the index.
   * @param queue - Cancels requests and notifies its channels.
   * @param owner - Runs of any other tenant, agent or user are neither found nor withdrawn.
   */
  constructor(store: Store, queue: ApprovalService, { tenantId, agentId, userId }: RunOwner) {
    this.#store = store;
    this.#queue = queue;
    this.#owner = { tenantId, agentId, userId };
  }

  /**
   * Indexes a run. Call it before `run.save`, so that no request exists without its index entry.
   * @param keys - Such as `['conversation', id]`. Only their digests are stored.
   */
  async addRun(runId: string, keys: readonly Json[]): Promise<void> {
    for (const key of keys)
      await this.#updateRunIds(key, (runIds) => [...new Set(runIds).add(runId)]);
  }

  /** Returns the ids of the runs indexed under `key`, oldest first, whatever their status. */
  async findRunIds(key: Json): Promise<string[]> {
    return (await readDocument<string[]>(this.#store, this.#createRef(key))) ?? [];
  }

  /** Returns the stored status of the run `runId`. A claimed run is still `paused`. */
  async getRunStatus(runId: string): Promise<PausedRunStatus> {
    return getStatus(await this.#findRun(runId));
  }

  /** Withdraws every run indexed under `key`, and removes those index entries. */
  async withdrawRuns(key: Json): Promise<void> {
    const withdrawnIds = await this.findRunIds(key);
    for (const runId of withdrawnIds) await this.withdrawRun(runId);
    if (withdrawnIds.length > 0)
      await this.#updateRunIds(key, (runIds) => runIds.filter((id) => !withdrawnIds.includes(id)));
  }

  /**
   * Cancels the pending and approved requests of the run `runId` and ends the run, in one
   * transaction. A resume that has admitted no call loses. One that has admitted a call continues,
   * but can neither use another of these approvals nor pause again.
   * @returns The resulting status, which is never `paused`.
   */
  async withdrawRun(runId: string): Promise<PausedRunStatus> {
    for (;;) {
      const run = await this.#findRun(runId);
      if (!run || run.saved === WITHDRAWN) return getStatus(run);
      const saved = run.status === 'paused' ? WITHDRAWN : null;
      const ended = reviseRun(run, { status: 'resumed', saved });
      const requests = await this.#findOpenRequests(run);
      if ((await this.#queue.cancelRequests(requests, { runs: [ended] })) === 'committed')
        return getStatus(ended);
    }
  }

  /** Cancels the open requests of the calls `callIds`. The run stays resumable for its other calls. */
  async withdrawCalls(runId: string, callIds: readonly string[]): Promise<void> {
    for (;;) {
      const run = await this.#findRun(runId);
      const requests = (run ? await this.#findOpenRequests(run) : []).filter(
        ({ callId }) => callId !== undefined && callIds.includes(callId),
      );
      if (requests.length === 0) return;
      if ((await this.#queue.cancelRequests(requests, {})) === 'committed') return;
    }
  }

  async #findRun(runId: string): Promise<PausedRun | undefined> {
    const { tenantId, agentId, userId } = this.#owner;
    const run = await this.#store.findRun(agentId, runId);
    return run?.tenantId === tenantId && run.userId === userId ? run : undefined;
  }

  async #findOpenRequests({ tenantId, requestIds }: PausedRun): Promise<ApprovalRequest[]> {
    const found = await Promise.all(
      requestIds.map(async (id) => this.#store.findRequests({ tenantId, id })),
    );
    return found.flat().filter(({ status }) => status === 'pending' || status === 'approved');
  }

  #createRef(key: Json): DocumentRef {
    const { tenantId, userId } = this.#owner;
    const digest = computeFingerprint([this.#owner, key]);
    return { tenantId, userId, namespace: NAMESPACE, key: digest, ttlMs: INDEX_TTL_MS };
  }

  /** An empty list is kept: a deletion would reset the revision that a concurrent writer compares. */
  async #updateRunIds(key: Json, update: (runIds: string[]) => string[]): Promise<void> {
    await updateDocument<string[]>(this.#store, this.#createRef(key), (ids = []) => update(ids));
  }
}

function getStatus(run: PausedRun | undefined): PausedRunStatus {
  if (!run) return 'not-found';
  return run.saved === WITHDRAWN ? 'withdrawn' : run.status;
}
