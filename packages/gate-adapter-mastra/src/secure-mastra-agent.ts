import type { RunIdentity } from '@guarded-agents/gate-core';
import {
  AdapterError,
  BaseSecureAgent,
  parseSavedState,
  type ToolEnforcement,
} from '@guarded-agents/gate-enforcement';
import type { Agent, AgentExecutionOptions } from '@mastra/core/agent';
import type { MessageListInput } from '@mastra/core/agent/message-list';
import type { FullOutput, MastraModelOutput } from '@mastra/core/stream';
import { AgentRun, type SavedState } from './agent-run.ts';
import { ignoreMissingSuspension } from './compat/agent-members.ts';
import { RESUME_DATA } from './execute-call.ts';
import { startTurn, type RunOptions } from './start-turn.ts';

const FORMAT = { adapterName: 'Mastra', requiredKey: 'mastraRunId', version: 1 } as const;

/** A Mastra agent whose tool calls GATE decides. */
export class SecureMastraAgent extends BaseSecureAgent {
  readonly #agent: Agent;

  /** @internal */
  constructor(agent: Agent, enforcement: ToolEnforcement) {
    super(enforcement);
    this.#agent = agent;
  }

  /**
   * Runs `agent.generate`.
   *
   * @param run - Whose run this is. `options.memory.thread` is the default conversation id.
   * @throws ToolExecutionBlocked under `onBlock: throw`, once the refused call's turn has finished.
   */
  invoke<Output = undefined>(
    input: MessageListInput,
    options?: AgentExecutionOptions<Output>,
    run?: string | RunIdentity,
  ): Promise<FullOutput<Output>> {
    return this.#startTurn('generate', input, options, run);
  }

  /** As `invoke`, for `agent.stream`. A refusal that ends the run fails the output's streams and promises. */
  stream<Output = undefined>(
    input: MessageListInput,
    options?: AgentExecutionOptions<Output>,
    run?: string | RunIdentity,
  ): Promise<MastraModelOutput<Output>> {
    return this.#startTurn('stream', input, options, run);
  }

  /**
   * Continues a paused run, in any process that shares GATE's store and Mastra's storage.
   *
   * @param runId - From `pauseOf` or `resumable`.
   * @param options - The run's options that are not data, such as `toolsets` and `requestContext`.
   * @throws AdapterError if the run is unknown, withdrawn or already resumed.
   */
  async resume<Output = undefined>(
    runId: string,
    options?: AgentExecutionOptions<Output>,
  ): Promise<FullOutput<Output>> {
    const signal = options?.abortSignal;
    const { run, framework } = await this.enforcement.resumeRun(runId, { signal });
    const saved = await run.prepare(() => parseSavedState<SavedState>(framework, FORMAT));
    const agentRun = new AgentRun(this.enforcement, this.#agent, run, saved);
    const { memory, mastraRunId, callIds } = saved;
    const common = { memory, ...options, abortSignal: run.signal, runId: mastraRunId };
    const resumeCall = (toolCallId: string) =>
      this.#agent
        .resumeGenerate(RESUME_DATA, { ...common, toolCallId } as never)
        .catch(ignoreMissingSuspension) as Promise<FullOutput | undefined>;
    return agentRun.completeRun(async () => {
      let output: FullOutput | undefined;
      // Mastra resumes one call at a time, and may present its suspended siblings with it.
      for (const callId of callIds)
        if (!agentRun.presentedCallIds.has(callId)) output = await resumeCall(callId);
      const [pausedCallId] = agentRun.pausedCallIds;
      // Suspending a pending call again gives the output that the last resume lacked.
      if (pausedCallId !== undefined) output ??= await resumeCall(pausedCallId);
      if (output) return output;
      const message = `Run ${runId} is still suspended on a call that GATE did not pause. Resume that call through the agent.`;
      throw new AdapterError(message);
    }) as Promise<never>;
  }

  #startTurn(
    method: 'generate' | 'stream',
    input: MessageListInput,
    given: unknown,
    run?: string | RunIdentity,
  ): Promise<never> {
    const [agent, options] = [this.#agent, (given ?? {}) as RunOptions];
    const start = (linked: RunOptions): unknown => agent[method](input, linked as never);
    return startTurn(this.enforcement, { agent, method, input, options, start }, run) as never;
  }
}
