import { setMaxListeners } from 'node:events';
import {
  AdapterError,
  ConfigError,
  GateError,
  matchesPattern,
  type AgentState,
  type ApprovalRequest,
  type ApprovalService,
  type ApproveOptions,
  type GateConfig,
  type GateMonitor,
  type Json,
  type Policy,
  type RunIdentity,
  type Store,
  type TenantApprovals,
  type ToolArgs,
} from '@guarded-agents/gate-core';
import type { AdmittedCall } from './adapter/admitted-call.ts';
import { claimRun } from './approvals/paused-run.ts';
import { getPolicyDigest } from './approvals/requests.ts';
import type { Authorization, CallOutcome, CallRequest, Completion } from './engine/call-request.ts';
import { runCoroutine, runCoroutineSync } from './engine/coroutine.ts';
import { PolicyProvider } from './engine/policy-provider.ts';
import type { Services } from './engine/services.ts';
import { flushBarriers, publishBarriers } from './state/published-barriers.ts';
import { StoredSessions, type SessionRef } from './engine/stored-sessions.ts';
import { resolveStore, type EnforcementOptions } from './options.ts';
import type { CallDecision } from './runs/decide-call.ts';
import { finishAfterStream } from './runs/finish-after-stream.ts';
import { parseIdentity } from './runs/run-identity.ts';
import { getAttachedState } from './runs/run-results.ts';
import { Run } from './runs/run.ts';
import { findScope } from './runs/scope.ts';
import { Memories } from './state/memories.ts';
import { StateCache } from './state/state-cache.ts';
import type { TranscriptItem } from './state/transcript.ts';
import { emitWarning } from './warning.ts';

export type CallOptions = Omit<CallRequest, 'toolName' | 'toolArgs' | 'canPause'>;

export interface StartOptions {
  /** The framework's own thread or session id, for a run that names no `conversationId`. */
  readonly conversationId?: string;
  readonly signal?: AbortSignal;
}

/** Enforces one policy on the tools of one wrapped agent, and keeps each run's state apart. */
export class ToolEnforcement {
  readonly store: Store;
  readonly approvalQueue: ApprovalService | undefined;
  readonly #provider: PolicyProvider;
  readonly #services: Services;
  readonly #closing = new AbortController();
  readonly #sessions: StoredSessions;
  #defaultRun: Run;

