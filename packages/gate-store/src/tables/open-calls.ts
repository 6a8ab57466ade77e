import { sql } from 'kysely';
import type { Database } from '../databases/database.ts';
import {
  defineDelete,
  defineEqualityCheck,
  defineInsert,
  overwriteColumns,
  type Operation,
} from '../databases/operations.ts';
import { clampToSafeRange, encodeKey } from '../schema/columns.ts';
import type { Write, WriteInput } from '../writing/write.ts';

/** The lease of a call whose process renews it. */
export const HOLDER_LEASE_MS = 60_000;

const COLUMNS = { id: 'text', holder: 'text', lease_ms: 'double precision', body: 'text' } as const;

export interface EncodedCalls {
  readonly opened:
    | { readonly id: string; readonly body: string; readonly leaseMs: number | undefined }
    | undefined;
  readonly settled: readonly string[];
  readonly requiresOpenCalls: boolean;
}

/** Only audited calls are tracked, since tracking exists to record the outcome `unknown`. */
export function encodeCalls(changes: WriteInput): EncodedCalls {
  const leaseMs = changes.leaseMs === undefined ? undefined : clampToSafeRange(changes.leaseMs);
  const { call, records = [], audited = records.length > 0, settles = [] } = changes;
  return {
    opened:
      call && audited ? { id: encodeKey(call.id), body: JSON.stringify(call), leaseMs } : undefined,
    settled: settles.map(encodeKey),
    requiresOpenCalls: changes.requiresOpenCalls === true,
  };
}

/** Whether the write opens a call that lasts as long as this process. */
export const opensHeldCall = ({ calls }: Write): boolean =>
  calls.opened !== undefined && calls.opened.leaseMs === undefined;

const checkOpenCall = defineEqualityCheck(
  'check call',
  sql`select 1 from gate_open_calls where id = :id`,
);
const deleteOpenCall = defineDelete('gate_open_calls');
const upsertOpenCall = defineInsert('gate_open_calls', COLUMNS, {
  computed: { lease_expires_at: ':now + :lease_ms' },
  omitted: ['lease_ms'],
  onConflict: overwriteColumns(['holder', 'lease_expires_at', 'body']),
});

export function listCallChecks({ requiresOpenCalls, settled }: EncodedCalls): Operation[] {
  return requiresOpenCalls ? settled.map((id) => checkOpenCall({ id, expected: 1 })) : [];
}

export function listCallStatements(
  { presence }: Database,
  { opened, settled }: EncodedCalls,
): Operation[] {
  const deletions = settled.map((id) => deleteOpenCall({ id }));
  if (!opened) return deletions;
  const { id, body, leaseMs } = opened;
  if (leaseMs === undefined) presence.registerHolder();
  const holder = leaseMs === undefined ? presence.holder : '';
  // Settle first: a call that continues after a pause is settled and reopened in one write.
  return [...deletions, upsertOpenCall({ id, body, holder, lease_ms: leaseMs ?? HOLDER_LEASE_MS })];
}
