import { randomUUID } from 'node:crypto';
import {
  collectSensitiveValues,
  remember,
  type ApprovalRequest,
  type Finding,
  type RefusedResult,
  type RequestDraft,
  type ValidationResult,
} from '@guarded-agents/gate-core';
import { combineFindings, hasPrivateFields, toJson } from '@guarded-agents/gate-core/internal';
import type { Authorization } from '../engine/call-request.ts';
import { awaitWithDeadline, type Coroutine } from '../engine/coroutine.ts';
import { createBlock, QUEUE_FULL } from '../engine/engine-results.ts';
import type { PendingCall } from '../engine/pending-call.ts';
import { seenItems } from '../state/engine-memories.ts';
import type { SessionFact } from '../state/session.ts';
import { checkStops } from '../stops/stop-check.ts';
import { computeRetryKey, getApprovers, getPolicyDigest, isApprovedFinding } from './requests.ts';

const EARLIER_CALLS_SHOWN = 20;
const NO_REQUESTER = createBlock(
  'hitl',
  'notRequester',
  "notRequester needs the run's userId, and the run has none.",
);

/**
 * Gives a call its one request: the `pending` one, or a new one. Returns a refusal if no approver
 * can be asked, and `undefined` after a conflict.
 */
export function* escalateCall(
  call: PendingCall,
  result: ValidationResult,
  pending: ApprovalRequest | undefined,
): Coroutine<Authorization | RefusedResult | undefined> {
  const { session, options, deadline, key } = call;
  const { queue, store } = session.services;
  const isPause = options.escalation === 'pause';
  const existing = pending ?? (isPause ? call.waiting?.draft : undefined);
  if (existing && queue) return createEscalation(call, existing);
  // A disabled agent must not fill the queue.
  const stopped = yield* checkStops(call);
  if (stopped) return stopped;
  if (result.findings.length === 0 && call.withdrawn)
    result = combineFindings(call.withdrawn.findings);
  if (!queue) {
    const reason = `${result.reason} No approvalQueue was given, so nobody can be asked.`;
    const refusal = createBlock('hitl', 'no-queue', reason);
    return { ...refusal, findings: [...refusal.findings, ...result.findings] };
  }
  const draft = createDraft(call, result as RefusedResult);
  if (draft.userId === undefined && draft.approvers.some((rule) => rule.notRequester))
    return NO_REQUESTER;
  if (isPause && (yield* awaitWithDeadline(queue.isFull(draft.tenantId), deadline)))
    return QUEUE_FULL;

  call.requestId = draft.id;
  const event = call.createDecisionEvent(result, 'escalate');
  const records = call.createDecisionRecords(event);
  call.requestId = undefined;
  // A paused call's request is stored with the saved run, so that no answer can come before that.
  const waiting = isPause ? { requestId: draft.id, draft, record: records?.[0] } : undefined;
  const facts: SessionFact[] = [
    { type: 'wait', key, call: waiting },
    // Of two processes that escalate one call of a conversation, this makes one conflict.
    remember(seenItems, `request:${draft.id}`),
  ];
  if (options.escalation === 'retry') facts.push({ type: 'request', id: draft.id });
  const outcome = isPause
    ? yield* session.commitChanges(facts, { deadline }, (all) => store.commit(all))
    : yield* session.commitChanges(facts, { records, deadline }, (all) =>
        queue.createRequests([draft], all),
      );
  if (outcome === 'conflict') return undefined;
  if (outcome === 'full') return QUEUE_FULL;
  call.notifyListeners(event);
  return createEscalation(call, outcome === 'committed' ? draft : (outcome[0] as ApprovalRequest));
}

function createEscalation({ action }: PendingCall, request: RequestDraft): Authorization {
  const result = combineFindings(request.findings) as RefusedResult;
  return { decision: 'escalate', requestId: request.id, request, action, result };
}

function createDraft(call: PendingCall, result: RefusedResult): RequestDraft {
  const { session, action, options, edit } = call;
  // What approvers have not seen yet comes first.
  const wasShown = (finding: Finding): number => Number(isApprovedFinding(call.withdrawn, finding));
  const findings = result.findings.toSorted((first, second) => wasShown(first) - wasShown(second));
  const { state } = session;
  const { monitor, policy, recorder } = call.snapshot;
  const earlierCalls = state.toolHistory.slice(-EARLIER_CALLS_SHOWN);
  const calls = [
    ...earlierCalls,
    action,
    ...(edit ? [{ ...action, toolArgs: edit.originalArgs }] : []),
  ];
  const judge = result.notes?.judge;
  const shown = [calls, findings, state.intent, judge];
  return {
    ...call.identity,
    id: randomUUID(),
    role: policy.agentProfile.role,
    intent: state.intent,
    toolArgs: edit?.source ?? toJson(action.toolArgs),
    ...(edit && { originalToolArgs: toJson(edit.originalArgs) }),
    editable: call.request.parseEdit !== undefined,
    callKey: options.escalation === 'retry' ? computeRetryKey(call) : call.key,
    policyDigest: getPolicyDigest(call.snapshot),
    reason: findings[0]?.reason ?? result.reason,
    findings: findings.map((finding) => ({ ...finding })),
    ...(judge && { judge }),
    earlierCalls: earlierCalls.map(({ toolName, toolArgs, outcome }) => ({
      toolName,
      toolArgs: toJson(toolArgs),
      outcome,
    })),
    approvers: getApprovers(call),
    privateValues: collectSensitiveValues(shown, calls, monitor.tools, state),
    ...(hasPrivateFields({ policy }) && { hasPrivateFields: true }),
    audited: recorder !== undefined,
  };
}
