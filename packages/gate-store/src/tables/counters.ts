import type { Counter, CounterClaim, CounterQuery, CounterTotal } from '@guarded-agents/gate-core';
import { computeFingerprint } from '@guarded-agents/gate-core/internal';
import { sql, type RawBuilder } from 'kysely';
import type { Database } from '../databases/database.ts';
import { defineExpression, defineStatement, type Operation } from '../databases/operations.ts';
import { clampToSafeRange, encodeKey, encodeOwner, getPageSize } from '../schema/columns.ts';
import type { Owned } from '../schema/tables.ts';

const VIEW_COLUMNS = { id: 'text', window_ms: 'double precision' } as const;

/** A counter and the window over which it is summed. */
type View = { readonly id: string; readonly window_ms: number | null };

export interface EncodedClaim extends View {
  readonly owner: Owned;
  readonly amount: bigint;
  /** The largest total before the claim at which it still fits under its ceiling. */
  readonly maxTotal: bigint | undefined;
  readonly body: string;
}

interface CounterRow {
  readonly total: string;
  readonly window_ms: number | null;
  readonly total_before: string | null;
}

const getCounterView = ({ tenantId, key, windowMs }: Counter): View => ({
  id: computeFingerprint([tenantId, key]),
  window_ms: windowMs === undefined ? null : clampToSafeRange(windowMs),
});
const getViewKey = ({ id, window_ms }: View): string => `${id} ${window_ms}`;

/** One index lookup, regardless of the number of amounts in the window. */
const selectTotalBefore = (start: RawBuilder<unknown>): RawBuilder<string | null> => sql`(
  select total_before from gate_counter_marks
  where counter_id = gate_counters.id and at > ${start} order by at limit 1)`;

const getWindowSum = ({ total, window_ms, total_before }: CounterRow): bigint =>
  window_ms === null ? BigInt(total) : BigInt(total) - BigInt(total_before ?? total);

export function encodeCounters(claims: readonly CounterClaim[]): EncodedClaim[] {
  return claims.map((claim) => {
    const { key, userId, windowMs, amount, ceiling, gauge } = claim;
    if (typeof amount !== 'bigint' || amount < 0n)
      throw new RangeError(`amount must be a non-negative bigint; received ${String(amount)}.`);
    const body = JSON.stringify({ key, userId, windowMs, gauge, ceiling: ceiling?.toString() });
    const maxTotal = ceiling === undefined ? undefined : ceiling - amount;
    return { ...getCounterView(claim), owner: encodeOwner(claim), amount, maxTotal, body };
  });
}

export async function readTotals(
  database: Database,
  counters: readonly Counter[],
): Promise<bigint[]> {
  const views = counters.map(getCounterView);
  const { rows } = await sql<CounterRow & View>`
    select input.id, input.window_ms, total,
      ${selectTotalBefore(sql`(select ${database.now()}) - input.window_ms`)} as total_before
    from ${database.selectRows(VIEW_COLUMNS, views)} cross join gate_counters
    where gate_counters.id = input.id`.execute(database.reader);
  const sums = new Map(rows.map((row) => [getViewKey(row), getWindowSum(row)]));
  return views.map((view) => sums.get(getViewKey(view)) ?? 0n);
}

const checkCeiling = defineExpression(
  'check ceiling',
  { ...VIEW_COLUMNS, max_total: 'text' },
  (database) => {
    const maxTotal = sql`:max_total`;
    const totalBefore = sql`case when :window_ms is null then '0'
      else coalesce(${selectTotalBefore(sql`:now - :window_ms`)}, total) end`;
    const isOver = database.isGreaterDecimal(
      sql`total`,
      database.addDecimals(totalBefore, maxTotal),
    );
    return sql`case when coalesce((select ${isOver} from gate_counters where id = :id),
      ${database.isGreaterDecimal(sql`'0'`, maxTotal)}) then 'conflict' end`;
  },
);

const addAmount = defineStatement(
  'add amount',
  { ...VIEW_COLUMNS, tenant_id: 'text', user_id: 'text', amount: 'text', body: 'text' },
  (database) => {
    // The clock may step back, and the marks must stay in order.
    const usedAt = sql`case when gate_counters.used_at > :now then gate_counters.used_at else :now end`;
    return sql`insert into gate_counters (id, tenant_id, user_id, total, window_ms, used_at, empty_at, body)
      values (:id, :tenant_id, :user_id, :amount, :window_ms, :now, :now + :window_ms, :body)
      on conflict (id) do update set
        total = ${database.addDecimals(sql`gate_counters.total`, sql`excluded.total`)},
        used_at = ${usedAt}, empty_at = ${usedAt} + excluded.window_ms,
        window_ms = excluded.window_ms, user_id = excluded.user_id, body = excluded.body`;
  },
);

const insertMark = defineStatement(
  'insert mark',
  { id: 'text', negated_amount: 'text' },
  (database) => sql`insert into gate_counter_marks (counter_id, at, total_before, expires_at)
    select id, used_at, ${database.addDecimals(sql`total`, sql`:negated_amount`)}, empty_at
    from gate_counters where id = :id on conflict do nothing`,
);

export function listCounterChecks({ id, window_ms, maxTotal }: EncodedClaim): Operation[] {
  if (maxTotal === undefined) return [];
  return [checkCeiling({ id, window_ms, max_total: String(maxTotal) })];
}

export function listCounterStatements({
  id,
  window_ms,
  owner,
  amount,
  body,
}: EncodedClaim): Operation[] {
  if (amount === 0n) return [];
  return [
    addAmount({ id, window_ms, ...owner, amount: String(amount), body }),
    ...(window_ms === null ? [] : [insertMark({ id, negated_amount: String(-amount) })]),
  ];
}

export async function listCounters(
  database: Database,
  { tenantId, hasUser, limit }: CounterQuery,
): Promise<CounterTotal[]> {
  const now = sql`(select ${database.now()})`;
  const rows = await database.reportReader
    .selectFrom('gate_counters')
    .select([
      'total',
      'window_ms',
      'body',
      selectTotalBefore(sql`${now} - window_ms`).as('total_before'),
    ])
    .where('tenant_id', '=', encodeKey(tenantId))
    .where(sql<boolean>`(empty_at is null or empty_at > ${now})`)
    .$if(hasUser !== undefined, (query) => query.where('user_id', hasUser ? 'is not' : 'is', null))
    .orderBy('used_at', 'desc')
    .limit(getPageSize(limit))
    .execute();
  return rows.map((row) => {
    const { ceiling, ...counter } = JSON.parse(row.body) as Omit<Counter, 'tenantId'> & {
      ceiling?: string;
    };
    return {
      tenantId,
      ...counter,
      total: getWindowSum(row),
      ...(ceiling && { ceiling: BigInt(ceiling) }),
    };
  });
}
