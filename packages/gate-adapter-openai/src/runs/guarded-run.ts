import type { Json, ToolExecutionBlocked } from '@guarded-agents/gate-core';
import { parseSavedState, type Run, type ToolEnforcement } from '@guarded-agents/gate-enforcement';
import type { Runner } from '@openai/agents-core';
import type { Build } from '../compat/builds.ts';
import { inspectState } from '../compat/run-state.ts';
import { Conversation } from '../history/conversation.ts';
import { toItems } from '../history/input-items.ts';
import { RunTranscript } from '../history/run-transcript.ts';
import { getItemKey, Interruptions } from '../pause/interruptions.ts';
import type { AnyAgent, AnyResult, AnyState, RunInput, RunOptions } from '../sdk-types.ts';
import { abandonBatch } from '../tools/computer.ts';
import { contextEnforcements, getRun, guardedRuns, loops, type Loop } from './run-context.ts';

/** What all runs of one wrapped agent share. */
export interface WrappedAgentContext {
  readonly agent: AnyAgent;
  readonly build: Build;
  readonly enforcement: ToolEnforcement;
  readonly runner: Pick<Runner, 'run'>;
  /** The `instructions` of the reachable agents at wrapping. Only these strings are trusted. */
  readonly constantInstructions: ReadonlySet<unknown>;
  /** The SDK's result of a handoff to each reachable agent. */
  readonly transferMessages: ReadonlySet<unknown>;
}

/** The adapter's state of a paused run. */
type SavedState = {
  /** The SDK's serialized `RunState`, which has its own version. */
  readonly state: string;
  readonly requests: Record<string, string>;
  readonly sessionId?: string;
};

const FORMAT = { adapterName: 'OpenAI Agents', requiredKey: 'state' } as const;

/** Drives the SDK through one GATE run, which may take several passes of the SDK's loop. */
export class GuardedRun {
  readonly context: WrappedAgentContext;
  readonly run: Run;
  readonly transcript: RunTranscript;
  readonly interruptions: Interruptions;
  /** The outermost loop of the current pass. */
  loop: Loop = {};

  readonly #options: RunOptions;
  readonly #conversation: Conversation;
  #turnController: AbortController | undefined;
  #haltError: { state?: AnyState } | undefined;

  constructor(context: WrappedAgentContext, run: Run, options: RunOptions) {
    this.context = context;
    this.run = getRun(context.enforcement, run);
    this.transcript = new RunTranscript(run, context);
    this.interruptions = new Interruptions(context.enforcement, run);
    this.#options = options;
    this.#conversation = new Conversation(context.enforcement, run, options);
    guardedRuns.set(run, this);
  }

  /** Reports a new run's input to the stages, and returns the input for the SDK. */
  async prepareInput(input: RunInput): Promise<RunInput> {
    const { session, conversationId, previousResponseId } = this.#options;
    if (typeof input === 'string' || Array.isArray(input)) {
      const unsent = await this.#conversation.open(conversationId);
      await this.#conversation.withdrawPausedRuns([previousResponseId]);
      this.transcript.readInput(toItems(input), [conversationId, previousResponseId], !!session);
      return unsent.length > 0 ? [...unsent, ...toItems(input)] : input;
    }
    const state = inspectState(input);
    await this.#conversation.open(conversationId ?? state.conversationId);
    await this.#conversation.withdrawPausedRuns(state.interruptions.map(getItemKey));
    const history = [...input.history, ...input.pendingInput];
    // With a session, the state's history includes items that the caller did not supply.
    this.transcript.readInput(
      session ? input.pendingInput : history,
      [state.conversationId, state.previousResponseId],
      !!session,
    );
    this.transcript.readFirstRequest(history);
    // A state holds the tools of its pending calls. If those are not guarded, they are listed again.
    const isGuarded = contextEnforcements.get(state.context) === this.context.enforcement;
    if (isGuarded || state.interruptions.length === 0) return input;
    return this.#parseState(input.toString(), state.context);
  }

  /** Returns the state of a paused run as the input for the SDK. */
  async restoreState(framework: Json): Promise<AnyState> {
    const saved = parseSavedState<SavedState>(framework, FORMAT);
    const state = await this.#parseState(saved.state, this.#options.context);
    await this.interruptions.restoreRequests(saved.requests);
    await this.#conversation.open(inspectState(state).conversationId, saved.sessionId);
    return state;
  }

