import { randomUUIDv7 } from 'node:crypto';
import type { ToolAction } from './tool-action.ts';

export type Phase = 'IDLE' | 'PLANNING' | 'ACTING' | 'OBSERVING' | 'ANSWERING';

/** Whose run this is. */
export interface RunIdentity {
  readonly tenantId?: string;
  readonly userId?: string;
  readonly conversationId?: string;
  /** What the user asked for. When given, the rest of the run's input is untrusted. */
  readonly intent?: string;
  /** Text that the host fixed for this run, such as the signed-in user's address. */
  readonly trustedText?: readonly string[];
  /** Text that is untrusted even inside a prompt or the instructions, such as a retrieved document. */
  readonly untrustedText?: readonly string[];
  /** Plain data for `rules` and for contracts written in code. */
  readonly context?: Readonly<Record<string, unknown>>;
}

/** `unknown` is the outcome of a call that was never completed. */
export type Outcome = 'succeeded' | 'failed' | 'withheld' | 'unknown';

export interface HistoryEntry extends ToolAction {
  /** Absent while the handler runs. */
  outcome?: Outcome;
}

export interface AgentState extends RunIdentity {
  readonly agentId: string;
  readonly runId: string;
  readonly tenantId: string;
  readonly context: Record<string, unknown>;
  phase: Phase;
  /** A call is a step from its admission. A refused one is none. */
  stepCount: number;
  readonly toolHistory: HistoryEntry[];
  /** What each stage remembers, by its name. Read it through `recall`. */
  readonly memory: {
    readonly run: Record<string, unknown>;
    conversation: Record<string, unknown>;
  };
}

export function createAgentState(agentId: string, identity: RunIdentity = {}): AgentState {
  return {
    agentId,
    // Ids that sort by time keep a store's index of runs cheap to write.
    runId: randomUUIDv7(),
    tenantId: identity.tenantId ?? 'default',
    userId: identity.userId,
    conversationId: identity.conversationId,
    intent: identity.intent,
    trustedText: identity.trustedText,
    untrustedText: identity.untrustedText,
    context: { ...identity.context },
    phase: 'IDLE',
    stepCount: 0,
    toolHistory: [],
    memory: { run: {}, conversation: {} },
  };
}
