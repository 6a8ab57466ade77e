import { GENESIS_HASH } from '@guarded-agents/gate-core/internal';
import { sql } from 'kysely';
import type { Database, Statement } from '../databases/database.ts';

const THIRTY_DAYS_MS = 30 * 86_400_000;

export function buildVersion1(database: Database): Statement[] {
  const { keyType: key, compactTable: compact, positionType: position } = database;
  const time = sql`double precision`;
  const owned = sql`tenant_id ${key} not null, user_id ${key}`;
  const revised = sql`id ${key} primary key, revision integer not null`;
  const buildForeignKey = (table: string) =>
    sql`${key} not null references ${sql.table(table)} (id) on delete cascade`;

  return [
    sql`create table gate_head (version integer not null, seq bigint not null, hash text not null,
      pruned_through bigint not null, request_position bigint not null,
      retention_ms ${time} not null, swept_at ${time} not null)`,
    sql`insert into gate_head values (1, 0, ${GENESIS_HASH}, 0, 0, ${THIRTY_DAYS_MS}, 0)`,

    sql`create table gate_records (seq ${position} primary key, at ${time} not null, ${owned},
      type ${key}, tool_name ${key}, decision ${key}, run_id ${key},
      previous text not null, hash text not null, body text not null)`,
    sql`create index gate_records_time on gate_records (tenant_id, at, seq)`,
    sql`create index gate_records_tool on gate_records (tenant_id, tool_name, at, seq)`,
    sql`create index gate_records_run on gate_records (tenant_id, run_id, at, seq)`,
    sql`create index gate_records_user on gate_records (tenant_id, user_id, at, seq) where user_id is not null`,
    sql`create index gate_records_decision on gate_records (tenant_id, decision, at, seq) where decision is not null`,
    sql`create index gate_records_tool_decision on gate_records (tenant_id, tool_name, decision, at, seq) where decision is not null`,
    sql`create index gate_records_user_decision on gate_records (tenant_id, user_id, decision, at, seq) where user_id is not null and decision is not null`,
    sql`create index gate_records_user_tool on gate_records (tenant_id, user_id, tool_name, at, seq) where user_id is not null`,
    sql`create index gate_records_tool_answer on gate_records (tenant_id, type, tool_name, at, seq) where type = 'answer'`,
    sql`create index gate_records_user_answer on gate_records (tenant_id, type, user_id, at, seq) where type = 'answer'`,
    sql`create index gate_records_user_tool_answer on gate_records (tenant_id, type, user_id, tool_name, at, seq) where type = 'answer'`,
    sql`create index gate_records_user_tool_decision on gate_records (tenant_id, user_id, tool_name, decision, at, seq) where user_id is not null and decision is not null`,
    sql`create index gate_records_answer on gate_records (tenant_id, type, at, seq) where type = 'answer'`,
    sql`create table gate_checkpoints (seq bigint not null, digest ${key} not null, body text not null,
      primary key (seq, digest)) ${compact}`,
    sql`create table gate_activity (tenant_id ${key} not null, series ${key} not null, hour ${time} not null,
      digest ${key} not null, labels ${key} not null, count bigint not null,
      primary key (tenant_id, series, hour, digest)) ${compact}`,
    sql`create table gate_open_calls (id ${key} primary key, holder ${key} not null,
      missing_since ${time}, body text not null) ${compact}`,

    sql`create table gate_requests (${revised}, ${owned}, position bigint not null,
      call_key ${key} not null, status ${key} not null, created_at ${time} not null,
      expires_at ${time} not null, updated_at ${time} not null, body text not null)`,
    sql`create index gate_requests_status on gate_requests (status, tenant_id, created_at, position, expires_at)`,
    sql`create index gate_requests_tenant on gate_requests (tenant_id, created_at, position)`,
    sql`create index gate_requests_call on gate_requests (tenant_id, call_key, created_at, position)`,
    sql`create index gate_requests_answered on gate_requests (updated_at) where status <> 'pending'`,
    sql`create table gate_request_changes (position ${position} primary key,
      request_id ${buildForeignKey('gate_requests')}, written_at ${time} not null, body text not null)`,
    sql`create index gate_request_changes_request on gate_request_changes (request_id)`,

    sql`create table gate_runs (${revised}, ${owned}, name text not null, agent_id ${key} not null,
      status ${key} not null, conversation_id ${key}, claimed_until ${time} not null,
      updated_at ${time} not null, body text not null)`,
    sql`create index gate_runs_paused on gate_runs (agent_id, updated_at) where status = 'paused'`,
    sql`create index gate_runs_resumed on gate_runs (updated_at) where status = 'resumed'`,
    sql`create index gate_runs_conversation on gate_runs (conversation_id) where conversation_id is not null`,
    sql`create index gate_runs_owner on gate_runs (tenant_id, user_id)`,
    sql`create table gate_run_requests (run_id ${buildForeignKey('gate_runs')}, request_id ${key} not null,
      primary key (run_id, request_id)) ${compact}`,
    sql`create index gate_run_requests_request on gate_run_requests (request_id)`,

    sql`create table gate_documents (${revised}, tenant_id ${key}, user_id ${key},
      namespace ${key} not null, key ${key} not null, expires_at ${time}, body text not null)`,
    sql`create index gate_documents_key on gate_documents (namespace, key)`,
    sql`create index gate_documents_owner on gate_documents (tenant_id, user_id)`,
    sql`create index gate_documents_expiry on gate_documents (expires_at) where expires_at is not null`,

    sql`create table gate_counters (id ${key} primary key, ${owned}, total text not null,
      window_ms ${time}, used_at ${time} not null, empty_at ${time}, body text not null) ${compact}`,
    sql`create index gate_counters_tenant on gate_counters (tenant_id, used_at)`,
    sql`create index gate_counters_empty on gate_counters (empty_at) where empty_at is not null`,
    sql`create table gate_counter_marks (counter_id ${buildForeignKey('gate_counters')}, at ${time} not null,
      total_before text not null, expires_at ${time} not null, primary key (counter_id, at)) ${compact}`,
    sql`create index gate_counter_marks_expiry on gate_counter_marks (expires_at)`,

    sql`create table gate_conversations (id ${key} primary key, tenant_id ${key}, user_id ${key},
      length bigint not null, used_at ${time} not null, body text) ${compact}`,
    sql`create index gate_conversations_owner on gate_conversations (tenant_id, user_id)`,
    sql`create index gate_conversations_use on gate_conversations (used_at)`,
    sql`create table gate_facts (conversation_id ${key} not null, stage ${key} not null,
      start bigint not null, position bigint not null, body text not null,
      primary key (conversation_id, stage, start))`,
  ];
}
