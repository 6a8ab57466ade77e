import { randomUUID } from 'node:crypto';
import {
  ToolExecutionBlocked,
  type AgentState,
  type Json,
  type MaybePromise,
  type RefusedResult,
  type RequestDraft,
  type RunIdentity,
} from '@guarded-agents/gate-core';
import {
  createRefusedResult,
  isShadowed,
  mapMaybeAsync,
  RUN_FINISHED,
} from '@guarded-agents/gate-core/internal';
import type { AdmittedCall } from '../adapter/admitted-call.ts';
import type { PerformOptions } from '../adapter/execute-call.ts';
import { releaseRun, saveRun, type RunClaim } from '../approvals/paused-run.ts';
import { authorizeCall } from '../engine/authorize-call.ts';
import type { AuthorizeOptions, CallRequest } from '../engine/call-request.ts';
import { computeCallKey } from '../engine/call.ts';
import { runCoroutine, type Coroutine } from '../engine/coroutine.ts';
import { ABORTED, RESUMED_ELSEWHERE, TERMINATED } from '../engine/engine-results.ts';
import { matchesCopy } from '../engine/frozen-args.ts';
import { createDeadline, type Services } from '../engine/services.ts';
import { createLocalSession, createRunStart } from '../state/open-session.ts';
import type { Session } from '../state/session.ts';
import type { TranscriptItem } from '../state/transcript.ts';
import { AbortLinks } from './abort-links.ts';
import { decideCall, type CallDecision } from './decide-call.ts';
import { attachRun, type Pause } from './run-results.ts';
import { RunTimeout } from './run-timeout.ts';
import { findScope, getCurrentScope, runInScope, type Scope } from './scope.ts';

interface RunSetup {
  readonly identity?: RunIdentity;
  /** The caller's own signal. */
  readonly signal?: AbortSignal;
  readonly isDefaultRun?: boolean;
  readonly claim?: RunClaim;
}

/** One run of a wrapped agent in this process, as its adapter drives it. */
export class Run {
  readonly state: AgentState;
  /** True for calls outside any run, where a refusal must be thrown: no model is there to read it. */
  readonly isDefaultRun: boolean;
  /** Aborted by the caller's signal, or by the run's timeout. Absent when there is neither. */
  readonly signal: AbortSignal | undefined;
  /** The refusal that ends this run. The adapter lets the turn finish, stops, and rejects with it. */
  block: ToolExecutionBlocked | undefined;
  /** The first error that was given to `setFatalError`. */
  fatalError: unknown;
  pause: Pause | undefined;

  /** @internal */ readonly session: Session;
  /** @internal */ readonly timeout: RunTimeout | undefined;
  /** @internal */ readonly approvalWaits = new Set<AbortController>();

  readonly #scope: Scope;
  readonly #claim: RunClaim | undefined;
  readonly #presentedKeys = new Set<string>();
  readonly #abortLinks = new AbortLinks();
  #finishing: MaybePromise<void> | undefined;
  #callCount = 0;

  /** @internal */
  constructor(
    services: Services,
    { identity = {}, signal, isDefaultRun = false, claim }: RunSetup,
  ) {
    const start = claim
      ? { ...claim.saved, framework: null, pausedRun: { ...claim.stored, saved: null } }
      : { ...createRunStart(services, identity), isDefaultRun };
    // A run may be resumed several times, and the ids of its calls must differ each time.
    this.session = createLocalSession(services, claim ? randomUUID() : start.state.runId, start);
    this.state = this.session.state;
    this.isDefaultRun = isDefaultRun;
    this.signal = signal;
    this.#claim = claim;
    this.#scope = { run: this, outer: isDefaultRun ? undefined : findLiveScope() };

    if (isDefaultRun) {
      this.read([{ role: 'unknown', origin: 'whatever led to a call outside any run' }]);
      return;
    }
    if (this.readsTranscript)
      this.session.addLoadTask(() => this.session.transcript.readIdentity());
    const { timeoutSeconds } = services.policy;
    if (timeoutSeconds === undefined) return;
    const controller = this.controllerAfter(signal);
    this.signal = controller.signal;
    this.timeout = new RunTimeout(timeoutSeconds, claim?.saved.elapsedMs ?? 0, (error) => {
      controller.abort(error);
      void this.finish(true);
    });
  }

