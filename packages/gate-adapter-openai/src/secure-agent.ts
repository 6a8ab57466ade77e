import type { RunIdentity } from '@guarded-agents/gate-core';
import { BaseSecureAgent } from '@guarded-agents/gate-enforcement';
import type {
  AgentInputItem,
  NonStreamRunOptions,
  RunResult,
  RunState,
  StreamedRunResult,
  StreamRunOptions,
} from '@openai/agents-core';
import { GuardedRun, type WrappedAgentContext } from './runs/guarded-run.ts';
import { streamRun } from './runs/streamed-run.ts';
import type { AnyAgent, RunInput, RunOptions } from './sdk-types.ts';

/** An agent of the OpenAI Agents SDK whose tools run only after a decision. */
export class SecureOpenAIAgent<TAgent extends AnyAgent = AnyAgent> extends BaseSecureAgent {
  readonly #context: WrappedAgentContext;

  /** @internal */
  constructor(context: WrappedAgentContext) {
    super(context.enforcement);
    this.#context = context;
  }

  /**
   * Runs the agent as the SDK's `run` does.
   * @param input A user message, history items or a `RunState`.
   * @param options The SDK's run options.
   * @param run The run's identity, such as its `userId` and `conversationId`.
   * @throws ToolExecutionBlocked if a call is refused under `onBlock: throw`.
   * @throws AdapterError if the run reaches a tool or an agent that cannot be guarded.
   */
  async invoke<TContext = undefined>(
    input: string | AgentInputItem[] | RunState<TContext, TAgent>,
    options?: NonStreamRunOptions<TContext, TAgent>,
    run?: RunIdentity,
  ): Promise<RunResult<TContext, TAgent>> {
    const guarded = await this.#startRun(options as RunOptions, run);
    return guarded.runToEnd(() => guarded.prepareInput(input as RunInput)) as Promise<never>;
  }

  /**
   * Streams a run. The errors of `invoke` reject the stream and its `completed`.
   * @param input A user message, history items or a `RunState`.
   * @param options The SDK's run options.
   * @param run The run's identity, such as its `userId` and `conversationId`.
   */
  async stream<TContext = undefined>(
    input: string | AgentInputItem[] | RunState<TContext, TAgent>,
    options?: Partial<StreamRunOptions<TContext, TAgent>>,
    run?: RunIdentity,
  ): Promise<StreamedRunResult<TContext, TAgent>> {
    const guarded = await this.#startRun(options as RunOptions, run);
    const getInput = (): Promise<RunInput> => guarded.prepareInput(input as RunInput);
    return streamRun(guarded, getInput, options?.signal) as Promise<never>;
  }

  /**
   * Continues a paused run.
   * @param runId The `runId` of the pause.
   * @param options The SDK's run options. Pass `context` again unless it is plain JSON.
   * @throws AdapterError if the run is unknown, withdrawn, or already resumed.
   */
  resume<TContext = undefined>(
    runId: string,
    options?: NonStreamRunOptions<TContext, TAgent>,
  ): Promise<RunResult<TContext, TAgent>>;
  resume<TContext = undefined>(
    runId: string,
    options: StreamRunOptions<TContext, TAgent>,
  ): Promise<StreamedRunResult<TContext, TAgent>>;
  async resume(runId: string, runOptions: object = {}): Promise<unknown> {
    const options = runOptions as RunOptions & { stream?: boolean };
    const { run, framework } = await this.enforcement.resumeRun(runId, { signal: options.signal });
    const guarded = new GuardedRun(this.#context, run, options);
    const getInput = (): Promise<RunInput> => guarded.restoreState(framework);
    return options.stream
      ? streamRun(guarded, getInput, options.signal)
      : guarded.runToEnd(getInput);
  }

  async #startRun(options: RunOptions = {}, identity?: RunIdentity): Promise<GuardedRun> {
    const conversationId =
      identity?.conversationId ?? options.conversationId ?? (await options.session?.getSessionId());
    const run = this.enforcement.startRun(identity, { conversationId, signal: options.signal });
    return new GuardedRun(this.#context, run, options);
  }
}
