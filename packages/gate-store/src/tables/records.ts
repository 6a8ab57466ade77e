import type { JsonObject } from '@guarded-agents/gate-core';
import { getIndexFields } from '@guarded-agents/gate-core/internal';
import { encodeKey, encodeOptionalKey } from '../schema/columns.ts';
import type { RecordColumns } from '../schema/tables.ts';

/** Replaces the user id in the index. No result of `encodeKey` starts with it. */
export const PSEUDONYM_PREFIX = '"key:';

/** `keyId` is the id of the user's key, if the record is encrypted. */
export function getRecordColumns(record: JsonObject, keyId: string | null): RecordColumns {
  const { at, tenantId, userId, type, toolName, decision, runId } = getIndexFields(record);
  return {
    at,
    tenant_id: encodeKey(tenantId),
    user_id: keyId && userId !== undefined ? PSEUDONYM_PREFIX + keyId : encodeOptionalKey(userId),
    type: encodeOptionalKey(type),
    tool_name: encodeOptionalKey(toolName),
    decision: encodeOptionalKey(decision),
    run_id: encodeOptionalKey(runId),
  };
}
