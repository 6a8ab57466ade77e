import {
  collectSensitiveValues,
  ToolExecutionBlocked,
  type CallIdentity,
  type DecisionEvent,
  type Finding,
  type JsonObject,
  type Outcome,
  type RefusedResult,
  type ToolAction,
  type ValidationResult,
} from '@guarded-agents/gate-core';
import {
  catchMaybeAsync,
  combineFindings,
  computeFingerprint,
  isShadowed,
} from '@guarded-agents/gate-core/internal';
import { formatEditNotice } from '../approvals/edit-notice.ts';
import { leases } from '../state/engine-memories.ts';
import type { Session, SessionFact } from '../state/session.ts';
import { emitWarning } from '../warning.ts';
import type { PolicySnapshot } from './policy-provider.ts';
import { refusalMessage } from './refusal-message.ts';

/** Identifies a call across a pause: equal for the same call after a resume, and for no other. */
export function computeCallKey(session: Session, action: ToolAction, namespace?: string): string {
  const { callId, toolName, toolArgs } = action;
  return computeFingerprint([session.state.runId, namespace, callId, toolName, toolArgs]);
}

/** Per-call context: identity, frozen arguments and audit event construction. */
export class Call {
  readonly session: Session;
  /** The one policy that decides the call, and whose hash its records carry. */
  snapshot: PolicySnapshot;
  id: string;
  action: ToolAction;
  requestId: string | undefined;
  #shadowRules: NonNullable<DecisionEvent['shadowRules']> = [];

  constructor(session: Session, id: string, action: ToolAction) {
    this.session = session;
    this.snapshot = session.services.snapshot;
    this.id = id;
    this.action = action;
  }

  get identity(): CallIdentity {
    const { tenantId, agentId, userId, conversationId, runId } = this.session.state;
    const { toolName, callId } = this.action;
    return { id: this.id, tenantId, agentId, userId, conversationId, runId, toolName, callId };
  }

  /** Removes from a result the findings of stages in shadow mode, and those that `isApproved` accepts. */
  getEnforcedResult(
    result: ValidationResult,
    isApproved?: (finding: Finding) => boolean,
  ): ValidationResult {
    const { policy } = this.snapshot;
    this.#shadowRules = result.findings
      .filter(({ stage }) => isShadowed(policy, stage))
      .map(({ stage, rule, decision }) => ({ stage, rule, decision }));
    const findings = result.findings.filter(
      (finding) => !isShadowed(policy, finding.stage) && !isApproved?.(finding),
    );
    // A result that has no findings and is not "allow" still refuses the call.
    if (findings.length === result.findings.length) return result;
    return combineFindings(findings, result.claims, result.notes);
  }

  /** Returns `undefined` if there is no audit log and no `onDecision`. */
  createDecisionEvent(
    result: ValidationResult,
    enforced: DecisionEvent['enforced'],
    postExecution = false,
  ): DecisionEvent | undefined {
    const { recorder, onDecision } = this.session.services;
    if (!recorder && !onDecision) return undefined;
    const { decision, stage, rule, reason, findings, notes = this.action.notes } = result;
    const { requestId, identity, action } = this;
    const verdict = { decision, stage, rule, reason, findings, enforced, postExecution };
    const { toolArgs, isEdited } = action;
    return {
      type: 'decision',
      at: this.session.services.store.now(),
      ...identity,
      toolArgs,
      ...(isEdited && { isEdited }),
      ...verdict,
      ...(enforced !== 'allow' &&
        this.#shadowRules.length > 0 && { shadowRules: this.#shadowRules }),
      requestId,
      notes,
    };
  }

  createDecisionRecords(event: DecisionEvent | undefined): JsonObject[] | undefined {
    const { state } = this.session;
    const { monitor, recorder } = this.snapshot;
    if (!event || !recorder) return undefined;
    const shown = [event.toolArgs, event.findings, event.notes];
    const sensitiveValues = collectSensitiveValues(shown, [event], monitor.tools, state);
    return [recorder.createRecord(event, sensitiveValues)];
  }

  notifyListeners(event: DecisionEvent | undefined): void {
    if (!event) return;
    const { onDecision, recorder } = this.session.services;
    recorder?.onDecision?.(event);
    void catchMaybeAsync(
      () => onDecision?.(event),
      (error) => emitWarning('onDecision threw an error.', error),
    );
  }

  /** Reports a decision that commits nothing. Its record goes to the store with the next write. */
  reportDecision(event: DecisionEvent | undefined): void {
    this.notifyListeners(event);
    const records = this.createDecisionRecords(event);
    if (records) this.session.writer.deferChanges({ records });
  }

  createError(result: RefusedResult, postExecution = false): ToolExecutionBlocked {
    const { action, requestId } = this;
    if (postExecution && action.isEdited)
      result = { ...result, notes: { ...result.notes, editNotice: formatEditNotice(action) } };
    return new ToolExecutionBlocked(action.toolName, result, { postExecution, requestId });
  }

  /** Reports a block, or a withheld result, to the log and the stages. The caller flushes the session. */
  recordRefusal(result: RefusedResult, postExecution = false): ToolExecutionBlocked {
    const { session, action } = this;
    const { toolName, callId } = action;
    const error = this.createError(result, postExecution);
    try {
      // A pending retry was reported when its request was created.
      if (result.decision === 'block')
        this.reportDecision(this.createDecisionEvent(result, 'block', postExecution));
      const answer = { callId, toolName, ending: 'refused' } as const;
      session.appendFacts([
        ...session.transcript.createAnswerFacts(answer, refusalMessage(error)),
        ...session.observeEvents({ type: 'refused', action, result }),
      ]);
    } catch (cause) {
      emitWarning(`The refusal of "${toolName}" could not be recorded.`, cause);
    }
    return error;
  }

  /** The facts that start or end this call's lease, where a stage remembers the conversation. */
  createLeaseFacts(endsAt?: number): SessionFact[] {
    if (!this.session.services.memories.tracksConversations) return [];
    const fact = endsAt === undefined ? [this.id] : [this.id, endsAt];
    return [{ stage: leases.stage, scope: leases.scope, fact }];
  }

  /** The changes that close this call in the store, which tracks only audited calls. */
  createSettlement(outcome?: Outcome): { settles?: string[]; records?: JsonObject[] } {
    const { services, record } = this.session;
    if (!services.recorder) return {};
    const settles = [this.id];
    if (!outcome) return { settles };
    const at = services.store.now();
    const durationMs = Math.max(0, at - (record.executions.get(this.id)?.admittedAt ?? at));
    const event = { type: 'outcome', at, ...this.identity, outcome, durationMs } as const;
    return { settles, records: [services.recorder.createRecord(event, [])] };
  }

  /** Closes the execution now, and stores that with the next write. */
  closeExecution(fact: SessionFact, outcome?: Outcome): void {
    const settlement = this.createSettlement(outcome);
    this.session.appendFacts([fact, ...this.createLeaseFacts()]);
    if (settlement.settles) this.session.writer.deferChanges(settlement);
  }
}
