import type { Decision, Finding } from '../evaluation/validation-result.ts';
import type { Policy } from '../policy/policy.ts';
import type { Outcome } from '../run/agent-state.ts';
import type { Notes, ToolArgs } from '../run/tool-action.ts';
import type { StoreConsumer } from '../store/store.ts';
import type { JsonObject } from '../values/json.ts';

/** Which call an event is about, and whose. */
export interface CallIdentity {
  /** GATE's own id, the same in each event about one call. */
  readonly id: string;
  readonly tenantId: string;
  readonly agentId: string;
  readonly userId?: string;
  readonly conversationId?: string;
  readonly runId: string;
  readonly toolName: string;
  /** The framework's id. */
  readonly callId?: string;
}

/** A decision on a call, or the decision to withhold its result. */
export interface DecisionEvent extends CallIdentity {
  readonly type: 'decision';
  /** In milliseconds since the epoch. */
  readonly at: number;
  readonly toolArgs: ToolArgs;
  /** `toolArgs` are an approver's. The escalation with the same `requestId` has the model's. */
  readonly isEdited?: true;
  /** What was enforced, or in shadow mode what would have been. */
  readonly decision: Decision;
  readonly stage?: string;
  readonly rule?: string;
  readonly reason?: string;
  readonly findings: readonly Finding[];
  /** The findings of stages in shadow mode, where another stage blocked or escalated the call. */
  readonly shadowRules?: readonly Pick<Finding, 'stage' | 'rule' | 'decision'>[];
  /** What really happened. It differs from `decision` only in shadow mode. */
  readonly enforced: Decision;
  readonly postExecution: boolean;
  readonly requestId?: string;
  readonly notes?: Notes;
}

export interface OutcomeEvent extends CallIdentity {
  readonly type: 'outcome';
  readonly at: number;
  readonly outcome: Outcome;
  readonly durationMs: number;
}

export type GateEvent = DecisionEvent | OutcomeEvent;

/** Follows one handler while it runs. */
export interface CallSpan {
  enter<T>(handler: () => T): T;
  /** With no outcome, the handler was interrupted by a pause. */
  end(outcome: Outcome | undefined): void;
}

/** Turns one wrapped agent's events into records, which are committed with what they describe. */
export interface Recorder {
  /** `privateValues` are those that occur in the event, for `redact`. */
  createRecord(event: GateEvent, privateValues: readonly string[]): JsonObject;
  /** Called once for each decision that stands, where `createRecord` may be called again. It must not throw. */
  onDecision?(event: DecisionEvent): void;
  /** Called as a call is admitted. It must not throw. */
  startSpan?(call: CallIdentity): CallSpan | undefined;
}

/** What an enforcement needs of an audit log. `AuditLog` in gate-audit is one. */
export interface AuditService extends StoreConsumer {
  createRecorder(policy: Policy): Recorder;
}
