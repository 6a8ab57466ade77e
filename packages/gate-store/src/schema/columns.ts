import type { Owner } from '@guarded-agents/gate-core';
import { DEFAULT_PAGE_SIZE, computeFingerprint } from '@guarded-agents/gate-core/internal';
import type { Owned } from './tables.ts';

const MAX_KEY_LENGTH = 200;
const NEEDS_ESCAPE = /[^ !#-[\]-~]/;

/**
 * Encodes any string as text that both databases can store and index. PostgreSQL rejects NUL and
 * long index entries, and both databases replace lone surrogates.
 */
export function encodeKey(text: string): string {
  if (typeof text !== 'string')
    throw new TypeError(`An id must be a string; received ${typeof text}.`);
  if (text.length <= MAX_KEY_LENGTH && !NEEDS_ESCAPE.test(text)) return text;
  const escaped = JSON.stringify(text).slice(1, -1);
  // No escaped text starts with a bare quote.
  return escaped.length <= MAX_KEY_LENGTH ? escaped : `"${computeFingerprint(text)}`;
}

export const encodeOptionalKey = (text: string | undefined): string | null =>
  text === undefined ? null : encodeKey(text);

export const encodeOwner = ({ tenantId, userId }: Owner): Owned => ({
  tenant_id: encodeKey(tenantId),
  user_id: encodeOptionalKey(userId),
});

/** Clamps a time or position to the safe integer range, which both databases accept. */
export function clampToSafeRange(value: number): number {
  if (typeof value !== 'number' || Number.isNaN(value))
    throw new TypeError(`A time or a position must be a number; received ${String(value)}.`);
  return Math.max(-Number.MAX_SAFE_INTEGER, Math.min(value, Number.MAX_SAFE_INTEGER));
}

export function getPageSize(limit = DEFAULT_PAGE_SIZE): number {
  if (!Number.isInteger(clampToSafeRange(limit)) || limit < 0)
    throw new RangeError(`limit must be a non-negative integer; received ${limit}.`);
  return clampToSafeRange(limit);
}
