import type { Policy, RefusedResult } from '@guarded-agents/gate-core';
import {
  createFailureFinding,
  createRefusedResult,
  createTimeoutFinding,
} from '@guarded-agents/gate-core/internal';
import { DeadlineExceededError, SynchronousAwaitError } from './coroutine.ts';
import { ArgumentsTooLargeError } from './frozen-args.ts';

/** A block that comes from the engine itself, and from no stage. */
export function createBlock(
  stage: 'monitor' | 'hitl' | 'dfa',
  rule: string,
  reason: string,
): RefusedResult {
  return createRefusedResult({ stage, rule, decision: 'block', reason });
}

export const ARGUMENTS_CHANGED = createBlock(
  'monitor',
  'changed',
  'The arguments changed after they were checked.',
);
export const TERMINATED = createBlock('monitor', 'terminated', 'The agent was terminated.');
export const ABORTED = createBlock('dfa', 'aborted', 'The call or its run was aborted.');
export const RUN_TIMED_OUT = createBlock(
  'dfa',
  'timeoutSeconds',
  'The run has used all of its time (timeoutSeconds).',
);
export const RUN_STATE_LOST = createBlock(
  'monitor',
  'state',
  "The store no longer has all of this run's state, so its limits cannot be checked.",
);
export const RESUMED_ELSEWHERE = createBlock(
  'hitl',
  'resumed',
  'Another process has resumed or withdrawn this run.',
);
export const QUEUE_FULL = createBlock(
  'hitl',
  'queue-full',
  'The call needs approval, and too many requests are already pending.',
);

/** Wraps an exception of the monitor itself, so that it is rethrown and not converted to a refusal. */
export class MonitorError extends Error {}

/** The block for a decision that could not be reached. */
export function createFailureResult(
  stage: 'monitor' | 'postcondition',
  error: unknown,
  toolName: string,
  policy: Policy,
): RefusedResult {
  if (error instanceof DeadlineExceededError)
    return createRefusedResult(createTimeoutFinding(stage, policy.checkTimeoutSeconds));
  if (error instanceof ArgumentsTooLargeError) return createBlock('monitor', 'size', error.message);
  if (error instanceof SynchronousAwaitError) {
    const reason = 'A check returned a promise, which a synchronous guard cannot await.';
    return createRefusedResult(createFailureFinding(stage, reason, error));
  }
  const reason = `GATE could not read or write its state for tool "${toolName}".`;
  return createRefusedResult(
    Object.assign(createFailureFinding(stage, reason, error), { rule: 'store' }),
  );
}
