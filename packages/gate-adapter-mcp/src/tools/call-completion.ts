import { ToolExecutionBlocked } from '@guarded-agents/gate-core';
import {
  formatEditNotice,
  refusalMessage,
  type AdmittedCall,
} from '@guarded-agents/gate-enforcement';
import { copyNumberSource } from '../protocol/json-numbers.ts';
import { toJsonRpcError, type Fields } from '../protocol/messages.ts';

/** A tool result that tells the model what went wrong. */
export const createErrorResult = (text: string): Fields => ({
  content: [{ type: 'text', text }],
  isError: true,
});

/** Completes a call with the server's result, and returns what the client receives. */
export async function completeWithResult(call: AdmittedCall, result: Fields): Promise<Fields> {
  const withheld = await call.finish(result, { failed: result.isError === true });
  return withheld ? createErrorResult(refusalMessage(withheld)) : addNotice(call, result);
}

/** Tells the model which arguments ran, if an approver edited them. */
function addNotice({ edit, action }: AdmittedCall, result: Fields): Fields {
  if (!edit) return result;
  const notice = { type: 'text', text: formatEditNotice(action) };
  const content = [notice, result.content ?? []].flat();
  return copyNumberSource(result, 'structuredContent', { ...result, content });
}

/** Completes a call that has no result, and rethrows `error` unless a postcondition withholds it. */
export async function completeWithError(call: AdmittedCall, error: unknown): Promise<Fields> {
  if (error instanceof ToolExecutionBlocked) return createErrorResult(refusalMessage(error));
  const withheld = await screenError(call, error);
  if (withheld) return createErrorResult(refusalMessage(withheld));
  if (call.edit) return addNotice(call, createErrorResult(toJsonRpcError(error).message));
  throw error;
}

/** Fails a call. The model can read the error's message and data, so they are checked as a result is. */
export async function screenError(
  call: AdmittedCall,
  error: unknown,
): Promise<ToolExecutionBlocked | undefined> {
  return call.finish(toJsonRpcError(error), { failed: true });
}
