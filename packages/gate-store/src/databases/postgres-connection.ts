import type { CompiledQuery } from 'kysely';
import type pg from 'pg';
import { createClosedError, DEFAULT_TIMEOUT_MS } from './database.ts';

/** The driver has these methods, and its type declarations lack them. */
type Client = pg.Client & { ref(): void; unref(): void };

export type SqlText = Pick<CompiledQuery, 'sql' | 'parameters'>;
export type QueryOutcome = PromiseSettledResult<pg.QueryResult>;

/** Whether the server reported the error and kept the session, so that its effect is known. */
export const isStatementError = (error: unknown): boolean =>
  /^(?!08|57P|25P03)[\dA-Z]{5}$/.test((error as pg.DatabaseError).code ?? '') &&
  'severity' in (error as object);

/**
 * One pipelined connection, which opens on first use and again after a failure. It has no session
 * state, and keeps the process alive only while a query is in flight.
 */
export class PostgresConnection {
  readonly #createClient: () => pg.Client;
  #client: Promise<Client> | undefined;
  #inFlightCount = 0;
  #isClosed = false;

  constructor(createClient: () => pg.Client) {
    this.#createClient = createClient;
  }

  /** Sends the queries together, in one round trip. It rejects only if nothing was sent. */
  async sendQueries(
    queries: readonly SqlText[],
    timeoutMs = DEFAULT_TIMEOUT_MS,
  ): Promise<QueryOutcome[]> {
    if (this.#isClosed) throw createClosedError();
    const connecting = (this.#client ??= this.#connect());
    const client = await connecting;
    this.#inFlightCount++;
    client.ref();
    client.connection.stream.cork();
    const responses = queries.map(async ({ sql: text, parameters }) => {
      const query = { text, values: [...parameters], query_timeout: timeoutMs };
      return client.query(query);
    });
    client.connection.stream.uncork();
    const outcomes = await Promise.allSettled(responses);
    if (--this.#inFlightCount === 0 && !this.#isClosed) client.unref();
    if (outcomes.some((outcome) => 'reason' in outcome && !isStatementError(outcome.reason)))
      this.#discardClient(connecting, client);
    return outcomes;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const client = await this.#client?.catch(() => undefined);
    client?.ref();
    await client?.end();
  }

  #connect(): Promise<Client> {
    const client = this.#createClient() as Client;
    // An unhandled `error` event would crash the process.
    client.on('error', () => this.#discardClient(connecting, client));
    const connecting = client.connect().then(
      () => client,
      (error: unknown) => {
        this.#discardClient(connecting, client);
        throw error;
      },
    );
    return connecting;
  }

  #discardClient(connecting: Promise<Client>, client: Client): void {
    if (this.#client === connecting) this.#client = undefined;
    client.connection.stream.destroy();
  }
}