  get finished(): boolean {
    return this.session.record.isFinished;
  }

  /** False when no stage needs the model's input, so that an adapter can skip collecting it. */
  get readsTranscript(): boolean {
    return this.session.services.memories.tracksConversations;
  }

  /** False once `replied` has no use, so that an adapter can skip collecting the model's text. */
  get awaitsReplies(): boolean {
    return this.session.transcript.awaitsReplies;
  }

  /** Whether a call awaits approval, so that the framework's interruption must be saved. */
  get hasPausedCalls(): boolean {
    return this.session.record.waiting.size > 0;
  }

  /** Whether a store failure or `terminate` ended this resumed run before its first admission. */
  get isResumable(): boolean {
    const { block } = this;
    return block !== undefined && this.#isRetryableResumeFailure(block);
  }

  /** A controller that `source` aborts too, while this run or one of its handlers lasts. */
  controllerAfter(source: AbortSignal | undefined): AbortController {
    const controller = new AbortController();
    if (source) this.#abortLinks.link(source, controller);
    return controller;
  }

  /** Runs `work` so that the guards that it reaches, however late, find this run. */
  enter<T>(work: () => T): T {
    return runInScope(this.#scope, work);
  }

  /**
   * Reports the model's input to the stages: instructions, messages and history. Items that they
   * already have are skipped. It never throws: if it fails, the next call is refused.
   */
  read(items: readonly TranscriptItem[]): void {
    const { session } = this;
    if (this.readsTranscript && items.length > 0)
      session.addLoadTask(() => session.transcript.readItems(items));
  }

  /**
   * Reports the model's own text, as the history will hold it. Without this, a turn with no call
   * counts as unrecorded history in a conversation that has no id.
   */
  replied(text: string): void {
    this.session.transcript.addReply(text);
  }

  /** Lets a later run recognise this one's history by a provider's id, such as that of a response. */
  link(id: string): void {
    this.session.transcript.linkProviderId(id);
  }

  /**
   * Reports that the framework answered a call without reaching the guard, as for a schema error,
   * so that the answer does not count as unrecorded history in the next turn.
   */
  answeredByFramework(callId: string, toolName: string): void {
    const { session } = this;
    if (session.record.answers.some((answer) => answer.callId === callId)) return;
    session.appendFacts(
      session.transcript.createAnswerFacts({ callId, toolName, ending: 'refused' }),
    );
  }

  /** Keeps an error that the framework would swallow. Later calls are refused, and the run rejects with it. */
  setFatalError(error: unknown): void {
    if (!this.isDefaultRun) this.fatalError ??= error;
  }

  /** Runs `check`, and rethrows its error after passing that to `setFatalError`. */
  runFatalCheck<T>(check: () => T): T {
    try {
      return check();
    } catch (error) {
      this.setFatalError(error);
      throw error;
    }
  }

  /** Decides a call, awaits approval if need be, and admits it. No handler may start without this. */
  decide(
    request: CallRequest & { readonly canPause?: false },
  ): MaybePromise<Exclude<CallDecision, { type: 'paused' }>>;
  decide(request: CallRequest): MaybePromise<CallDecision>;
  decide(request: CallRequest): MaybePromise<CallDecision> {
    return runCoroutine(this.createDecision(request, false));
  }

  /**
   * For frameworks that ask whether to interrupt before they run a tool: the request that the call
   * must pause for, if any. It admits and refuses nothing, so `decide` must still follow.
   */
  mustPause(request: CallRequest): MaybePromise<RequestDraft | undefined> {
    const options = { ...this.#createOptions({ ...request, canPause: true }), isPreview: true };
    if (options.escalation !== 'pause') return undefined;
    return mapMaybeAsync(
      runCoroutine(authorizeCall(this.session, this.#applyEnclosingCall(request), options)),
      (preview) => (preview.decision === 'escalate' ? preview.request : undefined),
    );
  }

  /**
   * Decides a call, runs its handler and checks the outcome.
   *
   * @param refuse - Creates the answer to a refused call or a withheld outcome.
   */
  guard<T, Refused>(
    request: Omit<CallRequest, 'canPause'>,
    handler: (call: AdmittedCall) => MaybePromise<T>,
    refuse: (error: ToolExecutionBlocked) => Refused,
    options?: PerformOptions<T>,
  ): MaybePromise<T | Refused> {
    return mapMaybeAsync(this.decide(request), (decision) =>
      decision.type === 'admitted'
        ? decision.call.perform(handler, refuse, options)
        : refuse(decision.error),
    );
  }

  /** Saves the run with the framework's own state, and creates its requests. `pauseOf` then finds it. */
  async save(framework: Json): Promise<Pause> {
    const elapsedMs = this.timeout?.elapsedMs ?? 0;
    this.pause = await runCoroutine(
      saveRun(this.session, framework, elapsedMs, this.#presentedKeys),
    );
    return this.pause;
  }

  /** Runs work that comes before `complete`, such as restoring state. Its failure ends the run. */
  async prepare<T>(work: () => MaybePromise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      throw await this.fail(error);
    }
  }

  /** Runs the framework to its end, under the timeout, and rejects if a refusal ended the run. */
  async complete<T>(work: () => MaybePromise<T>): Promise<T> {
    try {
      const result = await this.withRunTimeout(this.enter(work));
      if (this.fatalError ?? this.block) throw this.block;
      await this.finish();
      return this.attach(result);
    } catch (error) {
      throw await this.fail(error);
    }
  }

  /** As `complete`, for a stream. The run also ends when its reader stops early. */
  async *iterate<T>(source: AsyncIterable<T>): AsyncGenerator<T, void, undefined> {
    const iterator = this.enter(() => source[Symbol.asyncIterator]());
    const readNext = (): MaybePromise<IteratorResult<T>> =>
      this.withRunTimeout(this.enter(() => iterator.next()));
    let isOpen = true;
    try {
      for (let step = await readNext(); !step.done; step = await readNext()) yield step.value;
      isOpen = false;
      if (this.fatalError ?? this.block) throw this.block;
    } catch (error) {
      throw await this.fail(error);
    } finally {
      // A resumed run whose reader stops before its first admission stays resumable.
      await this.finish(isOpen && this.hasPausedCalls);
      const closing = Promise.try(() =>
        this.enter(() => (isOpen ? iterator.return?.() : undefined)),
      );
      const closed = closing.catch(() => undefined);
      // A source that hangs must not delay its own timeout.
      if (!this.timeout?.error) await closed;
    }
  }

  /** Rejects with `GateTimeoutError` if the run's time is up before `value` settles. */
  withRunTimeout<T>(value: MaybePromise<T>): MaybePromise<T> {
    return this.timeout ? Promise.race([this.timeout.expiry, value]) : value;
  }

  /** Marks an object as this run's, for `getState` and `pauseOf`. */
  attach<T>(resultOrError: T): T {
    attachRun(resultOrError, this.session.services, this);
    return resultOrError;
  }

  /** Ends a run that the framework failed, and returns the error to throw: GATE's own, if it was the cause. */
  async fail(error: unknown): Promise<unknown> {
    const cause = this.fatalError ?? this.block ?? this.timeout?.error ?? error;
    await this.finish(cause !== this.block);
    return this.attach(cause);
  }

  /** Ends the run. Calls that are left over from it are refused. It never rejects. */
  finish(hasFailed = false): MaybePromise<void> {
    if (this.finished) return this.#finishing;
    this.session.appendFacts([{ type: 'finish' }]);
    this.timeout?.pause();
    for (const wait of this.approvalWaits) wait.abort();
    this.releaseIfIdle();
    return (this.#finishing = runCoroutine(this.#storeEnding(hasFailed || this.isResumable)));
  }

  /** @internal */
  createDecision(request: CallRequest, isSynchronous: boolean): Coroutine<CallDecision> {
    const options = this.#createOptions(request, isSynchronous);
    return decideCall(this, this.#applyEnclosingCall(request), options);
  }

  /** @internal The refusal for any further call of a run that was aborted, has failed or has ended. */
  getCancellation(): RefusedResult | undefined {
    if (this.finished && this.session.services.policy.mode !== 'shadow')
      return createRefusedResult(RUN_FINISHED);
    if (this.isResumable) return this.block?.result;
    return this.signal?.aborted || this.fatalError ? ABORTED : undefined;
  }

  /** @internal Sets `block` if this refusal ends the run. */
  refuseCall(error: ToolExecutionBlocked, { signal }: CallRequest): CallDecision {
    const { monitor, policy } = this.session.services;
    if (this.isDefaultRun || this.finished || this.signal?.aborted || signal?.aborted)
      return { type: 'refused', error };
    const isFinal =
      error.result === TERMINATED ||
      error.result === RESUMED_ELSEWHERE ||
      this.#isRetryableResumeFailure(error);
    if (isFinal || policy.onBlock === 'throw') this.block ??= error;
    for (const stage of monitor.stages) {
      const finding = !isShadowed(policy, stage.name) && stage.stopsRun?.(this.state);
      if (finding)
        this.block ??= new ToolExecutionBlocked(error.toolName, createRefusedResult(finding));
    }
    return { type: 'refused', error };
  }

  /** @internal */
  releaseIfIdle(): void {
    if (this.finished && this.session.localExecutionIds.size === 0) this.#abortLinks.release();
  }

  #isRetryableResumeFailure({ stage, result }: ToolExecutionBlocked): boolean {
    const isRetryable =
      stage === 'monitor' && ['store', 'timeout', 'terminated'].includes(result.rule);
    return isRetryable && this.session.record.isClaimPending;
  }

  #createOptions(request: CallRequest, isSynchronous = false): AuthorizeOptions {
    const { session } = this;
    if (this.#claim) this.#presentedKeys.add(computeCallKey(session, request, request.namespace));
    const canPause =
      request.canPause && session.services.policy.onEscalate === 'pause' && !this.isDefaultRun;
    return {
      id: `${session.id}-${++this.#callCount}`,
      escalation: isSynchronous ? 'retry' : canPause ? 'pause' : 'wait',
      isSynchronous,
      getCancellation: () => this.getCancellation(),
    };
  }

  #applyEnclosingCall(request: CallRequest): CallRequest {
    const outerCall = getCurrentScope()?.call;
    // Another enforcement that guards the same handler has admitted it with these arguments only.
    if (
      outerCall &&
      outerCall.run !== this &&
      matchesCopy(request.toolArgs, outerCall.action.toolArgs)
    )
      request = { ...request, parseEdit: undefined };
    const enclosing = findScope((run) => run === this)?.call?.action.agents;
    if (!enclosing) return request;
    return { ...request, agentName: [...new Set([enclosing, request.agentName ?? []].flat())] };
  }

  *#storeEnding(hasFailed: boolean): Coroutine<void> {
    const { session } = this;
    // A store that has already exceeded one deadline must not delay the refusal by another.
    const deadline = session.isLoadOverdue ? Date.now() : createDeadline(session.services);
    try {
      if (!session.isLoadOverdue) yield* session.loadState(deadline);
    } catch {
      // What was not read counts as unrecorded history in the next run.
    }
    session.transcript.storeMarkers();
    yield* session.flushChanges(deadline);
    if (this.#claim && !this.pause) yield* releaseRun(session, this.#claim, hasFailed);
  }
}

// A run that starts another as it ends must not be kept alive by it, and so on down the chain.
function findLiveScope(): Scope | undefined {
  let scope = getCurrentScope();
  while (scope?.run.finished) scope = scope.outer;
  return scope;
}