  /**
   * @param monitor - The monitor for `config`.
   * @param config - The policy.
   * @param options - The store, the approval queue, the audit log, plug-ins and contracts.
   * @throws ConfigError if an option is not valid, or `monitor` has another policy.
   */
  constructor(monitor: GateMonitor, config: GateConfig, options: EnforcementOptions = {}) {
    if (!monitor.usesPolicy(config)) {
      throw new ConfigError([
        { path: [], message: 'The monitor was made for another policy. Give both the same one.' },
      ]);
    }
    const extended = monitor.withExtensions(options);
    this.store = resolveStore(extended, options);
    const provider = (this.#provider = new PolicyProvider(extended, options));
    this.approvalQueue = options.approvalQueue;
    // Each call that awaits approval listens here.
    setMaxListeners(0, this.#closing.signal);
    this.#services = {
      get snapshot() {
        return provider.snapshot;
      },
      get monitor() {
        return provider.snapshot.monitor;
      },
      get policy() {
        return provider.snapshot.policy;
      },
      get recorder() {
        return provider.snapshot.recorder;
      },
      store: this.store,
      queue: options.approvalQueue,
      onDecision: options.onDecision,
      memories: new Memories(this.monitor.stages),
      conversations: new StateCache(
        this.store,
        () => `${getPolicyDigest(this.#services)} ${this.#services.memories.listVersions().join()}`,
      ),
      closeSignal: this.#closing.signal,
    };
    this.#sessions = new StoredSessions(this.#services);
    publishBarriers(this.store, this.policy);
    this.#defaultRun = new Run(this.#services, { isDefaultRun: true });
  }

  /** The monitor of the policy in force. */
  get monitor(): GateMonitor {
    return this.#provider.snapshot.monitor;
  }

  /** The policy in force. */
  get policy(): Policy {
    return this.#provider.snapshot.policy;
  }

  /** Whether `close` was called. */
  get isClosed(): boolean {
    return this.#closing.signal.aborted;
  }

  /** The current run, and outside any run the default run. */
  get run(): Run {
    return findScope((run) => this.ownsRun(run))?.run ?? this.#defaultRun;
  }

  /** The current run's state, and outside any run the default run's. */
  get state(): AgentState {
    return this.run.state;
  }

  /** @internal Aborted by `close`. */
  get closeSignal(): AbortSignal {
    return this.#closing.signal;
  }

  /**
   * Replaces the policy from the next decision on, also in runs that have started.
   *
   * @param config - The new policy, with the same `agentId`, `tenantId` and `onEscalate`.
   * @returns False if `config` equals the policy in force.
   * @throws ConfigError, and changes nothing, if `config` is not valid for this agent.
   */
  setPolicy(config: GateConfig): boolean {
    this.#assertOpen();
    const record = this.#provider.replacePolicy(config, this.store);
    if (!record) return false;
    const { memories, recorder } = this.#services;
    memories.addStages(this.monitor.stages);
    publishBarriers(this.store, this.policy);
    if (!recorder) return true;
    const { session } = this.#defaultRun;
    session.writer.deferChanges({ records: [record] });
    void runCoroutine(session.flushChanges());
    return true;
  }

  ownsRun(run: Run): boolean {
    return run.session.services === this.#services;
  }

  /** The state of the run that returned or threw this. */
  getStateByResult(resultOrError: unknown): AgentState {
    return getAttachedState(resultOrError, this.#services);
  }

  /**
   * Decides a call of a run that any process on the store may be serving. After an escalation,
   * submit the same call again: it is allowed once after its request is approved.
   *
   * @param session - The run, and whose it is.
   * @param call - The call. Its handler must be completed within `leaseSeconds` (600 by default).
   * @throws ConfigError if `session` or `leaseSeconds` is not valid, or its run belongs to another user.
   */
  async authorizeCall(
    session: SessionRef,
    call: Omit<CallRequest, 'canPause'> & { readonly leaseSeconds?: number },
  ): Promise<Authorization> {
    return runCoroutine(this.#sessions.authorizeCall(session, call));
  }

  /**
   * Checks what an allowed call's handler produced, and ends its execution.
   *
   * @param executionId - From `authorizeCall`, in any process. It can be completed once.
   * @param outcome - `{ result }`, `{ error }`, or one `{ chunk }` of a stream.
   * @throws ConfigError unless `outcome` has exactly one of these keys.
   */
  async completeCall(executionId: string, outcome: CallOutcome): Promise<Completion> {
    const completion = await runCoroutine(this.#sessions.completeCall(executionId, outcome));
    // In shadow mode, an execution that was admitted during a store outage is not in the store.
    return this.policy.mode === 'shadow' ? { decision: 'allow' } : completion;
  }

  /**
   * Reports the model's input to the stages, for the runs that `authorizeCall` serves.
   *
   * @param session - If it has no `runId`, a `user` item starts its conversation's next run.
   * @throws If the store fails, except in shadow mode. The model must then not receive the items.
   */
  async readInput(session: SessionRef, items: readonly TranscriptItem[]): Promise<void> {
    try {
      await runCoroutine(this.#sessions.readInput(session, items));
    } catch (error) {
      if (this.policy.mode !== 'shadow' || error instanceof ConfigError) throw error;
      emitWarning(
        "The model's input could not be stored. Shadow mode continues without it.",
        error,
      );
    }
  }

  /** A new run for an adapter to drive, with `complete`, `iterate`, or `enter` and `finish`. */
  startRun(intentOrRun?: string | RunIdentity, { conversationId, signal }: StartOptions = {}): Run {
    this.#assertOpen();
    const identity = parseIdentity(intentOrRun);
    return new Run(this.#services, {
      identity:
        conversationId === undefined || identity.conversationId !== undefined
          ? identity
          : { ...identity, conversationId },
      signal,
    });
  }

  /** Claims a paused run, and gives it back with the state that its adapter saved. */
  async resumeRun(
    runId: string,
    { signal }: Pick<StartOptions, 'signal'> = {},
  ): Promise<{ run: Run; framework: Json }> {
    this.#assertOpen();
    const claim = await runCoroutine(claimRun(this.#services, runId));
    return {
      run: new Run(this.#services, { claim, signal }),
      framework: claim.saved.framework,
    };
  }

  /** The ids of runs that were answered and not yet resumed. */
  async resumable(): Promise<string[]> {
    return this.store.listResumableRuns(this.policy.agentProfile.agentId);
  }

  /**
   * Runs `work` in a run of its own. A refusal that `work` catches stays caught. If `work` returns
   * a stream, the run lasts until that ends.
   */
  async withRun<T>(
    intentOrRun: string | RunIdentity | undefined,
    work: () => T | Promise<T>,
  ): Promise<T> {
    const run = this.startRun(intentOrRun);
    try {
      return run.attach(await finishAfterStream(run, await run.withRunTimeout(run.enter(work))));
    } catch (error) {
      await run.finish();
      throw run.attach(error);
    }
  }

  /** Replaces the default run by a new run. For one run at a time: servers use `withRun`. */
  beginRun(intentOrRun?: string | RunIdentity): void {
    if (!this.#defaultRun.isDefaultRun && !this.#defaultRun.finished) {
      throw new AdapterError(
        'beginRun serves one run at a time. Call finishRun first, or use withRun.',
      );
    }
    this.#defaultRun = this.startRun(intentOrRun);
  }

  /** Ends the run of `beginRun`, and leaves its state readable. */
  finishRun(): void {
    void this.#defaultRun.finish();
  }

  /** Admits a call, after approval if need be, or throws `ToolExecutionBlocked`. */
  async beforeCall(
    toolName: string,
    toolArgs: ToolArgs,
    options?: CallOptions,
  ): Promise<AdmittedCall> {
    return getAdmittedCall(await this.run.decide({ ...options, toolName, toolArgs }));
  }

  /** Gives back the call's result, or withholds it by throwing `ToolExecutionBlocked`. */
  async afterCall<T>(call: AdmittedCall, result: T): Promise<T> {
    const withheld = await call.finish(result);
    if (withheld) throw withheld;
    return result;
  }

  /** An escalation creates its request and throws. The same call passes once after approval. */
  syncBeforeCall(toolName: string, toolArgs: ToolArgs, options?: CallOptions): AdmittedCall {
    this.assertSynchronous(toolName);
    return getAdmittedCall(
      runCoroutineSync(this.run.createDecision({ ...options, toolName, toolArgs }, true)),
    );
  }

  syncAfterCall<T>(call: AdmittedCall, result: T): T {
    const withheld = runCoroutineSync(call.complete({ result }));
    if (withheld) throw withheld;
    return result;
  }

  /** Throws unless this tool's calls can be decided without a promise. */
  assertSynchronous(toolName: string): void {
    this.#provider.addRequirement(`sync:${toolName}`, (monitor) => {
      const stage = monitor.findAsynchronousStage(toolName);
      if (stage === undefined && this.store.synchronous) return;
      const cause = stage === undefined ? 'the store' : `the ${stage} stage`;
      throw new AdapterError(
        `"${toolName}" cannot have a sync guard, because ${cause} is asynchronous. Guard it without "sync".`,
      );
    });
  }

  /**
   * Accepts a tool that runs where GATE cannot decide on it.
   *
   * @param run - A run whose model has the tool, and so may read its results, which are untrusted.
   * @throws AdapterError unless the policy's `unmediatedTools` names the tool.
   */
  acceptUnmediated(toolName: string, reason: string, run?: Run): void {
    this.#provider.addRequirement(`unmediated:${toolName}`, ({ policy }) => {
      if (policy.unmediatedTools?.some((pattern) => matchesPattern(pattern, toolName))) return;
      throw new AdapterError(
        `GATE cannot guard "${toolName}": ${reason}. Replace it with a local function tool, or accept it unguarded by listing it under unmediatedTools in the policy.`,
      );
    });
    run?.read([{ role: 'unknown', origin: `the results of ${toolName}` }]);
  }

  /**
   * Compares the policy with the agent's tools, and warns about undescribed ones.
   *
   * @param toolNames - The tools that the host defines. Never pass a name from a model.
   * @param agentNames - The sub-agents that the host defines.
   * @param delegationNames - Handoffs and tools that only run a sub-agent, which need no entry in the policy.
   * @throws ConfigError if a rule has a near miss of one of these names, and matches nothing.
   */
  reviewTools(
    toolNames: readonly string[],
    agentNames: readonly string[] = [],
    delegationNames: readonly string[] = [],
  ): void {
    const allNames = [...toolNames, ...delegationNames];
    this.monitor.names.declareNames(allNames, agentNames);
    const issues = this.monitor.names.findNearMisses(allNames, agentNames);
    if (issues.length > 0) throw new ConfigError(issues);
    for (const stage of this.monitor.stages) {
      const advice = stage.advise?.(toolNames);
      if (advice) emitWarning(advice);
    }
  }

  /** As the queue's, for the policy's tenant. */
  approve(
    id: string,
    approverId: string,
    note?: string,
    options?: ApproveOptions,
  ): Promise<ApprovalRequest> {
    return this.#answerRequest((queue) => queue.approve(id, approverId, note, options));
  }

  reject(id: string, approverId: string, reason?: string): Promise<ApprovalRequest> {
    return this.#answerRequest((queue) => queue.reject(id, approverId, reason));
  }

  /** No guarded handler starts afterwards. The store and the queue stay open for their other users. */
  async close(): Promise<void> {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort();
    this.#defaultRun.timeout?.pause();
    await runCoroutine(this.#defaultRun.session.flushChanges());
    await flushBarriers(this.store, this.policy);
    await this.#provider.close();
  }

  async #answerRequest(
    answer: (queue: TenantApprovals) => Promise<ApprovalRequest>,
  ): Promise<ApprovalRequest> {
    const { queue } = this.#services;
    if (!queue) throw new AdapterError('No approval is pending: this agent has no approvalQueue.');
    try {
      return await answer(queue.forTenant(this.policy.tenantId));
    } catch (error) {
      throw error instanceof GateError ? new AdapterError(error.message, { cause: error }) : error;
    }
  }

  #assertOpen(): void {
    if (this.#closing.signal.aborted) throw new AdapterError('This agent was terminated.');
  }
}

function getAdmittedCall(decision: CallDecision): AdmittedCall {
  if (decision.type === 'admitted') return decision.call;
  throw decision.type === 'refused'
    ? decision.error
    : new TypeError('A call paused without canPause.');
}
