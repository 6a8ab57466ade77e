import type { Changes, Journal, StoredFact } from '@guarded-agents/gate-core';
import { MAX_JOURNAL_CHARACTERS } from '@guarded-agents/gate-core/internal';
import { sql } from 'kysely';
import type { Database } from '../databases/database.ts';
import {
  defineDelete,
  defineEqualityCheck,
  defineInsert,
  defineStatement,
  type Operation,
} from '../databases/operations.ts';
import type { BodyCipher } from '../encryption/body-cipher.ts';
import { clampToSafeRange, encodeKey, encodeOwner } from '../schema/columns.ts';
import type { Owned, Tables } from '../schema/tables.ts';

const STAGE_KEY_COLUMNS = { conversation_id: 'text', stage: 'text' } as const;
const STAGE_SIZE = `(select size from gate_stages
  where conversation_id = :conversation_id and stage = :stage)`;
const MAX_SIZE = sql.lit(MAX_JOURNAL_CHARACTERS);

interface EncodedFact {
  readonly source: StoredFact;
  readonly stage: string;
  readonly size: number;
  readonly body: string;
}

export interface EncodedJournalWrite {
  readonly id: string;
  readonly owner: Owned;
  readonly expectedLength: number | undefined;
  readonly replace: boolean;
  readonly facts: readonly EncodedFact[];
}

export function encodeJournalWrites(
  { facts: writes = [] }: Changes,
  cipher: BodyCipher,
): EncodedJournalWrite[] {
  return writes.map(({ conversation, facts, expectedLength, replace = false }) => ({
    id: encodeKey(conversation.key),
    owner: encodeOwner(conversation),
    expectedLength: expectedLength === undefined ? undefined : clampToSafeRange(expectedLength),
    replace,
    facts: facts.map((source) => {
      const { stage, version } = source;
      const text = JSON.stringify(source.fact);
      const body = `{"stage":${JSON.stringify(stage)},"version":${JSON.stringify(version)},"fact":${text}}`;
      return { source, stage: encodeKey(stage), size: text.length, body: cipher.encryptBody(body) };
    }),
  }));
}

const checkLength = defineEqualityCheck(
  'check journal',
  sql`select length from gate_conversations where id = :id and body is not null`,
);
const deleteFacts = defineDelete('gate_facts', 'conversation_id');
const deleteStages = defineDelete('gate_stages', 'conversation_id');

/** A write without facts creates no journal, and does not restore a deleted one. */
const extendJournal = defineStatement(
  'extend journal',
  { id: 'text', tenant_id: 'text', user_id: 'text', fact_count: 'bigint', is_replaced: 'bigint' },
  () => sql`insert into gate_conversations as stored
      (id, tenant_id, user_id, length, base_length, used_at, body)
    select :id, :tenant_id, :user_id, coalesce(nullif(:fact_count, 0), 1), 0, :now, '[]'
    where :fact_count > 0
      or exists (select 1 from gate_conversations where id = :id and body is not null)
    on conflict (id) do update set length = stored.length + excluded.length,
      base_length = case when :is_replaced = 1 or stored.body is null
        then stored.length + excluded.length else stored.base_length end,
      tenant_id = excluded.tenant_id, user_id = excluded.user_id,
      used_at = excluded.used_at, body = excluded.body`,
);

/** `start` is relative to the stage's stored size, and `position` to the journal's new length. */
const insertFact = defineInsert(
  'gate_facts',
  { ...STAGE_KEY_COLUMNS, start: 'bigint', position: 'bigint', body: 'text' },
  {
    computed: {
      start: `:start + coalesce(${STAGE_SIZE}, 0)`,
      position: ':position + (select length from gate_conversations where id = :conversation_id)',
    },
  },
);

const extendStage = defineInsert(
  'gate_stages',
  { ...STAGE_KEY_COLUMNS, name: 'text', size: 'bigint' },
  { onConflict: '(conversation_id, stage) do update set size = gate_stages.size + excluded.size' },
);

