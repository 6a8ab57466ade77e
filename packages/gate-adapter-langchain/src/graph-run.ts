import type { RequestDraft } from '@guarded-agents/gate-core';
import type { Run } from '@guarded-agents/gate-enforcement';
import { GraphInterrupt } from '@langchain/langgraph';
import {
  getAmbientConfig,
  getCheckpointId,
  getOwnThreadId,
  getThreadId,
  isCheckpointed,
  isContinuation,
  saveResumeValues,
  type Graph,
  type GraphConfig,
} from './compat/graph.ts';
import { graphRuns, graphScopes, type ActiveEnforcement, type WrappedGraph } from './context.ts';
import { HaltControl } from './halt-control.ts';
import { TranscriptReader } from './history/transcript-reader.ts';
import { CallOutcomeCache, type CallAttempt } from './pause/call-outcome-cache.ts';
import { getLatestState } from './pause/checkpointer.ts';
import { createApprovalInterrupt, withdrawPausedRun } from './pause/interrupts.ts';
import { saveGraph, type RunProgress } from './pause/saved-graph.ts';
import type { ToolInvocation } from './tools/tool-invocation.ts';

/** One run of a wrapped graph: its start, its halt after a refusal, and its pause for an approval. */
export class GraphRun {
  readonly run: Run;
  readonly active: ActiveEnforcement;
  /** The caller's options, with GATE's signal and control. */
  readonly config: GraphConfig;
  readonly reader: TranscriptReader;
  readonly #wrapped: WrappedGraph;
  readonly #control: HaltControl;
  readonly #cache: CallOutcomeCache;
  readonly #isResumed: boolean;
  /** Absent when the run is nested in another graph's task, or has no thread. */
  readonly #ownThreadId: string | undefined;
  #isStarted = false;
  #isSaving = false;
  #pausedToolName: string | undefined;

  /** @param progress - What a resumed run saved. */
  constructor(wrapped: WrappedGraph, run: Run, config: GraphConfig, progress?: RunProgress) {
    const { enforcement, graph } = wrapped;
    this.run = run;
    this.active = { enforcement, run, graphRun: this };
    this.#wrapped = wrapped;
    this.#control = new HaltControl(config.control ?? getAmbientConfig()?.control);
    this.config = { ...config, control: this.#control, ...(run.signal && { signal: run.signal }) };
    this.#isResumed = progress !== undefined;
    this.reader = new TranscriptReader(run, progress?.textDigests);
    this.reader.readInstructions(wrapped.instructions);
    this.#ownThreadId = getOwnThreadId(graph, config);
    this.#cache = new CallOutcomeCache(progress?.outcomes ?? (this.#isPausable ? [] : undefined));
    graphRuns.set(run, this).set(this.#control, this);
  }

  /** Whether the run must end once the calls of this turn have results. */
  get isHalted(): boolean {
    return (this.run.block ?? this.run.fatalError) !== undefined;
  }

  get #isPausable(): boolean {
    return this.#ownThreadId !== undefined && this.active.enforcement.policy.onEscalate === 'pause';
  }

  drainIfHalted(): void {
    if (this.isHalted) this.#control.isHalted = true;
  }

  /** Starts the framework. The graph's iterator ends the run, unless `start` fails before it. */
  async launch(start: (config: GraphConfig) => unknown): Promise<unknown> {
    const { run, config } = this;
    return run.attach(await run.prepare(() => run.enter(() => start(config))));
  }

  /** Returns true once, for the wrapped graph. */
  claimRoot(graph: Graph): boolean {
    return !this.#isStarted && (this.#isStarted = graph === this.#wrapped.graph);
  }

  /** Only a task that is checkpointed on the run's own thread restarts after an interrupt. */
  canPause({ taskConfig }: ToolInvocation): boolean {
    const isSaved = isCheckpointed(taskConfig) && graphScopes.getStore()?.canResume !== false;
    return this.#isPausable && isSaved && getThreadId(taskConfig) === this.#ownThreadId;
  }

  createInterrupt({ taskConfig }: ToolInvocation, request: RequestDraft): Error {
    this.#pausedToolName ??= request.toolName;
    saveResumeValues(taskConfig);
    return createApprovalInterrupt(request, this.#ownThreadId);
  }

  /** Makes a call, unless it completed before its task restarted. */
  trackCall(invocation: ToolInvocation, attemptCall: CallAttempt): Promise<unknown> {
    // The task was interrupted before this call arrived, and repeats it after the resume.
    if (this.#isSaving && this.canPause(invocation)) return Promise.reject(new GraphInterrupt());
    return this.#cache.runOnce(invocation, attemptCall);
  }

  /** Yields the wrapped graph's `chunks`, and saves the run if a call paused it. */
  async *streamChunks(input: unknown, chunks: AsyncGenerator): AsyncGenerator {
    const { run } = this;
    // A stream fails with the signal's reason, without waiting for this generator.
    const attachReason = (): unknown => run.attach(run.signal?.reason);
    run.signal?.addEventListener('abort', attachReason);
    // A consumer may stop at the interrupt, so it receives none until the run is saved.
    const deferredChunks: unknown[] = [];
    try {
      await this.#prepareThread(input);
      for await (const chunk of chunks) {
        if (this.#pausedToolName === undefined) yield chunk;
        else deferredChunks.push(chunk);
      }
      if (this.#pausedToolName !== undefined) await this.#pauseRun(this.#pausedToolName);
    } finally {
      run.signal?.removeEventListener('abort', attachReason);
    }
    if (!this.isHalted) yield* deferredChunks;
  }

  /** Withdraws a run that is paused on the thread, and reports the history and `input`. */
  async #prepareThread(input: unknown): Promise<void> {
    const [{ graph }, config] = [this.#wrapped, this.config];
    const threadId = getThreadId(config, graph.config, getAmbientConfig());
    if (threadId === undefined || typeof graph.checkpointer !== 'object')
      return this.reader.readInput(undefined, input);
    const configurable: GraphConfig['configurable'] = {
      thread_id: threadId,
      ...graph.config?.configurable,
      ...config.configurable,
    };
    const state = await graph.getState({ configurable });
    if (!this.#isResumed && this.#ownThreadId !== undefined) {
      const latest = configurable.checkpoint_id
        ? await getLatestState(graph, config, configurable.thread_id)
        : state;
      const isLatest = getCheckpointId(latest.config) === getCheckpointId(state.config);
      await withdrawPausedRun(this.active.enforcement, latest, isLatest && isContinuation(input));
    }
    this.reader.readInput(state.values, input);
  }

  async #pauseRun(toolName: string): Promise<void> {
    // A task that makes all of a turn's calls fails at the first interrupt, while the others run on.
    await this.#cache.waitUntilIdle();
    if (!this.isHalted) {
      this.#isSaving = true;
      const outcomes = [...(this.#cache.outcomes?.values() ?? [])];
      const progress = { outcomes, textDigests: this.reader.listDigests() };
      await this.run.save(await saveGraph(this.#wrapped.graph, this.config, progress, toolName));
    } else if (!this.run.isResumable) {
      // A refusal ends the run, so no request is created. One more step answers the interrupted calls.
      this.#control.isHalted = false;
      this.#cache.occurrenceCounts.clear();
      const configurable = { ...this.config.configurable, checkpoint_id: undefined };
      await this.#wrapped.graph.invoke(null, { ...this.config, runId: undefined, configurable });
    }
  }
}
