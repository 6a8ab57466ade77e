import type { GateConfig, RunIdentity, ToolArgs } from '@guarded-agents/gate-core';
import type { SecureAgent } from '../adapter/secure-agent.ts';
import type { EnforcementOptions } from '../options.ts';
import type { Pause } from '../runs/run-results.ts';

/** What an adapter may have no use for. The kit leaves out the tests that need it. */
export type Feature =
  /** Streamed runs. */
  | 'streams'
  /** `onBlock: throw`. */
  | 'throw'
  /** A schema that runs in this process, and fills in defaults. */
  | 'defaults'
  /** `onEscalate: pause`. */
  | 'pause'
  /** A second turn that carries the history of the first. */
  | 'conversations'
  /** `setPolicy`, and wrapping an agent again after `terminate`. */
  | 'policy-changes'
  /** Options that the host may omit or misspell, such as `approvalQueue`. */
  | 'options'
  /** A run that the adapter starts and ends, with its timeout, identity and `getState(result)`. */
  | 'runs';

export interface TestTool {
  readonly name: string;
  /**
   * `typed` is `z.object({ text: z.string(), amount: z.number().default(10) })`. `open` passes
   * on whatever the model sent, validating as little as the framework permits.
   */
  readonly schema: 'typed' | 'open';
  /** Call it with the arguments that the framework gives the tool. */
  readonly body: (args: ToolArgs) => Promise<string>;
}

export interface ModelCall {
  readonly id: string;
  readonly name: string;
  /** As a provider sends them: JSON text, which may be malformed. */
  readonly arguments: string;
}

/** One request to the model, with the whole conversation so far. */
export interface ModelRequest {
  /** The latest message of the user. */
  readonly prompt: string;
  /** The id of each tool call in the history. */
  readonly callIds: readonly string[];
  /** Each tool result in the history, with all that the model can read of it. */
  readonly results: readonly { readonly callId: string; readonly text: string }[];
}

/** Either calls, to be made in parallel, or the final text. */
export interface ModelReply {
  readonly calls: readonly ModelCall[];
  readonly text: string;
}

export interface AgentSetup {
  readonly tools: readonly TestTool[];
  /** The framework's model must hand each request to this. Allow a run at least 10 requests. */
  readonly model: (request: ModelRequest) => Promise<ModelReply>;
  /** Outlives the agent, as a database would. Keep sessions or a checkpointer in it. */
  readonly storage: Map<string, unknown>;
  /** Give the agent the driver's `hostedTool` too. */
  readonly hosted: boolean;
}

export interface Turn {
  readonly prompt: string;
  /** Turns with the same thread are one conversation. */
  readonly thread: string;
  /** Use the framework's stream, read it to its end, and report each event. */
  readonly stream: boolean;
  /** `kind` is compared between a bare and a guarded run, so it holds no random id or time. */
  readonly onEvent: (kind: string, event: unknown) => void;
  readonly signal?: AbortSignal;
  /** The `run` argument of a wrapped agent. */
  readonly identity?: RunIdentity;
}

export interface TurnResult {
  /** The model's final text. */
  readonly text: string;
  /** What the wrapped agent returned, for `getState` and `pauseOf`. */
  readonly result: unknown;
}

/** How the kit works one framework and its adapter. A run that fails rejects with its own error. */
export interface Driver<Agent = unknown, Secure extends SecureAgent = SecureAgent> {
  readonly without?: readonly Feature[];
  /** The policy's name for a tool that runs at the provider, if the framework has such tools. */
  readonly hostedTool?: string;
  /** The adapter runs a call with an approver's edited arguments. Otherwise it must refuse that call. */
  readonly supportsEdits?: boolean;
  /** Builds new tools and a new agent. */
  createAgent(setup: AgentSetup): Agent | Promise<Agent>;
  wrapAgent(
    agent: Agent,
    config: GateConfig,
    options: EnforcementOptions,
  ): Secure | Promise<Secure>;
  /** Runs a turn through `secure`, or on the bare framework when that is undefined. */
  run(agent: Agent, secure: Secure | undefined, turn: Turn): Promise<TurnResult>;
  /** Needed for `pause`. `turn` is the one that paused. It may resume plainly though that was streamed. */
  resume?(agent: Agent, secure: Secure, runId: string, turn: Turn): Promise<TurnResult>;
  /** Needed for `pause`: the adapter's own export. */
  pauseOf?(result: unknown): Pause | undefined;
}