  /** Runs the SDK without streaming until it ends, pauses or is blocked. */
  runToEnd(getInput: () => Promise<RunInput>): Promise<AnyResult> {
    const { run } = this;
    return run.complete(async () => {
      let result: AnyResult;
      try {
        const input = await getInput();
        // Only an abort makes the SDK save a turn to the session and then stop.
        this.#turnController = this.#conversation.session && run.controllerAfter(run.signal);
        const signal = this.#turnController?.signal ?? run.signal;
        result = await this.runLoop(input, { signal });
        while (await this.resolveInterruptions(result)) {
          this.#abortIfBlocked();
          result = await this.runLoop(result.state, { signal });
        }
      } catch (error) {
        const state = this.#haltError?.state;
        await this.handleFailure(state && new this.context.build.core.RunResult(state));
        throw error;
      }
      await this.handleResult(result);
      return result;
    });
  }

  /** Calls `Runner.run` once. */
  runLoop<Result = AnyResult>(
    input: RunInput,
    overrides: { signal?: AbortSignal; stream?: true },
  ): Promise<Result> {
    const { agent, runner } = this.context;
    const { session } = this.#conversation;
    const options = { ...this.#options, session, stream: false, ...overrides } as RunOptions;
    this.interruptions.resetContinuations();
    return this.#enterNewLoop(() => runner.run(agent, input, options)) as Promise<Result>;
  }

  /** Returns true if GATE resolved an interruption, so that the SDK's loop must run again. */
  resolveInterruptions({ state }: AnyResult): Promise<boolean> {
    return this.run.enter(() => loops.run(this.loop, () => this.interruptions.resolveAll(state)));
  }

  /** Called when each call of a turn has its result. A paused sibling gets one in a further pass. */
  endTurn(): void {
    // Throwing leaves the session as it was at the pause.
    if (this.run.isResumable) throw this.run.block;
    if (!this.loop.result && !this.run.hasPausedCalls) this.#abortIfBlocked();
  }

  /** Returns the error that stops the outermost loop before its next model request. */
  createHaltError(block: ToolExecutionBlocked): Error {
    if (!this.#conversation.providerId) return block;
    // The SDK attaches its state, which has the unsent results, only to this error class.
    const error = new this.context.build.core.ModelTimeoutError({ timeoutMs: 0 });
    return (this.#haltError = Object.assign(error, { message: block.message }));
  }

  /** Called when the SDK's loop has ended or has stopped at unresolved interruptions. */
  async handleResult(result: AnyResult): Promise<void> {
    const { run } = this;
    abandonBatch(this.loop);
    this.transcript.readOutput(result.newItems);
    await this.#conversation.close(result);
    if (run.fatalError ?? run.block) throw run.fatalError ?? run.block;
    if (run.readsTranscript && result.lastResponseId) run.link(result.lastResponseId);
    if (!run.hasPausedCalls || result.interruptions.length === 0) return;
    const { state, interruptions, lastResponseId } = result;
    await this.#conversation.registerPause([lastResponseId, ...interruptions.map(getItemKey)]);
    const requests = this.interruptions.saveRequests(state);
    const { sessionId } = this.#conversation;
    await run.save({ state: state.toString(), requests, sessionId } satisfies SavedState);
  }

  /** Called when the SDK's loop has thrown. The SDK saves nothing of a stream that fails. */
  async handleFailure(result: AnyResult | undefined, isStream = false): Promise<void> {
    abandonBatch(this.loop);
    await this.#conversation.close(result, isStream && !this.loop.isServerManaged);
  }

  #abortIfBlocked(): void {
    if (this.run.block && !this.loop.isServerManaged) this.#turnController?.abort(this.run.block);
  }

  /** The SDK binds a parsed state to the tools that it lists now, so this runs inside a loop. */
  #parseState(text: string, context: unknown): Promise<AnyState> {
    const { agent, build } = this.context;
    const { RunContext, RunState } = build.core;
    if (context === undefined) return this.#enterNewLoop(() => RunState.fromString(agent, text));
    const runContext = context instanceof RunContext ? context : new RunContext(context);
    return this.#enterNewLoop(() => RunState.fromStringWithContext(agent, text, runContext));
  }

  #enterNewLoop<T>(callback: () => T): T {
    this.loop = { root: this, path: '' };
    return loops.run(this.loop, callback);
  }
}
