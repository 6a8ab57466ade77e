import { ToolExecutionBlocked } from '@guarded-agents/gate-core';
import { computeFingerprint } from '@guarded-agents/gate-core/internal';
import { isGraphBubbleUp, isGraphInterrupt } from '@langchain/langgraph';
import type { ToolInvocation } from '../tools/tool-invocation.ts';
import { mapOutcome } from '../tools/tool-result.ts';
import { restoreDefaults } from './approved-defaults.ts';

/** How a call ended. For an interrupted call, `value` is the input that approvers were shown. */
export interface CallOutcome {
  /** The call's fingerprint and occurrence, since a task may make the same call twice. */
  readonly key: string;
  readonly task: string;
  readonly kind: 'returned' | 'threw' | 'interrupted';
  readonly value: unknown;
}

export type CallAttempt = (invocation: ToolInvocation) => Promise<unknown>;

/**
 * LangGraph restarts a task after an interrupt or a failure. This cache replays the outcomes of
 * the task's completed calls, so that no handler runs twice and no approval is requested twice.
 */
export class CallOutcomeCache {
  /** Absent for a run that cannot pause. */
  readonly outcomes: Map<string, CallOutcome> | undefined;
  /** Clear this before tasks restart in the same process. */
  readonly occurrenceCounts = new Map<string, number>();
  readonly #finalRefusals = new Map<string, ToolExecutionBlocked>();
  readonly #pendingCalls = new Set<Promise<void>>();

  constructor(outcomes?: readonly CallOutcome[]) {
    this.outcomes = outcomes && new Map(outcomes.map((outcome) => [outcome.key, outcome]));
  }

  async runOnce(invocation: ToolInvocation, attemptCall: CallAttempt): Promise<unknown> {
    // The refusal of a model's call is its result, which nothing retries. Only a pause repeats it.
    if (invocation.toolCall && !this.outcomes) return attemptCall(invocation);
    // Computed first, since the handler may mutate its input.
    const fingerprint = computeCallFingerprint(invocation);
    const refusal = this.#finalRefusals.get(fingerprint);
    if (refusal) throw refusal;
    const occurrence = this.occurrenceCounts.get(fingerprint) ?? 0;
    this.occurrenceCounts.set(fingerprint, occurrence + 1);
    const key = `${fingerprint}:${occurrence}`;
    const cached = this.outcomes?.get(key);
    if (cached?.kind === 'returned') return cached.value;
    if (cached?.kind === 'threw') throw cached.value;

    const restored = cached ? restoreDefaults(invocation, cached.value) : invocation;
    const saveOutcome = (kind: CallOutcome['kind'], value: unknown) =>
      this.outcomes?.set(key, { key, task: invocation.taskId ?? '', kind, value });
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#pendingCalls.add(promise);
    return mapOutcome(() => attemptCall(restored), {
      onReturn: (output) => (saveOutcome('returned', output), output),
      onError: (error) => {
        if (isGraphInterrupt(error)) saveOutcome('interrupted', restored.input);
        else if (!isGraphBubbleUp(error as Error)) saveOutcome('threw', error);
        // A node's `retryPolicy` would otherwise repeat a handler whose result was withheld.
        if (error instanceof ToolExecutionBlocked && (error.postExecution || error.requestId))
          this.#finalRefusals.set(fingerprint, error);
        throw error;
      },
      onEnd: () => (this.#pendingCalls.delete(promise), resolve()),
    });
  }

  /** Resolves when no call is running, including calls that start meanwhile. */
  async waitUntilIdle(): Promise<void> {
    do await Promise.all([...this.#pendingCalls, new Promise(setImmediate)]);
    while (this.#pendingCalls.size > 0);
  }
}

// Uses the model's arguments, since schema defaults may differ between parses. Paused runs store it.
function computeCallFingerprint({ taskId, toolCall, tool, args }: ToolInvocation): string {
  try {
    return computeFingerprint([taskId, toolCall?.id, tool.name, toolCall?.args ?? args]);
  } catch {
    // The enforcement evaluates arguments that are cyclic or too deep.
    return computeFingerprint([taskId, toolCall?.id, tool.name]);
  }
}
