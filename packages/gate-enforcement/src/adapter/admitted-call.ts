import {
  AdapterError,
  type CallSpan,
  type MaybePromise,
  type RefusedResult,
  type ToolAction,
  type ToolExecutionBlocked,
} from '@guarded-agents/gate-core';
import { computeFingerprint, mapMaybeAsync } from '@guarded-agents/gate-core/internal';
import type {
  Authorization,
  CallEdit,
  CallOutcome,
  CallRequest,
  FinishOptions,
} from '../engine/call-request.ts';
import { Call, computeCallKey } from '../engine/call.ts';
import { completeCall } from '../engine/complete-call.ts';
import { runCoroutine, type Coroutine } from '../engine/coroutine.ts';
import { ABORTED, ARGUMENTS_CHANGED, TERMINATED } from '../engine/engine-results.ts';
import { matchesCopy } from '../engine/frozen-args.ts';
import { marshalToolArgs } from '../guards/marshal-tool-args.ts';
import type { Run } from '../runs/run.ts';
import { getCurrentScope, runInScope } from '../runs/scope.ts';
import {
  executeCall,
  isAsyncGenerator,
  streamChunks,
  type PerformOptions,
} from './execute-call.ts';

type Withheld = ToolExecutionBlocked | undefined;

/** A call whose handler may run, once. End it with `finish`, `fail` or `suspend`. */
export class AdmittedCall {
  readonly run: Run;
  readonly action: ToolAction;
  /** Present if an approver edited the call. The handler must then receive `edit.input`. */
  readonly edit: CallEdit | undefined;
  /** The refusal that ended the call after its admission, if any. */
  refusal: ToolExecutionBlocked | undefined;
  readonly #call: Call;
  readonly #request: CallRequest;
  readonly #span: CallSpan | undefined;
  /** The copy shares the host's class instances, whose fields approvers were shown too. */
  readonly #approvedDigest: string | undefined;
  #isStarted = false;
  #isPerformed = false;
  #isEnded = false;

