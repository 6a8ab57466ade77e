import type { AgentInputItem, RunContext, RunToolApprovalItem } from '@openai/agents-core';
import type { AnyResult, AnyState } from '../sdk-types.ts';
import { sdk, type Build } from './builds.ts';

const PRIVATE_FIELDS =
  '_context _conversationId _previousResponseId _currentStep _currentTurnPersistedItemCount _resumedSessionWriteInProgress _toolUseTracker';

/** Checks the private fields of `RunState`, and calls `listener` whenever a turn has all its results. */
export function patchRunState(
  { Agent, RunContext, RunState }: Build['core'],
  listener: () => void,
): void {
  const state = new RunState(new RunContext(), '', new Agent({ name: 'gate' }), 1);
  const missing = PRIVATE_FIELDS.split(' ').find((name) => !(name in state));
  if (missing) throw sdk.createVersionError(`RunState to have the field ${missing}`);
  // The SDK reads its abort signal directly after this method.
  sdk.patchMethod(
    Object.getPrototypeOf(state._toolUseTracker),
    'addToolUse',
    (_self, _args, proceed) => {
      listener();
      return proceed();
    },
  );
}

/** Returns what the adapter needs from the private fields of `state`. */
export function inspectState(state: AnyState): {
  context: RunContext;
  conversationId?: string;
  previousResponseId?: string;
  /** Includes those that the host has answered. */
  interruptions: RunToolApprovalItem[];
} {
  return {
    context: state._context,
    conversationId: state._conversationId,
    previousResponseId: state._previousResponseId,
    interruptions:
      state._currentStep?.type === 'next_step_interruption'
        ? state._currentStep.data.interruptions
        : [],
  };
}

/** The SDK locks a resumed state until its stream closes, which the adapter delays. */
export function unlockState(state: AnyState): void {
  state._resumedSessionWriteInProgress = false;
}

/** Returns the output items that the SDK has not yet added to the session. */
export function listUnsavedItems({ newItems, output, state }: AnyResult): AgentInputItem[] {
  const saved = newItems.slice(0, state._currentTurnPersistedItemCount);
  return output.slice(saved.filter(({ type }) => type !== 'tool_approval_item').length);
}
