import type { CallIdentity } from '@guarded-agents/gate-core';
import { sql } from 'kysely';
import type { Database } from '../databases/database.ts';
import { readHead } from '../schema/head.ts';
import { HOLDER_LEASE_MS } from '../tables/open-calls.ts';
import type { GroupCommit } from '../writing/group-commit.ts';

// Short, so that a locked store opens quickly. The next round retries.
const LOCK_TIMEOUT_MS = 1000;
const RENEW_AFTER_MS = 10_000;

/**
 * Renews the leases of this store's open calls. Records the outcome `unknown` for each other call
 * whose process died, or whose lease ended while its process is not known to be alive.
 */
export async function maintainOpenCalls(database: Database, commits: GroupCommit): Promise<void> {
  const { reader, presence } = database;
  const [{ now }, holders] = await Promise.all([
    // This read also keeps the clock of an idle store synchronized.
    readHead(database),
    reader
      .selectFrom('gate_open_calls')
      .select([
        'holder',
        sql<number>`min(lease_expires_at)`.as('expiresAt'),
        database.startedAt.as('startedAt'),
      ])
      .groupBy('holder')
      .execute(),
  ]);
  for (const { holder, expiresAt, startedAt } of holders) {
    if (holder === presence.holder) {
      if (expiresAt < now + HOLDER_LEASE_MS - RENEW_AFTER_MS) await renewLeases(database);
      continue;
    }
    const state = holder === '' ? 'unknown' : presence.probeHolder(holder);
    // No holder can renew its lease while the server is down.
    const couldRenew = holder === '' || now - startedAt > HOLDER_LEASE_MS;
    if (state === 'alive' || (state === 'unknown' && !(couldRenew && expiresAt <= now))) continue;
    const rows = await reader
      .selectFrom('gate_open_calls')
      .select('body')
      .where('holder', '=', holder)
      .$if(state === 'unknown', (query) => query.where('lease_expires_at', '<=', now))
      .execute();
    await Promise.all(
      rows.map(({ body }) => {
        const call = JSON.parse(body) as CallIdentity;
        return commits.submitChanges({
          records: [{ type: 'outcome', at: now, ...call, outcome: 'unknown' }],
          settles: [call.id],
          requiresOpenCalls: true,
          deadline: Date.now() + LOCK_TIMEOUT_MS,
        });
      }),
    );
  }
}

async function renewLeases(database: Database): Promise<void> {
  await database.executeBatch([
    sql`update gate_open_calls set lease_expires_at = ${database.now()} + ${HOLDER_LEASE_MS}
      where holder = ${database.presence.holder}`,
  ]);
}

/** Ends the leases of the calls that a closing store leaves open, since its process may live on. */
export async function releaseLeases(database: Database): Promise<void> {
  await database.executeBatch(
    [
      sql`update gate_open_calls set holder = '', lease_expires_at = 0
        where holder = ${database.presence.holder}`,
    ],
    { deadline: Date.now() + LOCK_TIMEOUT_MS },
  );
}