  /** @internal */
  constructor(
    run: Run,
    request: CallRequest,
    { executionId, action, requestId, edit }: Extract<Authorization, { decision: 'allow' }>,
  ) {
    const { session } = run;
    this.run = run;
    this.action = action;
    this.edit = edit;
    this.#request = request;
    this.#call = new Call(session, executionId.slice(session.id.length + 1), action);
    this.#call.requestId = requestId;
    this.#approvedDigest = requestId && computeFingerprint(action.toolArgs);
    this.#span = session.services.recorder?.startSpan?.(this.#call.identity);
    session.localExecutionIds.add(this.#call.id);
  }

  get ended(): boolean {
    return this.#isEnded;
  }

  /**
   * Runs the handler, or one step of a streaming one, so that calls inside it are known to be nested.
   *
   * @throws ToolExecutionBlocked, and ends the call, if the agent was terminated or the arguments
   *   have changed since the decision.
   * @throws AdapterError if the call has ended.
   */
  enter<T>(handler: () => T): T {
    if (this.#isEnded) throw this.refusal ?? this.#createReuseError();
    if (this.#isStarted) return this.runInScope(handler);
    const refusal = this.cancelIfInvalid(false);
    if (refusal) throw refusal;
    this.#isStarted = true;
    return mapMaybeAsync(this.runInScope(handler), (output) => {
      // A generator's handler starts only when it is first read.
      if (isAsyncGenerator(output)) this.#isStarted = this.#haveArgumentsChanged();
      return output;
    }) as T;
  }

  /**
   * Runs the handler, checks its result, its chunks or its error, and ends the call.
   *
   * @param refuse - Creates the answer when the outcome is withheld.
   * @throws AdapterError if the call was already performed.
   * @throws ToolExecutionBlocked if the agent was terminated.
   */
  perform<T, Refused>(
    handler: (call: AdmittedCall) => MaybePromise<T>,
    refuse: (error: ToolExecutionBlocked) => Refused,
    options: PerformOptions<T> = {},
  ): MaybePromise<T | Refused> {
    if (this.#isPerformed || this.#isEnded) throw this.#createReuseError();
    this.#isPerformed = true;
    if (this.run.session.services.closeSignal.aborted) throw this.cancelIfInvalid(false);
    return runCoroutine(executeCall(this, handler, refuse, options));
  }

  /**
   * Yields each chunk of a streamed result once it is checked, and ends the call with the stream.
   *
   * @throws ToolExecutionBlocked, and stops the handler, when a chunk is withheld.
   */
  stream<T, Return>(source: AsyncIterable<T, Return>): AsyncGenerator<T, Return, undefined> {
    return streamChunks(this, source, {});
  }

  /** Checks one chunk of a result. If it is withheld, the call has ended. */
  check(chunk: unknown): MaybePromise<Withheld> {
    return runCoroutine(this.complete({ chunk }));
  }

  /** Checks the result and ends the call. Pass the result on only if this returns `undefined`. */
  finish(result: unknown, options?: FinishOptions): MaybePromise<Withheld> {
    return runCoroutine(this.complete({ result, ...options }));
  }

  /**
   * Ends a call whose handler threw.
   *
   * @throws ToolExecutionBlocked if the error's text is withheld.
   */
  fail(error: unknown): MaybePromise<void> {
    if (this.#isEnded) return;
    return mapMaybeAsync(runCoroutine(this.complete({ error })), (withheld) => {
      if (withheld) throw withheld;
    });
  }

  /** The framework interrupted the handler, and presents the call again when the run resumes. */
  suspend(): void {
    if (this.#isEnded) return;
    const { session, id } = this.#call;
    const toolArgs = this.edit?.originalArgs ?? this.action.toolArgs;
    const key = computeCallKey(session, { ...this.action, toolArgs }, this.#request.namespace);
    this.#call.closeExecution({ type: 'suspend', id, key });
    this.#markEnded();
  }

  /** @internal */
  *complete(outcome: CallOutcome): Coroutine<Withheld> {
    if (this.refusal) return this.refusal;
    const { session, id } = this.#call;
    // A result that arrives after the call has ended is still checked.
    if (this.#isEnded && !('chunk' in outcome)) {
      if (outcome.checked || 'error' in outcome) return undefined;
      outcome = { chunk: outcome.result };
    }
    try {
      const completion = yield* completeCall(session, id, outcome);
      if (completion.decision === 'block') this.#setRefusal(completion.error);
      return this.refusal;
    } finally {
      if (!session.record.openIds.has(id)) this.#markEnded();
    }
  }

  /** @internal */
  runInScope<T>(handler: () => T): T {
    const { run } = this;
    const scope = getCurrentScope();
    const span = this.#span;
    const outer = scope?.run === run ? scope.outer : scope;
    return runInScope({ run, call: this, outer }, span ? () => span.enter(handler) : handler);
  }

  /** @internal Ends the call with a refusal if it can no longer run as it was admitted. */
  cancelIfInvalid(includesRun = true): Withheld {
    const { session, id } = this.#call;
    const { closeSignal, policy } = session.services;
    let result: RefusedResult | undefined = closeSignal.aborted ? TERMINATED : undefined;
    if (includesRun)
      result ??= this.#request.signal?.aborted ? ABORTED : this.run.getCancellation();
    if (!result && this.#haveArgumentsChanged()) {
      if (policy.mode !== 'shadow') result = ARGUMENTS_CHANGED;
      else if (!includesRun)
        this.#call.reportDecision(this.#call.createDecisionEvent(ARGUMENTS_CHANGED, 'allow'));
    }
    if (!result) return undefined;
    this.#call.closeExecution({ type: 'end', id, outcome: 'failed' });
    this.#markEnded();
    this.#setRefusal(this.#call.recordRefusal(result));
    void runCoroutine(session.flushChanges());
    return this.refusal;
  }

  #haveArgumentsChanged(): boolean {
    const { toolArgs } = this.action;
    const digest = this.#approvedDigest;
    const current = this.edit
      ? marshalToolArgs(undefined, [this.edit.input])
      : this.#request.toolArgs;
    if (!matchesCopy(current, toolArgs)) return true;
    return digest !== undefined && digest !== computeFingerprint(toolArgs);
  }

  #setRefusal(error: ToolExecutionBlocked): void {
    this.refusal = error;
    this.run.refuseCall(error, this.#request);
  }

  #markEnded(): void {
    if (this.#isEnded) return;
    const { session, id } = this.#call;
    this.#isEnded = true;
    session.localExecutionIds.delete(id);
    this.#span?.end(session.record.executions.get(id)?.entry.outcome);
    this.run.releaseIfIdle();
  }

  #createReuseError(): AdapterError {
    return new AdapterError(
      `The admitted call to "${this.action.toolName}" was already executed. Each execution needs its own decision.`,
    );
  }
}
