import { sql } from 'kysely';
import type { Database, Statement } from '../databases/database.ts';

/** Adds what lock-free writes, leases, incremental journal reads, erasure and encryption need. */
export function buildVersion2(database: Database): Statement[] {
  const { keyType: key, compactTable: compact, serialType: serial } = database;
  const time = sql`double precision`;
  const stageName = sql`cast(stage.value -> 0 as text)`;
  return [
    sql`alter table gate_head add column data_key_id text not null default ''`,
    sql`alter table gate_head add column encrypted_at ${time}`,
    sql`create table gate_commits (id ${key} primary key, sequence bigint not null,
      written_at ${time} not null, results text not null) ${compact}`,

    sql`alter table gate_conversations add column base_length bigint not null default 0`,
    sql`create index gate_facts_position on gate_facts (conversation_id, position)`,
    sql`create table gate_stages (conversation_id ${key} not null, stage ${key} not null,
      name text not null, size bigint not null, primary key (conversation_id, stage)) ${compact}`,
    sql`insert into gate_stages
      select conversation.id, substr(${stageName}, 2, length(${stageName}) - 2), ${stageName},
        cast(stage.value ->> 1 as bigint)
      from gate_conversations conversation, ${database.expandJsonArray(sql`conversation.body`)} stage`,

    sql`alter table gate_open_calls drop column missing_since`,
    sql`alter table gate_open_calls add column lease_expires_at ${time} not null default 0`,
    sql`update gate_open_calls set lease_expires_at = ${database.now()} + 60000`,

    sql`create table gate_pending_records (id ${serial} primary key, tenant_id ${key} not null,
      user_id ${key} not null, increments text not null, body text not null)`,
    sql`create table gate_user_keys (id ${key} primary key, tenant_id ${key} not null,
      user_id ${key} not null, last_seq bigint not null, body text not null) ${compact}`,
    sql`create unique index gate_user_keys_owner on gate_user_keys (tenant_id, user_id)`,
    sql`alter table gate_records add column key_id ${key}`,
    sql`alter table gate_records add column ciphertext text`,
  ];
}
