import type { AgentState } from '../run/agent-state.ts';
import type { ToolAction } from '../run/tool-action.ts';
import type { FactClaim } from './claim.ts';
import type { Evidence, Finding } from './validation-result.ts';

/** A finding that the judge cleared, without its excerpt. */
export interface ClearedFinding extends Omit<Evidence, 'excerpt'> {
  readonly rule: string;
}

/** The judge's answer about one escalated call. */
export interface JudgeVerdict {
  readonly decision: 'allow' | 'escalate';
  /** Model output, which the call's arguments can influence. Render it as text. */
  readonly reason: string;
  /** Absent if no model answered, as after a timeout. */
  readonly model?: string;
  /** Present if the verdict took effect, which an `allow` in shadow mode does not. */
  readonly cleared?: readonly ClearedFinding[];
}

/** A call that is about to be escalated, for `findings` alone. */
export interface Escalation {
  readonly action: ToolAction;
  readonly state: Readonly<AgentState>;
  readonly findings: readonly Finding[];
  /** Applies a fact now, whether or not the call is admitted. */
  readonly applyFact: (claim: FactClaim) => void;
}
