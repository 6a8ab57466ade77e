import {
  GateError,
  ToolExecutionBlocked,
  type Changes,
  type RefusedResult,
  type RunEvent,
} from '@guarded-agents/gate-core';
import { stringifyResult } from '@guarded-agents/gate-core/internal';
import type { Session, SessionFact } from '../state/session.ts';
import { reportMissedHistory } from '../state/stage-coverage.ts';
import type { CallOutcome, Completion } from './call-request.ts';
import { Call } from './call.ts';
import {
  awaitWithDeadline,
  DeadlineExceededError,
  SynchronousAwaitError,
  type Coroutine,
} from './coroutine.ts';
import { createBlock, createFailureResult } from './engine-results.ts';
import { createDeadline } from './services.ts';

type Ending = 'succeeded' | 'failed';

const MAX_ERROR_CAUSES = 8;
const NOT_OPEN = createBlock(
  'monitor',
  'execution',
  'The execution id is unknown, or its execution was already completed.',
);

/**
 * Checks what a handler produced, and ends its execution. The outcome is released only after what
 * the stages learned from it is in the store.
 */
export function* completeCall(
  session: Session,
  id: string,
  outcome: CallOutcome,
): Coroutine<Completion> {
  const { services, record } = session;
  const action = record.executions.get(id)?.action;
  const isChunk = 'chunk' in outcome;
  if (!action || !(isChunk || record.openIds.has(id))) return rejectExecution(action?.toolName);
  const call = new Call(session, id, action);

  // The error of a nested call whose result was withheld may quote that result.
  const thrown = 'error' in outcome ? outcome.error : undefined;
  const isNestedWithheld = thrown instanceof ToolExecutionBlocked && thrown.postExecution;
  if (isNestedWithheld && services.policy.mode !== 'shadow')
    return yield* withholdOutcome(call, thrown.result);

  // 1. Run the result checks. A chunk that was released cannot be withheld by a later one.
  for (const output of getUncheckedOutputs(outcome)) {
    const refusal = yield* checkOutput(call, output);
    if (refusal) return yield* withholdOutcome(call, refusal);
  }

  const hasFailed = 'error' in outcome || ('result' in outcome && outcome.failed === true);
  const ending = hasFailed ? 'failed' : 'succeeded';
  let facts: SessionFact[] = isChunk ? [] : [{ type: 'end', id, outcome: ending }];
  let needsDurability = services.policy.mode !== 'shadow';
  try {
    // 2. Report the outcome to the stages.
    reportMissedHistory(session);
    const text = 'result' in outcome ? getResultText(session, outcome.result) : undefined;
    const learned = session.observeEvents(...createEvents(call, outcome, text));
    session.appendFacts(learned);
    const concluded = isChunk ? [] : session.observeEvents(createEndEvent(call, outcome, ending));
    if (!isChunk) facts = [...facts, ...concluded, ...createEndFacts(call, outcome, ending, text)];
    // A write that timed out may still have committed, so a conversation's history is not sent again.
    needsDurability &&= learned.length > 0 || concluded.some(({ scope }) => scope !== 'run');

    // 3. Commit. The revision check lets one process at most complete an execution.
    using _lock = yield* session.acquireWriteLock();
    const deadline = createDeadline(services);
    const settlement = isChunk ? {} : call.createSettlement(ending);
    while (facts.length > 0 || session.hasUnsavedChanges) {
      if (!isChunk && !record.openIds.has(id)) return rejectExecution(action.toolName);
      const committed = yield* session.commitChanges(facts, { ...settlement, deadline }, (all) =>
        // A local run with no conversation id and no audit log has nothing to store.
        hasWrites(all) ? services.store.commit(all) : 'committed',
      );
      if (committed === 'committed') break;
      yield* session.refreshState(deadline);
    }
  } catch (error) {
    const failure = createFailureResult('postcondition', error, action.toolName, services.policy);
    if (needsDurability) return yield* withholdOutcome(call, failure);
    // No later decision depends on this write, so it is retried in the background.
    session.appendFacts(facts);
    if (!isChunk) session.writer.deferChanges(call.createSettlement(ending));
    session.scheduleWrite();
  }
  return { decision: 'allow' };
}

const hasWrites = ({ facts, records, settles }: Changes): boolean =>
  [facts, records, settles].some((list) => list?.length);

export function rejectExecution(toolName = '(unknown)'): Completion {
  const error = new ToolExecutionBlocked(toolName, NOT_OPEN, { postExecution: true });
  return { decision: 'block', error };
}

function getUncheckedOutputs(outcome: CallOutcome): unknown[] {
  if ('chunk' in outcome) return [outcome.chunk];
  // A nested call's refusal is GATE's own text.
  if ('error' in outcome)
    return outcome.checked || outcome.error instanceof GateError
      ? []
      : [formatError(outcome.error)];
  const { result, checked, modelOutput } = outcome;
  return [...(checked ? [] : [result]), ...(modelOutput === undefined ? [] : [modelOutput])];
}

