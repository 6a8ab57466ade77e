import { setTimeout as sleep } from 'node:timers/promises';
import type {
  ApprovalRequest,
  CallIdentity,
  DeletionOptions,
  ErasedCounts,
  Owner,
} from '@guarded-agents/gate-core';
import {
  assertErasableOwner,
  createCancelledRevision,
  createErasureRecord,
  eraseCallIdentity,
} from '@guarded-agents/gate-core/internal';
import { sql, type RawBuilder } from 'kysely';
import { appendLinks } from '../chain/append-links.ts';
import type { RecordChainer } from '../chain/record-chainer.ts';
import type { Database } from '../databases/database.ts';
import { defineDelete } from '../databases/operations.ts';
import { encodeKey, encodeOwner } from '../schema/columns.ts';
import { readHead } from '../schema/head.ts';
import type { GroupCommit } from '../writing/group-commit.ts';
import {
  createJournalDeletion,
  createRowDeletion,
  deleteAll,
  ROWS_PER_STEP,
  type Deletion,
} from './deletion.ts';

/** How long cancelled requests stay readable. A process that misses them rechecks every minute. */
const CANCELLATION_DELAY_MS = 500;

const deleteUserKey = defineDelete('gate_user_keys');

interface StoreParts {
  readonly database: Database;
  readonly commits: GroupCommit;
  readonly chainer: RecordChainer;
}

export async function eraseOwner(
  { database, commits, chainer }: StoreParts,
  owner: Owner,
  { signal, onDeleted }: DeletionOptions = {},
): Promise<ErasedCounts> {
  assertErasableOwner(owner);
  const isOwned = buildOwnerCondition(owner);
  const getCondition = () => isOwned;
  let earlier = 0;
  const deleteRows = async (deletion: Deletion): Promise<number> => {
    const count = await deleteAll(database, deletion, {
      signal,
      onDeleted: (rows) => onDeleted?.(earlier + rows),
    });
    signal?.throwIfAborted();
    earlier += count;
    return count;
  };
  // Runs are deleted first, because a run without requests would be listed as resumable.
  const runs = await deleteRows(createRowDeletion('gate_runs', getCondition));
  const pendingCount = await deleteAll(database, createCancellation(commits, isOwned), { signal });
  signal?.throwIfAborted();
  if (pendingCount > 0) await sleep(CANCELLATION_DELAY_MS);
  const erased = {
    runs,
    requests: await deleteRows(createRowDeletion('gate_requests', getCondition)),
    conversations: await deleteRows(createJournalDeletion(getCondition)),
    counters: await deleteRows(createRowDeletion('gate_counters', getCondition)),
    documents: await deleteRows(createRowDeletion('gate_documents', getCondition)),
  };
  await eraseOpenCalls(database, owner);
  // A record is encrypted when it is chained, so none of the owner's may still be pending.
  await chainer.chainRecords();
  await deleteAll(database, () => deleteUserKeys(database, owner), { signal });
  signal?.throwIfAborted();
  await database.reclaimSpace();
  return erased;
}

function buildOwnerCondition(owner: Owner): RawBuilder<boolean> {
  const { tenant_id, user_id } = encodeOwner(owner);
  return user_id === null
    ? sql`tenant_id = ${tenant_id}`
    : sql`tenant_id = ${tenant_id} and user_id = ${user_id}`;
}

/** Cancels pending requests with a normal write, which notifies the processes that wait for them. */
function createCancellation(commits: GroupCommit, isOwned: RawBuilder<boolean>): Deletion {
  return async ({ reader, cipher }, { now }) => {
    const { rows } = await sql<{ body: string }>`
      select body from gate_requests where status = 'pending' and ${isOwned}
      limit ${ROWS_PER_STEP}`.execute(reader);
    const requests = rows.map((row) => cipher.parseBody<ApprovalRequest>(row));
    await Promise.all(
      requests.map((request) =>
        commits.submitChanges({ requests: [createCancelledRevision(request, now)] }),
      ),
    );
    return rows.length;
  };
}

/** Otherwise the outcome `unknown` of an abandoned call would write the user id to the log again. */
async function eraseOpenCalls(database: Database, owner: Owner): Promise<void> {
  const rows = await database.reader.selectFrom('gate_open_calls').select(['id', 'body']).execute();
  const updates = rows.flatMap(({ id, body }) => {
    const erased = JSON.stringify(eraseCallIdentity(JSON.parse(body) as CallIdentity, owner));
    return erased === body ? [] : sql`update gate_open_calls set body = ${erased} where id = ${id}`;
  });
  if (updates.length > 0) await database.executeBatch(updates, { locks: 'all' });
}

/**
 * Deletes one chunk of keys in the transaction that appends their erasure record. That moves the
 * head, so a process that has already read one of the keys cannot chain a record with it.
 */
async function deleteUserKeys(database: Database, owner: Owner): Promise<number> {
  // The key with an empty `user_id` is the tenant's, and encrypts the records that have no user.
  if (owner.userId === '') return 0;
  for (;;) {
    const head = await readHead(database);
    const rows = await database.reader
      .selectFrom('gate_user_keys')
      .select('id')
      .where(buildOwnerCondition(owner))
      .limit(ROWS_PER_STEP)
      .execute();
    if (rows.length === 0) return 0;
    const keyIds = rows.map(({ id }) => id);
    const text = JSON.stringify(createErasureRecord(owner.tenantId, keyIds, head.now));
    const record = { text, tenant_id: encodeKey(owner.tenantId), user_id: '', increments: [] };
    const last = await appendLinks(database, head, [record], rows.map(deleteUserKey));
    if (last) return keyIds.length;
  }
}
