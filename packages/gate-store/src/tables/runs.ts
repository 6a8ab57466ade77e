import type { Changes, PausedRun } from '@guarded-agents/gate-core';
import { sql } from 'kysely';
import type { Database } from '../databases/database.ts';
import {
  defineDelete,
  defineEqualityCheck,
  defineInsert,
  overwriteColumns,
  type Operation,
} from '../databases/operations.ts';
import type { BodyCipher } from '../encryption/body-cipher.ts';
import { clampToSafeRange, encodeKey, encodeOptionalKey, encodeOwner } from '../schema/columns.ts';
import type { Tables } from '../schema/tables.ts';

const COLUMNS = {
  id: 'text',
  revision: 'double precision',
  tenant_id: 'text',
  user_id: 'text',
  name: 'text',
  agent_id: 'text',
  status: 'text',
  conversation_id: 'text',
  claimed_until: 'double precision',
  body: 'text',
} as const;

type EncodedRun = Omit<Tables['gate_runs'], 'updated_at'> & { requestIds: readonly string[] };

export function encodeRuns({ runs = [] }: Changes, cipher: BodyCipher): EncodedRun[] {
  return runs.map((run) => ({
    id: encodeKey(run.runId),
    revision: clampToSafeRange(run.revision),
    ...encodeOwner(run),
    name: JSON.stringify(run.runId),
    agent_id: encodeKey(run.agentId),
    status: encodeKey(run.status),
    conversation_id: encodeOptionalKey(run.conversationKey),
    claimed_until: clampToSafeRange(run.claimedUntil ?? 0),
    body: cipher.encryptBody(JSON.stringify(run)),
    requestIds: [...new Set(run.requestIds)].map(encodeKey),
  }));
}

export const checkRunRevision = defineEqualityCheck(
  'check run',
  sql`select revision from gate_runs where id = :id`,
);
const upsertRun = defineInsert('gate_runs', COLUMNS, {
  computed: { updated_at: ':now' },
  onConflict: overwriteColumns([...Object.keys(COLUMNS), 'updated_at']),
});
const deleteRunRequests = defineDelete('gate_run_requests', 'run_id');
const insertRunRequest = defineInsert('gate_run_requests', { run_id: 'text', request_id: 'text' });

export function listRunStatements({ requestIds, ...row }: EncodedRun): Operation[] {
  return [
    upsertRun(row),
    deleteRunRequests(row),
    ...requestIds.map((request_id) => insertRunRequest({ run_id: row.id, request_id })),
  ];
}

export async function findRun(
  database: Database,
  agentId: string,
  runId: string,
): Promise<PausedRun | undefined> {
  const [row] = await database.reader
    .selectFrom('gate_runs')
    .select('body')
    .where('id', '=', encodeKey(runId))
    .where('agent_id', '=', encodeKey(agentId))
    .execute();
  return row && database.cipher.parseBody<PausedRun>(row);
}

export async function listResumableRuns(
  database: Database,
  agentId: string,
  now: number,
): Promise<string[]> {
  const rows = await database.reader
    .selectFrom('gate_runs')
    .select('name')
    .where('status', '=', sql.lit('paused'))
    .where('agent_id', '=', encodeKey(agentId))
    .where('claimed_until', '<=', now)
    .where(
      sql<boolean>`not exists (
        select 1 from gate_run_requests link cross join gate_requests request
        where link.run_id = gate_runs.id and request.id = link.request_id
          and request.status = 'pending' and request.expires_at > ${now})`,
    )
    .orderBy('updated_at')
    .execute();
  return rows.map(({ name }) => JSON.parse(name) as string);
}
