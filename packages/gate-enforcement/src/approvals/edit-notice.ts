import type { ToolAction } from '@guarded-agents/gate-core';
import {
  isPlainObject,
  parseJsonOrUndefined,
  stringifyJson,
} from '@guarded-agents/gate-core/internal';

const NOTICE_KEY = 'gateNotice';
const WRAPPED_KEY = 'gateResult';
const NOTICE_START = 'GATE: an approver edited this call, and it ran with these arguments: ';
const SEPARATOR = '\n';

/**
 * Formats the line that tells the model which arguments ran.
 *
 * @param action - An admitted call that an approver has edited.
 */
export function formatEditNotice({ toolArgs }: ToolAction): string {
  return NOTICE_START + stringifyJson(toolArgs);
}

/**
 * Adds the notice of an edit to a result: before a string, or under the key `gateNotice` of an
 * object. Any other value is wrapped in such an object.
 *
 * @param output - The handler's result, which is returned as it is if the call was not edited.
 * @param action - The admitted call.
 */
export function addEditNotice(output: unknown, action: ToolAction): unknown {
  if (!action.isEdited) return output;
  const notice = formatEditNotice(action);
  if (typeof output === 'string') return notice + SEPARATOR + output;
  return { ...(isPlainObject(output) ? output : { [WRAPPED_KEY]: output }), [NOTICE_KEY]: notice };
}

/** Recovers an edited call's result from history, so that `trust` and `private` find their paths. */
export function removeEditNotice(output: unknown): unknown {
  if (typeof output === 'string' && output.startsWith(NOTICE_START))
    return output.slice(output.indexOf(SEPARATOR) + SEPARATOR.length);
  const parsed = typeof output === 'string' ? parseJsonOrUndefined(output) : output;
  if (!isPlainObject(parsed) || !(NOTICE_KEY in parsed)) return output;
  const { [NOTICE_KEY]: _notice, ...rest } = parsed;
  return WRAPPED_KEY in rest ? rest[WRAPPED_KEY] : rest;
}
