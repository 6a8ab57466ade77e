import {
  getCurrentScope,
  getSharedGlobal,
  PausedRunIndex,
  type Run,
  type ToolEnforcement,
} from '@guarded-agents/gate-enforcement';
import type { Agent } from '@mastra/core/agent';
import type { FullOutput } from '@mastra/core/stream';

/** A type alias, so that it is assignable to `Json`. */
export type Turn = {
  readonly memory?: { readonly thread: string; readonly resource?: string };
  /** The user's messages in the run's input. Processors and memory may add others. */
  readonly userTexts: readonly string[];
};

/** What `run.save` stores. Mastra's storage holds the messages. */
export type SavedState = Turn & { version: 1; mastraRunId: string; callIds: string[] };

export const { agentRuns, constantInstructions, describingContexts } = getSharedGlobal(
  'mastra/1',
  () => ({
    agentRuns: new WeakMap<Run, AgentRun>(),
    constantInstructions: new WeakMap<ToolEnforcement, string[]>(),
    /** The request contexts under which a wrapped agent's tools are listed, and never executed. */
    describingContexts: new WeakSet<object>(),
  }),
);

export const findAgentRun = (): AgentRun | undefined =>
  agentRuns.get(getCurrentScope()?.run as Run);

/** One run of a wrapped agent, with its sub-agents. */
export class AgentRun {
  readonly enforcement: ToolEnforcement;
  readonly agent: Agent;
  readonly run: Run;
  readonly turn: Turn;
  /** The policy names of MCP tools by tool id, since a converted tool no longer names its server. */
  readonly mcpNames = new Map<string, string>();
  /** The outermost agent's calls that GATE has suspended, and those that reached a decision. */
  readonly pausedCallIds = new Set<string>();
  readonly presentedCallIds = new Set<string | undefined>();
  /** By call id: a copy of each result that the next prompt should hold unchanged. */
  readonly releasedResults = new Map<string | undefined, unknown>();
  readonly #pausedRuns: PausedRunIndex | undefined;

  constructor(enforcement: ToolEnforcement, agent: Agent, run: Run, turn: Turn) {
    const { store, approvalQueue, policy } = enforcement;
    this.enforcement = enforcement;
    this.agent = agent;
    this.run = run;
    this.turn = turn;
    if (turn.memory && approvalQueue && policy.onEscalate === 'pause')
      this.#pausedRuns = new PausedRunIndex(store, approvalQueue, run.state);
    agentRuns.set(run, this);
  }

  async withdrawPausedTurns(): Promise<void> {
    await this.#pausedRuns?.withdrawRuns(['thread', this.turn.memory?.thread as string]);
  }

  /** Runs `work` to the end of the run, and saves the run if one of its calls awaits approval. */
  completeRun(work: () => Promise<FullOutput | undefined>): Promise<FullOutput | undefined> {
    const { run, turn } = this;
    return run.complete(async () => {
      const output = await work();
      if (output) run.replied(output.text);
      if (!output || !run.hasPausedCalls || run.block || run.signal?.aborted) return output;
      await this.#pausedRuns?.addRun(run.state.runId, [['thread', turn.memory?.thread as string]]);
      const [mastraRunId, callIds] = [output.runId as string, [...this.pausedCallIds]];
      await run.save({ ...turn, version: 1, mastraRunId, callIds } satisfies SavedState);
      return output;
    });
  }
}
