import type { ApprovalRequest } from '@guarded-agents/gate-core';
import { DEFAULT_TIMEOUT_MS, type Database } from './databases/database.ts';
import { readHead } from './schema/head.ts';

const POLL_MS = 50;
const RETRY_MS = 200;
const PAGE_SIZE = 200;

/**
 * Polls the change log of requests, starting from its own creation. Writes of requests are serialized, so
 * positions appear in order and an outage only delays them.
 */
export class RequestFeed {
  /** Settles when the first attempt to find the starting point is over. */
  readonly started: Promise<void>;
  readonly #database: Database;
  readonly #report: (request: ApprovalRequest) => void;
  readonly #createdAt = performance.now();
  readonly #initialPosition: number;
  #position: number | undefined;
  #timer: NodeJS.Timeout | undefined;
  #isPollRequested = false;
  #stopped = false;

  constructor(
    database: Database,
    initialPosition: number,
    report: (request: ApprovalRequest) => void,
  ) {
    this.#database = database;
    this.#initialPosition = initialPosition;
    this.#report = report;
    this.started = this.#findStart(0).then(
      () => this.#schedulePoll(POLL_MS),
      () => this.#schedulePoll(RETRY_MS),
    );
  }

  /** Polls without waiting for the timer, after a write by this process. */
  pollNow(): void {
    this.#isPollRequested = true;
    if (this.#timer) void this.#pollChanges();
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }

  #schedulePoll(delayMs: number): void {
    if (this.#stopped) return;
    if (this.#isPollRequested) void this.#pollChanges();
    else this.#timer = setTimeout(() => void this.#pollChanges(), delayMs).unref();
  }

  async #pollChanges(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#isPollRequested = false;
    try {
      // A write that was in progress at the start can have a timestamp this much earlier.
      const position = this.#position ?? (await this.#findStart(DEFAULT_TIMEOUT_MS));
      const { reader, cipher } = this.#database;
      const rows = await reader
        .selectFrom('gate_request_changes as change')
        .innerJoin('gate_requests as request', 'request.id', 'change.request_id')
        .select(['change.position', 'change.body as change', 'request.body'])
        .where('change.position', '>', position)
        .orderBy('change.position')
        .limit(PAGE_SIZE)
        .execute();
      for (const row of rows) {
        this.#position = row.position;
        const { resolvedAt: _, ...request } = cipher.parseBody<ApprovalRequest>(row);
        const change = cipher.parseBody<Partial<ApprovalRequest>>({ body: row.change });
        if (!this.#stopped) this.#report({ ...request, ...change });
      }
      this.#schedulePoll(rows.length === PAGE_SIZE ? 0 : POLL_MS);
    } catch {
      this.#schedulePoll(RETRY_MS);
    }
  }

  async #findStart(marginMs: number): Promise<number> {
    const { now, request_position } = await readHead(this.#database);
    const start = now - (performance.now() - this.#createdAt) - marginMs - 1;
    const [earlier] = await this.#database.reader
      .selectFrom('gate_request_changes')
      .select('position')
      .where('position', '<=', request_position)
      .where('written_at', '<', start)
      .orderBy('position', 'desc')
      .limit(1)
      .execute();
    return (this.#position = Math.max(earlier?.position ?? 0, this.#initialPosition));
  }
}
