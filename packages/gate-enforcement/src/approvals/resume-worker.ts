import { addAbortListener } from 'node:events';
import { AdapterError, ToolExecutionBlocked } from '@guarded-agents/gate-core';
import { RESUMED_ELSEWHERE } from '../engine/engine-results.ts';
import { assertFields, type FieldRule } from '../field-rules.ts';
import type { ToolEnforcement } from '../tool-enforcement.ts';
import { emitWarning } from '../warning.ts';
import { RunClaimError } from './paused-run.ts';

const DEFAULT_CONCURRENCY = 32;
const DEFAULT_POLL_SECONDS = 5;
const MAX_POLL_SECONDS = 86_400;
const INITIAL_BACKOFF_MS = 1000;
const MAX_BACKOFF_MS = 300_000;

export interface ResumeWorkerOptions<Result> {
  /** Receives each result. A run that paused again is resumed after its next answer. */
  readonly onResult?: (result: Result, runId: string) => unknown;
  /** Receives each failure, with no `runId` if the store failed to list runs. The default emits a `GateWarning`. */
  readonly onError?: (error: unknown, runId: string | undefined) => unknown;
  /** Replaces `secure.resume(runId)`, to pass the framework's options. */
  readonly resume?: (runId: string) => Promise<Result>;
  /** The most runs that this worker resumes at once. The default is 32. */
  readonly concurrency?: number;
  /** The interval at which expired requests and claims are found. The default is 5. */
  readonly pollSeconds?: number;
}

const CALLBACK: FieldRule = {
  isValid: (value) => typeof value === 'function',
  expected: 'a function',
};
const OPTION_RULES: Record<keyof ResumeWorkerOptions<unknown>, FieldRule> = {
  onResult: CALLBACK,
  onError: CALLBACK,
  resume: CALLBACK,
  concurrency: {
    isValid: (value) => Number.isInteger(value) && (value as number) > 0,
    expected: 'a positive integer',
  },
  pollSeconds: {
    isValid: (value) => typeof value === 'number' && value > 0 && value <= MAX_POLL_SECONDS,
    expected: `a number above 0 and at most ${MAX_POLL_SECONDS}`,
  },
};

/** Resumes an agent's paused runs as their requests are resolved, until it is stopped. */
export class ResumeWorker<Result = unknown> implements AsyncDisposable {
  readonly #enforcement: ToolEnforcement;
  readonly #options: ResumeWorkerOptions<Result>;
  readonly #resume: (runId: string) => Promise<Result>;
  readonly #activeRuns = new Map<string, Promise<void>>();
  readonly #backoffs = new Map<string, { delayMs: number; retryAt: number }>();
  readonly #polling: Promise<void>;
  #wakeUp = Promise.withResolvers<void>();
  #isStopped = false;

  /** @internal */
  constructor(
    enforcement: ToolEnforcement,
    resume: (runId: string) => Promise<Result>,
    options: ResumeWorkerOptions<Result>,
  ) {
    assertFields(options, OPTION_RULES, 'options');
    if (enforcement.closeSignal.aborted) throw new AdapterError('This agent was terminated.');
    this.#enforcement = enforcement;
    this.#options = options;
    this.#resume = options.resume ?? resume;
    this.#polling = this.#pollUntilStopped();
  }

  /** Starts no further run, and resolves when the runs in progress have ended. It never rejects. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    this.#wakeUp.resolve();
    await this.#polling;
    await Promise.all(this.#activeRuns.values());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }

  async #pollUntilStopped(): Promise<void> {
    const { store, policy, closeSignal } = this.#enforcement;
    const { pollSeconds = DEFAULT_POLL_SECONDS } = this.#options;
    const unsubscribe = store.watchRequests(({ agentId, status }) => {
      if (agentId === policy.agentProfile.agentId && status !== 'pending') this.#wakeUp.resolve();
    });
    using _closeListener = addAbortListener(closeSignal, () => void this.stop());
    while (!this.#isStopped) {
      // Replaced before the query, so that an answer during the query causes another.
      this.#wakeUp = Promise.withResolvers();
      await this.#startResumableRuns().catch((error: unknown) => this.#reportError(error));
      const timer = setTimeout(this.#wakeUp.resolve, pollSeconds * 1000);
      await this.#wakeUp.promise;
      clearTimeout(timer);
    }
    unsubscribe();
  }

  async #startResumableRuns(): Promise<void> {
    const { concurrency = DEFAULT_CONCURRENCY } = this.#options;
    const runIds = new Set(await this.#enforcement.resumable());
    for (const runId of this.#backoffs.keys())
      if (!runIds.has(runId) && !this.#activeRuns.has(runId)) this.#backoffs.delete(runId);
    // Runs that have failed come last, so that they cannot occupy every slot.
    const getRetryTime = (runId: string): number => this.#backoffs.get(runId)?.retryAt ?? 0;
    for (const runId of [...runIds].sort((a, b) => getRetryTime(a) - getRetryTime(b))) {
      if (this.#isStopped || this.#activeRuns.size >= concurrency) return;
      if (this.#activeRuns.has(runId) || getRetryTime(runId) > Date.now()) continue;
      const resuming = this.#resumeRun(runId).finally(() => {
        this.#activeRuns.delete(runId);
        this.#wakeUp.resolve();
      });
      this.#activeRuns.set(runId, resuming);
    }
  }

  async #resumeRun(runId: string): Promise<void> {
    try {
      const result = await this.#resume(runId);
      await this.#options.onResult?.(result, runId);
    } catch (error) {
      if (!isLostClaim(error)) await this.#reportError(error, runId);
    }
    // Only a run that is still listed keeps this entry, such as one that failed before its first call.
    const previousMs = this.#backoffs.get(runId)?.delayMs;
    const delayMs = previousMs ? Math.min(previousMs * 2, MAX_BACKOFF_MS) : INITIAL_BACKOFF_MS;
    this.#backoffs.set(runId, { delayMs, retryAt: Date.now() + delayMs });
  }

  async #reportError(error: unknown, runId?: string): Promise<void> {
    const { onError } = this.#options;
    const operation = runId === undefined ? 'list the resumable runs' : `resume run ${runId}`;
    if (!onError) return emitWarning(`The resume worker failed to ${operation}.`, error);
    try {
      await onError(error, runId);
    } catch (cause) {
      emitWarning("The resume worker's onError threw.", cause);
    }
  }
}

/** Another worker or a chat page has resumed or withdrawn the run, which is no failure. */
function isLostClaim(error: unknown): boolean {
  return (
    error instanceof RunClaimError ||
    (error instanceof ToolExecutionBlocked && error.result === RESUMED_ELSEWHERE)
  );
}
