import type { JudgeVerdict } from '@guarded-agents/gate-core';
import { withTimeout } from '@guarded-agents/gate-core/internal';
import { LRUCache } from 'lru-cache';
import { requestVerdict, type JudgeLanguageModel, type StoredVerdict } from './model.ts';
import type { JudgeRequest } from './request.ts';
import type { VerdictStore } from './verdict-file.ts';

const MAX_CACHED_VERDICTS = 10_000;
const VERDICT_TTL_MS = 3_600_000;
// The engine evaluates a call again after a conflict, which must not repeat a failed request.
const FAILURE_TTL_MS = 5000;

/** A verdict that leaves the escalation standing, where no model has answered. */
export const createFailureVerdict = (reason: string): JudgeVerdict => ({
  decision: 'escalate',
  reason,
});

/** Obtains verdicts from the cache, the verdict store or the model, in that order. */
export class VerdictSource {
  readonly #model: JudgeLanguageModel | undefined;
  readonly #store: VerdictStore | undefined;
  readonly #cache = new LRUCache<string, Promise<JudgeVerdict>>({
    max: MAX_CACHED_VERDICTS,
    ttl: VERDICT_TTL_MS,
  });

  constructor(model: JudgeLanguageModel | undefined, store: VerdictStore | undefined) {
    this.#model = model;
    this.#store = store;
  }

  /** It never rejects. Equal requests of one tenant share a verdict, even while it is pending. */
  getVerdict(
    request: JudgeRequest,
    tenantId: string,
    timeoutSeconds: number,
  ): Promise<JudgeVerdict> {
    const key = JSON.stringify([tenantId, request.digest]);
    const cached = this.#cache.get(key);
    if (cached) return cached;
    const pending = this.#loadVerdict(request, timeoutSeconds)
      .catch((error: unknown) => createFailureVerdict(describeError(error)))
      .then((verdict) => {
        if (verdict.model === undefined) this.#cache.set(key, pending, { ttl: FAILURE_TTL_MS });
        return verdict;
      });
    this.#cache.set(key, pending);
    return pending;
  }

  async #loadVerdict(request: JudgeRequest, timeoutSeconds: number): Promise<JudgeVerdict> {
    const stored = this.#store?.getVerdict(request);
    if (stored) return stored;
    if (!this.#model) return createFailureVerdict('No verdict is stored, and there is no model.');
    const controller = new AbortController();
    const verdict = await withTimeout<StoredVerdict | 'timeout' | undefined>(
      requestVerdict(this.#model, request, controller.signal),
      timeoutSeconds * 1000,
      () => 'timeout',
    );
    if (verdict === 'timeout') {
      controller.abort();
      return createFailureVerdict(
        `The model did not answer within judge.timeoutSeconds (${timeoutSeconds}).`,
      );
    }
    if (!verdict)
      return createFailureVerdict('The answer was not a verdict; expected { decision, reason }.');
    await this.#store?.saveVerdict(request, verdict);
    return verdict;
  }
}

/** An endpoint's error message may quote the API key, so only the status or code is recorded. */
function describeError(error: unknown): string {
  const { statusCode, code, cause } = (error ?? {}) as Record<string, unknown>;
  const detail = [statusCode, code, (cause as { code?: unknown } | undefined)?.code].find(
    (value) => typeof value === 'number' || typeof value === 'string',
  );
  return `The request for a verdict failed${detail === undefined ? '' : ` (${detail})`}.`;
}
