import { hash } from 'node:crypto';
import { isPlainObject, parseJsonOrUndefined, type JsonObject } from '../values/json.ts';
import type { Disclosure, StoredRecord } from './record-log.ts';

/** The fields that outlast an erasure. The list is part of the hash format, so it cannot change. */
const RETAINED_FIELDS = new Set([
  'type',
  'at',
  'tenantId',
  'agentId',
  'runId',
  'id',
  'callId',
  'toolName',
  'decision',
  'enforced',
  'stage',
  'rule',
  'requestId',
  'postExecution',
  'policyHash',
  'outcome',
  'durationMs',
  'approverId',
  'approved',
  'status',
  'keyIds',
  'shadowRules',
  'previousPolicyHash',
  'grantId',
  'operatorId',
  'allTenants',
  'fromGrant',
]);

/** Whether a record has a field that an erasure must make unreadable. */
export function hasErasableFields(record: JsonObject): boolean {
  return Object.keys(record).some(
    (name) => !RETAINED_FIELDS.has(name) && record[name] !== undefined,
  );
}

/**
 * The text that the chain hashes for an erasable record: its retained fields, and a salted digest
 * of the whole record. Without the salt, the digest reveals nothing.
 *
 * @param text The record's JSON text. Other text is returned as it is, and then fits no hash.
 * @param disclosure The id of the user's key, and the record's salt.
 */
export function concealRecord(text: string, { keyId, salt }: Disclosure): string {
  const record = parseRecord(text);
  if (!record) return text;
  // A user who answers their own request, as in a chat, is also named as its approver.
  const isRetained = ([name, value]: [string, unknown]): boolean =>
    RETAINED_FIELDS.has(name) && !(name === 'approverId' && value === record.userId);
  return JSON.stringify({
    ...Object.fromEntries(Object.entries(record).filter(isRetained)),
    ...(record.type === 'decision' && { toolArgs: {}, findings: [] }),
    concealed: { keyId, digest: hash('sha256', `${JSON.stringify(salt)}${text}`) },
  });
}

/** The id of the key that a record needs, if the record is no longer readable. */
export function getErasedKeyId({ text, disclosure }: StoredRecord): string | undefined {
  if (disclosure || !text.includes('"concealed":')) return undefined;
  const concealed = parseRecord(text)?.concealed;
  return isPlainObject(concealed) && typeof concealed.keyId === 'string'
    ? concealed.keyId
    : undefined;
}

/** The record that accounts for deleted keys. It names no user. */
export function createErasureRecord(
  tenantId: string,
  keyIds: readonly string[],
  at: number,
): JsonObject {
  return { type: 'erasure', at, tenantId, keyIds };
}

/** The ids of the keys whose deletion a record accounts for. */
export function listErasedKeyIds({ text }: StoredRecord): unknown[] {
  const keyIds = text.startsWith('{"type":"erasure"') && parseRecord(text)?.keyIds;
  return Array.isArray(keyIds) ? keyIds : [];
}

/** The record that replaces one which became unreadable between its commit and its chaining. */
export function createDamageRecord(tenantId: string, at: number): JsonObject {
  return { type: 'damaged', at, tenantId };
}

export const isDamageRecord = ({ text }: StoredRecord): boolean =>
  text.startsWith('{"type":"damaged"');

function parseRecord(text: string): Record<string, unknown> | undefined {
  const record = parseJsonOrUndefined(text);
  return isPlainObject(record) ? record : undefined;
}
