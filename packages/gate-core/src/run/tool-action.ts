import type { JudgeVerdict } from '../evaluation/judge-verdict.ts';
import type { Effect } from '../policy/tool-description.ts';

export type ToolArgs = Readonly<Record<string, unknown>>;

/** What stages have learned about a call. Later stages, the history and the log see it. */
export interface Notes {
  /** This call's own effect, where it differs from call to call, as for a shell command. */
  readonly effect?: Effect;
  /** The values that this call acts on. They take the place of the tool's `targets`. */
  readonly targets?: readonly string[];
  /** A `write` or `destroy` affects only what the policy lets the agent change freely, so `flow` passes it. */
  readonly isConfined?: boolean;
  /** The policy spells out every word that has an effect, so `flow` has no text to trace. */
  readonly isFixed?: boolean;
  /** Set by the engine, after every stage, if the judge reviewed the call. */
  readonly judge?: JudgeVerdict;
  readonly [name: string]: unknown;
}

/** A call that awaits a decision. */
export interface ToolAction {
  readonly toolName: string;
  /** As the handler will get them. */
  readonly toolArgs: ToolArgs;
  /** An approver put `toolArgs` in place of the model's arguments. */
  readonly isEdited?: true;
  readonly callId?: string;
  /**
   * A `handoff` passes the conversation to another agent, and needs no entry in `allowedTools`.
   * An `agent` call runs a sub-agent whose own calls are guarded in the same run, so its result
   * is a model's words.
   */
  readonly kind?: 'tool' | 'handoff' | 'agent';
  /** The names of the agents that the call came through, outermost first, for `subAgents`. */
  readonly agents?: readonly string[];
  readonly notes?: Notes;
}
