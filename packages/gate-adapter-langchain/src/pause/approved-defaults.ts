import { isDeepEqual, isPlainObject } from '@guarded-agents/gate-core/internal';
import { isObject } from '../compat/graph.ts';
import type { ToolInvocation } from '../tools/tool-invocation.ts';

/**
 * A default such as a random id differs on each parse. A resumed call keeps the defaults in
 * `approved`, the input that approvers were shown, since its approval could otherwise never match.
 */
export function restoreDefaults(invocation: ToolInvocation, approved: unknown): ToolInvocation {
  const { input: parsed, toolCall } = invocation;
  if (!toolCall?.args || !isPlainObject(parsed) || isDeepEqual(parsed, approved)) return invocation;
  const input = mergeDefaults(parsed, approved, toolCall.args) as Record<string, unknown>;
  return { ...invocation, input, args: input };
}

/** `raw` is the value that the model supplied, so `undefined` marks a default. */
function mergeDefaults(parsed: unknown, approved: unknown, raw: unknown): unknown {
  if (raw === undefined) return getType(parsed) === getType(approved) ? approved : parsed;
  if (!isObject(approved) || !isObject(raw)) return parsed;
  const mergeEntry = (value: unknown, key: string | number) =>
    mergeDefaults(value, approved[key], raw[key]);
  if (Array.isArray(parsed)) return parsed.map(mergeEntry);
  if (!isPlainObject(parsed)) return parsed;
  return Object.fromEntries(
    Object.entries(parsed).map(([key, value]) => [key, mergeEntry(value, key)]),
  );
}

const getType = (value: unknown): unknown =>
  isObject(value) ? Object.getPrototypeOf(value) : value === null ? null : typeof value;
