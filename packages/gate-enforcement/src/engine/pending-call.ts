import { AsyncLocalStorage } from 'node:async_hooks';
import type {
  ApprovalRequest,
  MaybePromise,
  RefusedResult,
  ToolArgs,
  ValidationResult,
} from '@guarded-agents/gate-core';
import {
  combineFindings,
  createRefusedResult,
  isPromise,
  RUN_FINISHED,
} from '@guarded-agents/gate-core/internal';
import { Mutex } from '../state/mutex.ts';
import type { WaitingCall } from '../state/run-record.ts';
import type { SuspendedCall } from '../state/saved-run.ts';
import type { Session } from '../state/session.ts';
import type { AuthorizeOptions, CallEdit, CallRequest } from './call-request.ts';
import { Call, computeCallKey } from './call.ts';
import { awaitWithDeadline, DeadlineExceededError, type Coroutine } from './coroutine.ts';
import {
  ABORTED,
  ARGUMENTS_CHANGED,
  MonitorError,
  RUN_STATE_LOST,
  TERMINATED,
} from './engine-results.ts';
import { freezeArguments, matchesCopy } from './frozen-args.ts';
import { createDeadline } from './services.ts';

const BUDGET_STAGES = ['dfa', 'barriers'];

/** The call whose checks are running. A precondition may itself call a guarded tool. */
const evaluatedCalls = new AsyncLocalStorage<PendingCall>();

/** A call during `authorizeCall`. */
export class PendingCall extends Call {
  readonly request: CallRequest;
  readonly options: AuthorizeOptions;
  deadline: number;
  /** The request that the caller has waited for, until it is withdrawn. */
  answered: ApprovalRequest | undefined;
  /** An admission was sent and not answered, so the store may hold the call as open. */
  mayBeOpen = false;
  /** The request that was cancelled because it no longer covered the call. */
  withdrawn: ApprovalRequest | undefined;
  edit: CallEdit | undefined;
  /** The call whose check made this one. */
  readonly #outerCall: PendingCall | undefined;
  /** How many calls this call's checks have had admitted, at any depth. */
  #nestedAdmissionCount = 0;
  /** Present once this call holds its lock. The calls that its checks make then take this one. */
  #nestedMutex: Mutex | undefined;
  #isEvaluating = false;
  #evaluationCount = 0;
  #key: string | undefined;

