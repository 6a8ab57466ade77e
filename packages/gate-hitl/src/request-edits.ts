import type { ApprovalRequest, JsonObject } from '@guarded-agents/gate-core';
import { getValuesAtPath, isDeepEqual } from '@guarded-agents/gate-core/internal';
import type { AnswerInput } from './answer-input.ts';
import { ApprovalError } from './approval-error.ts';

/**
 * Returns a pending request with the answer's `toolArgs` and no earlier approvals. Returns
 * `request` itself if the answer changes no argument.
 *
 * @throws {ApprovalError} If the request is not editable or was edited after it was shown, or if
 *   `toolArgs` adds an integer beyond 2^53.
 */
export function applyEdit(
  request: ApprovalRequest,
  { toolArgs, editCount: shownCount }: AnswerInput,
): ApprovalRequest {
  const { id, status, editable, editCount = 0 } = request;
  if (status !== 'pending') return request;
  if ((shownCount ?? editCount) !== editCount) {
    const message = `${request.answers[0]?.approverId} edited the arguments of request ${id}, so this answer does not count. Review the request again.`;
    throw new ApprovalError('edited', message, request);
  }
  if (!toolArgs || isDeepEqual(toolArgs, request.toolArgs)) return request;
  if (!editable) {
    const message = `Request ${id} does not accept toolArgs, because its adapter cannot run "${request.toolName}" with other arguments.`;
    throw new ApprovalError('not-editable', message, request);
  }
  const addedValues = new Set(getValuesAtPath(toolArgs, [])).difference(
    new Set(getValuesAtPath(request.toolArgs, [])),
  );
  assertSafeIntegers(toolArgs, addedValues);
  return {
    ...request,
    toolArgs,
    originalToolArgs: request.originalToolArgs ?? request.toolArgs,
    editCount: editCount + 1,
    answers: [],
    // The queue has neither the policy nor the conversation, so any added value may be private.
    ...(request.hasPrivateFields && {
      privateValues: [...(request.privateValues ?? []), ...addedValues],
    }),
  };
}

/** `JSON.parse` rounds a 64-bit id that an approver has typed to another id. */
function assertSafeIntegers(toolArgs: JsonObject, addedValues: ReadonlySet<string>): void {
  JSON.stringify(toolArgs, (key, value: unknown) => {
    const isUnsafe = typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
    if (!isUnsafe || !addedValues.has(String(value))) return value;
    const message = `"${key}" in toolArgs is ${value}, which may have been rounded; expected an integer below 2^53, or its digits as a string.`;
    throw new ApprovalError('invalid-answer', message);
  });
}
