import { AdapterError, getSharedGlobal, type Run } from '@guarded-agents/gate-enforcement';
import type { ModelMessage } from 'ai';
import { closeOpenCalls } from './list-calls.ts';

const NOT_EXECUTED = {
  type: 'error-text',
  value: 'The run ended, and this call did not run.',
} as const;

export const runsByResult = getSharedGlobal(
  'ai-sdk/results/2',
  () => new WeakMap<object, { readonly run: Run; readonly messages: readonly ModelMessage[] }>(),
);

/**
 * Returns the whole conversation of a run, as input for the next turn. After a block, each call in
 * it has one result.
 * @param resultOrError - What `invoke`, `stream` or `resume` returned or threw.
 * @throws AdapterError if no guarded run returned or threw `resultOrError`.
 */
export function messagesOf(resultOrError: unknown): ModelMessage[] {
  const guarded = runsByResult.get(Object(resultOrError) as object);
  if (!guarded) throw new AdapterError('No guarded run returned or threw `resultOrError`.');
  return guarded.run.block ? closeOpenCalls(guarded.messages, NOT_EXECUTED) : [...guarded.messages];
}
