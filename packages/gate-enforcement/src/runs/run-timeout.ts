import { GateTimeoutError } from '@guarded-agents/gate-core';

/** Counts down a run's time. It is paused while any call of the run awaits approval. */
export class RunTimeout {
  /** Rejects when the time is up. */
  readonly expiry: Promise<never>;
  /** Present once the time is up. */
  error: GateTimeoutError | undefined;
  readonly #limitMs: number;
  readonly #expire: () => void;
  #elapsedMs: number;
  #startedAt = 0;
  #pauseCount = 1;
  #timer: NodeJS.Timeout | undefined;

  constructor(seconds: number, elapsedMs: number, onTimeout: (error: GateTimeoutError) => void) {
    // Created now, so that its stack shows who started the run.
    const error = new GateTimeoutError(seconds);
    const { promise, reject } = Promise.withResolvers<never>();
    this.expiry = promise;
    this.expiry.catch(() => undefined);
    this.#limitMs = seconds * 1000;
    this.#elapsedMs = elapsedMs;
    this.#expire = () => {
      reject((this.error = error));
      onTimeout(error);
    };
    this.resume();
  }

  get elapsedMs(): number {
    return this.#elapsedMs + (this.#pauseCount > 0 ? 0 : performance.now() - this.#startedAt);
  }

  pause(): void {
    this.#elapsedMs = this.elapsedMs;
    this.#pauseCount++;
    clearTimeout(this.#timer);
  }

  resume(): void {
    if (--this.#pauseCount > 0) return;
    this.#startedAt = performance.now();
    this.#timer = setTimeout(this.#expire, Math.max(0, this.#limitMs - this.#elapsedMs));
  }
}