/** All text of an error that a framework may pass on to the model or to a stream. */
export function formatError(error: unknown): string {
  const lines: string[] = [];
  for (let cause = error; cause !== undefined && lines.length < MAX_ERROR_CAUSES;) {
    lines.push(cause instanceof Error ? cause.message : (stringifyResult(cause) ?? ''));
    cause = cause instanceof Error ? cause.cause : undefined;
  }
  return lines.join('\n');
}

function* checkOutput(call: Call, output: unknown): Coroutine<RefusedResult | undefined> {
  const { services, state } = call.session;
  const { monitor, policy } = call.snapshot;
  const deadline = policy.mode === 'enforce' ? createDeadline(services) : undefined;
  try {
    const checking = monitor.validateResult(call.action, output, state);
    const result = yield* awaitWithDeadline(checking, deadline);
    if (deadline !== undefined && Date.now() > deadline) throw new DeadlineExceededError();
    const enforced = call.getEnforcedResult(result);
    if (enforced.decision !== 'allow') return enforced;
    if (result !== enforced) call.reportDecision(call.createDecisionEvent(result, 'allow', true));
    return undefined;
  } catch (error) {
    if (error instanceof DeadlineExceededError || error instanceof SynchronousAwaitError) {
      const failure = createFailureResult('postcondition', error, call.action.toolName, policy);
      if (policy.mode !== 'shadow') return failure;
      call.reportDecision(call.createDecisionEvent(failure, 'allow', true));
      return undefined;
    }
    // The monitor itself failed, so the result is withheld.
    closeAsWithheld(call);
    throw error;
  }
}

function getResultText({ services }: Session, result: unknown): string | undefined {
  return services.memories.tracksConversations ? stringifyResult(result) : undefined;
}

/** A call that the judge cleared makes no value trusted, not even through its result. */
function isUntrustedOutcome({ notes }: Call['action'], outcome: CallOutcome): boolean {
  return notes?.judge?.cleared !== undefined || ('result' in outcome && outcome.untrusted === true);
}

function createEvents({ action }: Call, outcome: CallOutcome, text?: string): RunEvent[] {
  const untrusted = isUntrustedOutcome(action, outcome) || undefined;
  if ('chunk' in outcome) return [{ type: 'output', action, output: outcome.chunk, untrusted }];
  if ('error' in outcome) return [{ type: 'error', action, error: outcome.error }];
  const { result: output, checked, failed, modelOutput } = outcome;
  const events: RunEvent[] = [];
  if (failed && !checked) events.push({ type: 'error', action, error: output });
  else if (!checked) events.push({ type: 'output', action, output, text, untrusted });
  if (modelOutput !== undefined) {
    const origin = `the model's view of a result of ${action.toolName}`;
    const modelText = stringifyResult(modelOutput) ?? '(unreadable)';
    events.push({ type: 'text', source: 'outsider', text: modelText, origin });
  }
  return events;
}

function createEndEvent({ action }: Call, outcome: CallOutcome, ending: Ending): RunEvent {
  if (!('result' in outcome) || ending === 'failed') return { type: 'failed', action };
  const untrusted = isUntrustedOutcome(action, outcome) || undefined;
  return { type: 'succeeded', action, output: outcome.result, untrusted };
}

/** The facts that end the call's lease, and that let a later turn recognise its answer. */
function createEndFacts(
  call: Call,
  outcome: CallOutcome,
  ending: Ending,
  text: string | undefined,
): SessionFact[] {
  const { session, action, id } = call;
  const { transcript } = session;
  const answer = { id, callId: action.callId, toolName: action.toolName, ending };
  if (!('result' in outcome) || ending === 'failed')
    return [...call.createLeaseFacts(), ...transcript.createAnswerFacts(answer)];
  const seenText = outcome.seenAs === undefined ? text : getResultText(session, outcome.seenAs);
  const untrusted =
    isUntrustedOutcome(action, outcome) || outcome.modelOutput !== undefined || undefined;
  return [
    ...call.createLeaseFacts(),
    ...transcript.createAnswerFacts({ ...answer, untrusted }, seenText),
  ];
}

function closeAsWithheld(call: Call): void {
  if (call.session.record.openIds.has(call.id))
    call.closeExecution({ type: 'end', id: call.id, outcome: 'withheld' }, 'withheld');
}

function* withholdOutcome(call: Call, result: RefusedResult): Coroutine<Completion> {
  closeAsWithheld(call);
  const error = call.recordRefusal({ ...result, decision: 'block', stage: 'postcondition' }, true);
  const isStoreFailure = result.rule === 'store' || result.rule === 'timeout';
  if (isStoreFailure) call.session.scheduleWrite();
  else yield* call.session.flushChanges();
  return { decision: 'block', error };
}
