import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type {
  RecordFilter,
  RecordQuery,
  RecordSearch,
  StoredRecord,
} from '@guarded-agents/gate-core';
import { sql } from 'kysely';
import { decryptRecord, verifyRecordRow, type RecordRow } from '../chain/user-keys.ts';
import type { Database, Queries } from '../databases/database.ts';
import { clampToSafeRange, encodeKey, getPageSize } from '../schema/columns.ts';
import { chooseIndex } from './record-indexes.ts';
import { PSEUDONYM_PREFIX } from './records.ts';

/** The maximum number of records that one statement scans. */
const SCAN_SPAN = 20_000;

const FILTERS = [
  ['runId', 'run_id'],
  ['toolName', 'tool_name'],
  ['decision', 'decision'],
  ['type', 'type'],
] as const;

const selectKeyColumn = (name: string) =>
  sql<string | null>`(select ${sql.ref(name)} from gate_user_keys where id = gate_records.key_id)`;

const KEY_COLUMNS = [
  selectKeyColumn('body').as('key_body'),
  selectKeyColumn('user_id').as('key_user_id'),
];

/** The pseudonyms that index the user's records: one per tenant, unless it was erased. */
function selectPseudonyms(userId: string, tenantId: string | undefined) {
  return sql<string>`(select ${sql.lit(PSEUDONYM_PREFIX)} || id from gate_user_keys user_key
    where user_key.user_id = ${encodeKey(userId)}
    ${tenantId === undefined ? sql`` : sql`and user_key.tenant_id = ${encodeKey(tenantId)}`})`;
}

/** Applies every filter but `userId`. */
function buildFilterQuery(
  database: Database,
  queries: Queries,
  filter: RecordFilter,
  useIndex: boolean,
) {
  const referenceColumn = (name: string, indexed = useIndex) =>
    indexed ? sql.ref<string | number>(name) : database.referenceWithoutIndex(name);
  const { tenantId, since, until } = filter;
  let builder = queries.selectFrom('gate_records');
  if (tenantId !== undefined)
    builder = builder.where(referenceColumn('tenant_id'), '=', encodeKey(tenantId));
  if (since !== undefined)
    builder = builder.where(referenceColumn('at'), '>=', clampToSafeRange(since));
  if (until !== undefined)
    builder = builder.where(referenceColumn('at'), '<', clampToSafeRange(until));
  const index = chooseIndex(filter);
  for (const [field, name] of FILTERS) {
    if (filter[field] === undefined) continue;
    const value = encodeKey(filter[field]);
    // Only a literal lets a partial index apply.
    const operand = value === 'answer' ? sql.lit('answer') : value;
    builder = builder.where(referenceColumn(name, useIndex && index.includes(field)), '=', operand);
  }
  return builder;
}

function decodeRow(database: Database, row: RecordRow, verifyIndexFields = false): StoredRecord {
  const record = decryptRecord(database.cipher, row);
  return verifyIndexFields ? verifyRecordRow(record, row) : record;
}

export async function searchRecords(
  database: Database,
  query: RecordSearch,
): Promise<StoredRecord[]> {
  const { tenantId, userId, type, seqs, from, newestFirst, limit } = query;
  if (tenantId === undefined) throw new TypeError('A search needs a tenantId.');
  if (seqs?.length === 0) return [];
  const direction = newestFirst ? 'desc' : 'asc';
  let builder = buildFilterQuery(database, database.reportReader, query, seqs === undefined).where(
    database.referenceWithoutIndex('seq'),
    '>',
    sql<number>`(select pruned_through from gate_head)`,
  );
  if (seqs) builder = builder.where('seq', 'in', seqs.map(clampToSafeRange));
  if (from) {
    const beyond = newestFirst ? sql`<` : sql`>`;
    builder = builder.where(
      sql<boolean>`(at, seq) ${beyond} (${clampToSafeRange(from.at)}, ${clampToSafeRange(from.seq)})`,
    );
  }
  // An erasure belongs to no call.
  if (type === undefined && !seqs)
    builder = builder.where(sql<boolean>`type is distinct from 'erasure'`);
  const page = builder
    .selectAll()
    .select(KEY_COLUMNS)
    .orderBy('at', direction)
    .orderBy('seq', direction)
    .limit(getPageSize(limit));
  const userColumn =
    seqs === undefined && chooseIndex(query).includes('userId')
      ? sql.ref('user_id')
      : database.referenceWithoutIndex('user_id');
  // Records of format 1 have the id itself. One query for both values could not use the index's order.
  const pages =
    userId === undefined
      ? [page]
      : [encodeKey(userId), selectPseudonyms(userId, tenantId)].map((value) =>
          page.where(userColumn, '=', value),
        );
  const rows: RecordRow[] = (await Promise.all(pages.map((each) => each.execute()))).flat();
  return rows
    .sort(
      (first, second) => (first.at - second.at || first.seq - second.seq) * (newestFirst ? -1 : 1),
    )
    .slice(0, getPageSize(limit))
    .map((row) => decodeRow(database, row, query.verifyIndexFields));
}

export async function readRecords(database: Database, query: RecordQuery): Promise<StoredRecord[]> {
  const { after = 0, before = Infinity, newestFirst, userId, tenantId } = query;
  const limit = getPageSize(query.limit);
  let page = buildFilterQuery(database, database.reader, query, false).orderBy(
    'seq',
    newestFirst ? 'desc' : 'asc',
  );
  if (userId !== undefined) {
    const column = database.referenceWithoutIndex('user_id');
    const pseudonyms = selectPseudonyms(userId, tenantId);
    page = page.where(
      sql<boolean>`(${column} = ${encodeKey(userId)} or ${column} in ${pseudonyms})`,
    );
  }
  let records: StoredRecord[] = [];
  let [low, high] = [clampToSafeRange(after), clampToSafeRange(before)];
  for (;;) {
    const span = await findNextSpan(database, low, high, newestFirst);
    if (!span) return records;
    const inSpan = page
      .where('seq', '>=', span.first)
      .where('seq', '<=', span.last)
      .limit(limit - records.length);
    records = records.concat(
      query.concealed
        ? await inSpan.select(['seq', 'previous', 'hash', 'body as text']).execute()
        : (await inSpan.selectAll().select(KEY_COLUMNS).execute()).map((row) =>
            decodeRow(database, row, query.verifyIndexFields),
          ),
    );
    if (records.length >= limit) return records;
    if (newestFirst) high = span.first;
    else low = span.last;
    await yieldToEventLoop();
  }
}

/** Uses the rows instead of the head, so that a forged row beyond the head is also read. */
async function findNextSpan(database: Database, low: number, high: number, newestFirst = false) {
  const { reader } = database;
  const between = reader
    .selectFrom('gate_records')
    .select('seq')
    .where(
      'seq',
      '>',
      sql<number>`(select case when pruned_through > ${low} then pruned_through else ${low} end from gate_head limit 1)`,
    )
    .where('seq', '<', high)
    .limit(1);
  const { first, last } = await reader
    .selectNoFrom([between.orderBy('seq').as('first'), between.orderBy('seq', 'desc').as('last')])
    .executeTakeFirstOrThrow();
  if (first === null || last === null) return undefined;
  return newestFirst
    ? { first: Math.max(first, last - SCAN_SPAN), last }
    : { first, last: Math.min(last, first + SCAN_SPAN) };
}
