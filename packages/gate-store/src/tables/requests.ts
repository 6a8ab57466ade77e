import type { ApprovalRequest, Changes, RequestQuery } from '@guarded-agents/gate-core';
import { sql } from 'kysely';
import type { Database } from '../databases/database.ts';
import {
  defineEqualityCheck,
  defineExpression,
  defineInsert,
  defineStatement,
  overwriteColumns,
  type Operation,
} from '../databases/operations.ts';
import type { BodyCipher } from '../encryption/body-cipher.ts';
import { clampToSafeRange, encodeKey, encodeOwner, getPageSize } from '../schema/columns.ts';
import type { Tables } from '../schema/tables.ts';

const COLUMNS = {
  id: 'text',
  revision: 'double precision',
  tenant_id: 'text',
  user_id: 'text',
  call_key: 'text',
  status: 'text',
  created_at: 'double precision',
  expires_at: 'double precision',
  body: 'text',
} as const;
const POSITION = '(select request_position from gate_head)';

type EncodedRequest = Omit<Tables['gate_requests'], 'position' | 'updated_at'> & { change: string };

export function encodeRequests({ requests = [] }: Changes, cipher: BodyCipher): EncodedRequest[] {
  return requests.map((request) => {
    const { revision, status, answers, expiresAt, resolvedAt } = request;
    return {
      id: encodeKey(request.id),
      revision: clampToSafeRange(revision),
      ...encodeOwner(request),
      call_key: encodeKey(request.callKey),
      status: encodeKey(status),
      created_at: clampToSafeRange(request.createdAt),
      expires_at: clampToSafeRange(expiresAt),
      body: cipher.encryptBody(JSON.stringify(request)),
      change: cipher.encryptBody(
        JSON.stringify({ revision, status, answers, expiresAt, resolvedAt }),
      ),
    };
  });
}

export const checkRequestRevision = defineEqualityCheck(
  'check request',
  sql`select revision from gate_requests where id = :id`,
);
const checkPendingCount = defineExpression(
  'check pending count',
  { tenant_id: 'text', max_pending: 'double precision' },
  () => sql`case when :max_pending <= (select count(*) from gate_requests
    where status = 'pending' and tenant_id = :tenant_id and expires_at > :now) then 'full' end`,
);
const incrementPosition = defineStatement(
  'increment position',
  {},
  () => sql`update gate_head set request_position = request_position + 1`,
);
const upsertRequest = defineInsert('gate_requests', COLUMNS, {
  computed: { position: POSITION, updated_at: ':now' },
  onConflict: overwriteColumns([...Object.keys(COLUMNS), 'updated_at']),
});
const insertChange = defineInsert(
  'gate_request_changes',
  { request_id: 'text', body: 'text' },
  { computed: { position: POSITION, written_at: ':now' } },
);
export const readRequestPosition = defineExpression('read position', {}, () =>
  sql.raw(`cast(${POSITION} as text)`),
);

/** Applies `maxPending` to each tenant for which a request is created. */
export function listPendingChecks(
  requests: readonly EncodedRequest[],
  maxPending: number,
): Operation[] {
  if (maxPending === Infinity) return [];
  const tenants = requests.filter(({ revision }) => revision === 1).map((row) => row.tenant_id);
  return [...new Set(tenants)].map((tenant_id) =>
    checkPendingCount({ tenant_id, max_pending: maxPending }),
  );
}

export function listRequestStatements(request: EncodedRequest): Operation[] {
  return [
    incrementPosition({}),
    upsertRequest(request),
    insertChange({ request_id: request.id, body: request.change }),
  ];
}

export async function countPending(
  { reader: queries }: Database,
  tenantKey: string,
  now: number,
  atMost = Infinity,
): Promise<number> {
  const open = queries
    .selectFrom('gate_requests')
    .select('expires_at')
    .where('status', '=', 'pending')
    .where('tenant_id', '=', tenantKey)
    .where('expires_at', '>', now)
    .limit(getPageSize(atMost));
  const { count } = await queries
    .selectFrom(open.as('open'))
    .select(sql<number>`count(*)`.as('count'))
    .executeTakeFirstOrThrow();
  return count;
}

/** A loose index scan: one lookup per tenant, regardless of the number of requests. */
export async function listPendingTenants({ reader: queries, cipher }: Database): Promise<string[]> {
  const first = queries
    .selectFrom('gate_requests')
    .select(['tenant_id', 'body'])
    .where('status', '=', 'pending')
    .orderBy('tenant_id')
    .limit(1);
  const tenants: string[] = [];
  let [row] = await first.execute();
  while (row) {
    tenants.push(cipher.parseBody<ApprovalRequest>(row).tenantId);
    [row] = await first.where('tenant_id', '>', row.tenant_id).execute();
  }
  return tenants.sort();
}

export async function findRequests(
  database: Database,
  query: RequestQuery,
): Promise<ApprovalRequest[]> {
  const { tenantId, id, callKey, status, after, limit = Infinity } = query;
  let builder = database.reader
    .selectFrom('gate_requests')
    .select('body')
    .where('tenant_id', '=', encodeKey(tenantId));
  if (id !== undefined) builder = builder.where('id', '=', encodeKey(id));
  if (callKey !== undefined) builder = builder.where('call_key', '=', encodeKey(callKey));
  if (status !== undefined)
    builder = builder.where(
      callKey === undefined ? 'status' : database.referenceWithoutIndex('status'),
      '=',
      encodeKey(status),
    );
  if (after) {
    const position = sql`coalesce((select position from gate_requests where id = ${encodeKey(after.id)}), 0)`;
    builder = builder.where(
      sql<boolean>`(created_at, position) > (${clampToSafeRange(after.createdAt)}, ${position})`,
    );
  }
  const rows = await builder
    .orderBy('created_at')
    .orderBy('position')
    .limit(getPageSize(limit))
    .execute();
  return rows.map((row) => database.cipher.parseBody<ApprovalRequest>(row));
}