const evictOldestFacts = defineStatement(
  'evict facts',
  STAGE_KEY_COLUMNS,
  () => sql`delete from gate_facts where conversation_id = :conversation_id and stage = :stage
    and ${sql.raw(STAGE_SIZE)} > ${MAX_SIZE} and start < ${sql.raw(STAGE_SIZE)} - ${MAX_SIZE}`,
);

export function listJournalChecks({ id, expectedLength }: EncodedJournalWrite): Operation[] {
  return expectedLength === undefined ? [] : [checkLength({ id, expected: expectedLength })];
}

export function listJournalStatements({
  id,
  owner,
  replace,
  facts,
}: EncodedJournalWrite): Operation[] {
  if (!replace && facts.length === 0) return [];
  const stages = new Map<string, Tables['gate_stages']>();
  const insertions = facts.map(({ source, stage, size, body }, index) => {
    const key = { conversation_id: id, stage };
    const row = stages.getOrInsert(stage, { ...key, name: JSON.stringify(source.stage), size: 0 });
    row.size += size;
    return insertFact({ ...key, start: row.size - size, position: index + 1 - facts.length, body });
  });
  return [
    ...(replace ? [deleteFacts({ id }), deleteStages({ id })] : []),
    extendJournal({ id, ...owner, fact_count: facts.length, is_replaced: Number(replace) }),
    ...insertions,
    ...stages.values().flatMap((row) => [extendStage(row), evictOldestFacts(row)]),
  ];
}

/** Position -1 is the journal's own row, 0 a stage with evicted facts, and any other a fact. */
interface JournalRow {
  readonly id: string;
  readonly position: number;
  readonly length: number;
  readonly base_length: number;
  readonly body: string;
}

/** One statement for all three tables, so that the facts and the length come from one snapshot. */
async function selectJournalRows(
  database: Database,
  ids: readonly string[],
  afterPosition: number,
): Promise<JournalRow[]> {
  const input = database.selectRows(
    { id: 'text' },
    ids.map((id) => ({ id })),
  );
  const { rows } = await sql<JournalRow>`
    with journal as materialized (
      select stored.id, length, base_length from ${input} cross join gate_conversations stored
      where stored.id = input.id and stored.body is not null)
    select id, -1 as position, length, base_length, '' as body from journal
    union all
    select id, 0, 0, 0, name from journal cross join gate_stages
    where conversation_id = id and size > ${MAX_SIZE}
    union all
    select id, position, 0, 0, body from journal cross join gate_facts
    where conversation_id = id and position > ${clampToSafeRange(afterPosition)}
    order by position`.execute(database.reader);
  return rows;
}

function decodeJournal(
  { cipher }: Database,
  rows: readonly JournalRow[],
  afterPosition: number,
): Journal {
  const { length = 0, base_length: baseLength = 0 } = rows[0] ?? {};
  const facts = rows
    .filter((row) => row.position > 0)
    .map((row) => cipher.parseBody<StoredFact>(row));
  return {
    length,
    facts,
    forgotten: rows
      .filter((row) => row.position === 0)
      .map(({ body }) => JSON.parse(body) as string),
    incremental: afterPosition >= baseLength && facts.length === length - afterPosition,
  };
}

export async function readJournal(
  database: Database,
  key: string,
  knownLength = 0,
): Promise<Journal> {
  const readAfter = async (position: number): Promise<Journal> =>
    decodeJournal(
      database,
      await selectJournalRows(database, [encodeKey(key)], position),
      position,
    );
  const journal = await readAfter(knownLength);
  if (journal.incremental || knownLength === 0) return journal;
  return { ...(await readAfter(0)), incremental: false };
}

export async function readJournals(
  database: Database,
  keys: readonly string[],
): Promise<Journal[]> {
  const ids = keys.map(encodeKey);
  const rows = await selectJournalRows(database, [...new Set(ids)], 0);
  const rowsById = Map.groupBy(rows, ({ id }) => id);
  return ids.map((id) => decodeJournal(database, rowsById.get(id) ?? [], 0));
}