  constructor(session: Session, request: CallRequest, options: AuthorizeOptions) {
    const { toolName, callId, kind, agentName } = request;
    const agents = typeof agentName === 'string' ? [agentName] : agentName;
    super(session, options.id, { toolName, toolArgs: {}, callId, kind, agents });
    this.request = request;
    this.options = options;
    this.answered = options.answered;
    this.deadline = createDeadline(session.services);
    const outerCall = evaluatedCalls.getStore();
    if (outerCall && outerCall.#isEvaluating) this.#outerCall = outerCall;
  }

  get key(): string {
    const { session, action, originalArgs: toolArgs, request } = this;
    return (this.#key ??= computeCallKey(session, { ...action, toolArgs }, request.namespace));
  }

  /** Present if the call has paused for a request. Most runs have none, and need no `key`. */
  get waiting(): WaitingCall | undefined {
    const { waiting } = this.session.record;
    return waiting.size > 0 ? waiting.get(this.key) : undefined;
  }

  /** Present if the call was admitted earlier, and a nested pause interrupted its handler. */
  get suspended(): SuspendedCall | undefined {
    const { suspended } = this.session.record;
    return suspended.size > 0 ? suspended.get(this.key) : undefined;
  }

  /** The frozen copy of the model's arguments, even after an edit. */
  get originalArgs(): ToolArgs {
    return this.edit?.originalArgs ?? this.action.toolArgs;
  }

  /** Gives the stages, approvers and the log a copy that cannot be changed. */
  freezeArguments(): void {
    const toolArgs = this.options.shownArgs ?? freezeArguments(this.request.toolArgs);
    this.action = Object.freeze({ ...this.action, toolArgs });
  }

  /** The refusal for a call that can no longer run, whatever its checks say. */
  getCancellation(): RefusedResult | undefined {
    const { session, request, options, answered } = this;
    if (session.services.closeSignal.aborted) return TERMINATED;
    const cancellation = request.signal?.aborted ? ABORTED : undefined;
    if (session.services.policy.mode !== 'shadow') {
      if (session.record.isFinished) return createRefusedResult(RUN_FINISHED);
      if (session.runJournal.hasLostRunFacts) return RUN_STATE_LOST;
      const isApprovedCall = !answered || answered.callKey === this.key;
      if (!isApprovedCall || !matchesCopy(request.toolArgs, this.originalArgs))
        return ARGUMENTS_CHANGED;
    }
    return cancellation ?? options.getCancellation?.();
  }

  /** Runs the stages, and adds the adapter's finding. It throws if they exceed the deadline. */
  *evaluateStages(approved: boolean): Coroutine<ValidationResult> {
    const { services, state } = this.session;
    this.snapshot = services.snapshot;
    const { monitor, policy } = this.snapshot;
    const { store } = services;
    const isEnforced = policy.mode === 'enforce';
    const throwMonitorError = (cause: unknown): never => {
      throw new MonitorError('', { cause });
    };
    let result: MaybePromise<ValidationResult>;
    this.#nestedAdmissionCount = 0;
    this.#evaluationCount++;
    this.#isEvaluating = true;
    try {
      try {
        result = evaluatedCalls.run(this, () =>
          monitor.validateAction(this.action, state, { store, approved }),
        );
      } catch (error) {
        return throwMonitorError(error);
      }
      if (isPromise(result)) {
        const deadline = isEnforced ? this.deadline : undefined;
        result = yield* awaitWithDeadline(result.catch(throwMonitorError), deadline);
      }
    } finally {
      this.#isEvaluating = false;
    }
    if (this.#nestedAdmissionCount > 0) result = yield* this.#recheckBudgets(result);
    // The monitor bounds a stage in shadow mode, whose time must not count against the call.
    if (!isEnforced) this.deadline = createDeadline(services);
    this.assertDeadline();
    const finding = this.request.getAdapterFinding?.(this.action.toolArgs);
    if (!finding) return result;
    return combineFindings([...result.findings, finding], result.claims, result.notes);
  }

  /** Whether the session has changed. Admissions by the call's own checks cause one re-evaluation at most. */
  isStale(evaluatedRevision: number): boolean {
    if (this.snapshot !== this.session.services.snapshot) return true;
    const toleratedCount = this.#evaluationCount > 1 ? this.#nestedAdmissionCount : 0;
    return this.session.revision > evaluatedRevision + toleratedCount;
  }

  /** Takes the session's lock. Its holder's wait for the judge does not count against the deadline. */
  *acquireLock(): Coroutine<Disposable> {
    const journal = this.session.sharedJournal;
    const { reviewMs } = journal;
    const lock = yield* awaitWithDeadline(this.#findMutex().acquire());
    this.#nestedMutex = new Mutex();
    this.deadline += journal.reviewMs - reviewMs;
    return lock;
  }

  /** Makes the evaluations that are in progress stale, since this call has used budgets. */
  markAdmitted(): void {
    this.session.sharedJournal.revision++;
    for (let outer = this.#outerCall; outer; outer = outer.#outerCall)
      if (outer.session === this.session && outer.#isEvaluating) outer.#nestedAdmissionCount++;
  }

  assertDeadline(): void {
    if (Date.now() > this.deadline) throw new DeadlineExceededError('The deadline was exceeded.');
  }

  /** Whether a stored run has used its `timeoutSeconds`, according to this process's replica. */
  *isRunOverdue(hasRequest: boolean): Coroutine<boolean> {
    const { services, record, state } = this.session;
    const { timeoutSeconds, mode } = services.policy;
    if (timeoutSeconds === undefined || mode === 'shadow') return false;
    // A call that waits or pauses is in a process that has a timer for its run.
    if (this.options.escalation !== 'retry') return false;
    yield* record.clock.refreshRequests(services.store, state.tenantId, this.deadline);
    return record.clock.getElapsedMs(services.store.now(), hasRequest) > timeoutSeconds * 1000;
  }

  /** A call that a check makes would deadlock on a lock that the checked call holds. */
  #findMutex(): Mutex {
    const outer = this.#outerCall;
    if (outer?.session !== this.session || !outer.#isEvaluating)
      return this.session.sharedJournal.evaluationMutex;
    return outer.#nestedMutex ?? outer.#findMutex();
  }

  /** The calls that a check made may have used a budget that an earlier check had read. */
  *#recheckBudgets(result: ValidationResult): Coroutine<ValidationResult> {
    const { services, state } = this.session;
    const options = { store: services.store, stages: BUDGET_STAGES };
    const checking = this.snapshot.monitor.validateAction(this.action, state, options);
    const added = (yield* awaitWithDeadline(checking)).findings.filter(
      ({ stage, rule, decision }) =>
        !result.findings.some(
          (known) => known.stage === stage && known.rule === rule && known.decision === decision,
        ),
    );
    if (added.length === 0) return result;
    return combineFindings([...result.findings, ...added], result.claims, result.notes);
  }
}
