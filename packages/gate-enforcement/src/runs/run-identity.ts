import type { RunIdentity } from '@guarded-agents/gate-core';
import { assertFields, type FieldRule } from '../field-rules.ts';

const ID: FieldRule = {
  isValid: (value) => typeof value === 'string' && value !== '',
  expected: 'a non-empty string',
};
const TEXT_LIST: FieldRule = {
  isValid: (value) => Array.isArray(value) && value.every((item) => typeof item === 'string'),
  expected: 'an array of strings',
};
const RULES: Record<keyof RunIdentity, FieldRule> = {
  tenantId: ID,
  userId: ID,
  conversationId: ID,
  intent: { isValid: (value) => typeof value === 'string', expected: 'a string' },
  trustedText: TEXT_LIST,
  untrustedText: TEXT_LIST,
  context: { isValid: () => true, expected: 'any value' },
};

/** A misspelt or empty id would let one user's run share state with another's. */
export function parseIdentity(intentOrRun: string | RunIdentity = {}): RunIdentity {
  if (typeof intentOrRun === 'string') return { intent: intentOrRun };
  assertFields(intentOrRun, RULES, 'run');
  return intentOrRun;
}
