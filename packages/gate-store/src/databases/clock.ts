/** The database's clock, readable without a query. */
export interface Clock {
  /** Milliseconds since the epoch. */
  getTime(): number;
  /** `time` is the result of a query that was sent at `sentAt`, by `performance.now()`. */
  recordSample(time: number, sentAt: number): void;
}

/** For SQLite, whose processes all share one machine's clock. */
export const SYSTEM_CLOCK: Clock = { getTime: () => Date.now(), recordSample() {} };

/** Extrapolates a server's clock with the monotonic timer, so the system clock has no effect. */
export class ServerClock implements Clock {
  #offsetMs = -Infinity;

  getTime(): number {
    return Math.floor(performance.now() + this.#offsetMs);
  }

  recordSample(time: number, sentAt: number): void {
    // The server read its clock between the query and the response, and rounded it down. An offset
    // within those bounds is kept, so that network jitter does not move the time backwards.
    const [minimum, maximum] = [time - performance.now(), time + 1 - sentAt];
    this.#offsetMs = Math.min(Math.max(this.#offsetMs, minimum), maximum);
  }
}
