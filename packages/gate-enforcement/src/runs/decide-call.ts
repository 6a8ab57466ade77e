import type {
  ApprovalRequest,
  ApprovalService,
  RequestDraft,
  ToolExecutionBlocked,
} from '@guarded-agents/gate-core';
import { createRefusedResult } from '@guarded-agents/gate-core/internal';
import { AdmittedCall } from '../adapter/admitted-call.ts';
import { authorizeCall } from '../engine/authorize-call.ts';
import type { AuthorizeOptions, CallRequest } from '../engine/call-request.ts';
import { Call } from '../engine/call.ts';
import { awaitWithDeadline, type Coroutine } from '../engine/coroutine.ts';
import { createFailureResult } from '../engine/engine-results.ts';
import { waitUntilEnabled } from '../stops/stop-check.ts';
import type { Run } from './run.ts';

export type CallDecision =
  | { readonly type: 'admitted'; readonly call: AdmittedCall }
  | { readonly type: 'refused'; readonly error: ToolExecutionBlocked }
  /** Interrupt the framework, then `save` the run. The call is presented again after the resume. */
  | { readonly type: 'paused'; readonly request: RequestDraft };

/** Authorizes a call whose handler runs in this process, and awaits approval in the mode `wait`. */
export function* decideCall(
  run: Run,
  request: CallRequest,
  options: AuthorizeOptions,
): Coroutine<CallDecision> {
  const { session } = run;
  for (let attempt = options; ;) {
    const authorization = yield* authorizeCall(session, request, attempt);
    if (authorization.decision === 'block') return run.refuseCall(authorization.error, request);
    if (authorization.decision === 'allow') {
      const call = new AdmittedCall(run, request, authorization);
      // The run may have ended, or the arguments changed, while the admission was committed.
      const error = call.cancelIfInvalid();
      return error ? { type: 'refused', error } : { type: 'admitted', call };
    }
    const { requestId, result, isHeld = false } = authorization;
    if (options.escalation === 'pause' && !isHeld)
      return { type: 'paused', request: authorization.request };
    const reason = `${result.reason} Request ${requestId} awaits approval.`;
    const pending = { stage: 'hitl', rule: 'pending', decision: 'escalate', reason } as const;
    let refusal = createRefusedResult(pending, [pending, ...result.findings]);
    if (options.escalation === 'wait' || isHeld) {
      try {
        const answered = yield* waitForAnswer(
          run,
          authorization.request as ApprovalRequest,
          request,
          isHeld,
        );
        const shownArgs = attempt.shownArgs ?? authorization.action.toolArgs;
        attempt = { ...options, answered, shownArgs };
        continue;
      } catch (error) {
        refusal = createFailureResult('monitor', error, request.toolName, session.services.policy);
      }
    }
    const call = new Call(session, options.id, authorization.action);
    call.requestId = requestId;
    const error = call.recordRefusal(refusal);
    yield* session.flushChanges();
    return run.refuseCall(error, request);
  }
}

function* waitForAnswer(
  run: Run,
  request: ApprovalRequest,
  { signal: callSignal }: CallRequest,
  isHeld: boolean,
): Coroutine<ApprovalRequest> {
  const { services } = run.session;
  const { queue, closeSignal } = services;
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const signals = [closeSignal, run.signal, callSignal].filter((signal) => signal !== undefined);
  for (const signal of signals) signal.addEventListener('abort', abort);
  if (run.finished || signals.some((signal) => signal.aborted)) abort();
  run.approvalWaits.add(controller);
  run.timeout?.pause();
  try {
    return yield* awaitWithDeadline(
      isHeld
        ? waitUntilEnabled(services, request, controller.signal)
        : (queue as ApprovalService).wait(request, controller.signal),
    );
  } finally {
    run.timeout?.resume();
    run.approvalWaits.delete(controller);
    for (const signal of signals) signal.removeEventListener('abort', abort);
  }
}
