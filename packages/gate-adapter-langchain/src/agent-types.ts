import type { RunIdentity } from '@guarded-agents/gate-core';
import type { BaseSecureAgent, WrapOptions } from '@guarded-agents/gate-enforcement';
import type { Runnable, RunnableBatchOptions } from '@langchain/core/runnables';
import type { StreamEvent } from '@langchain/core/tracers/log_stream';
import type { IterableReadableStream } from '@langchain/core/utils/stream';
import type { GraphRunStream, StreamMode, StreamOutputMap } from '@langchain/langgraph';

/** What `createAgent`, `createReactAgent`, `StateGraph.compile` or `entrypoint` returns. */
export interface LangChainAgent {
  invoke(input: never, options?: never): Promise<unknown>;
  stream(input: never, options?: never): Promise<unknown>;
  streamEvents(input: never, options: never): unknown;
}

export type LangChainWrapOptions = WrapOptions<{ readonly name: string }>;

/** The user that the `auth` handler of LangGraph's server returned. */
export interface ServerUser {
  readonly identity: string;
  readonly permissions?: readonly string[];
  readonly [field: string]: unknown;
}

/** Maps the server's user, who is absent without authentication, to the fields of a run. */
export type GetServerRun = (user: ServerUser | undefined) => RunIdentity | Promise<RunIdentity>;

type MethodInput<Method> = Method extends (input: infer Input, options: never) => unknown
  ? Input
  : never;
type MethodOptions<Method> = Method extends (input: never, options?: infer Options) => unknown
  ? NonNullable<Options>
  : never;

type Input<Agent extends LangChainAgent> = MethodInput<Agent['invoke']>;
type Options<Agent extends LangChainAgent> = MethodOptions<Agent['invoke']>;
type Result<Agent extends LangChainAgent> = Awaited<ReturnType<Agent['invoke']>>;
type OneOrMany<T> = T | readonly T[];
type Encoding = 'text/event-stream' | undefined;
type StreamOptions<Agent extends LangChainAgent> = Omit<
  MethodOptions<Agent['stream']>,
  'streamMode' | 'subgraphs' | 'encoding'
>;

// A generic method cannot be given one more parameter, so each has a second form that takes `run`.
type StreamWithRun<Agent extends LangChainAgent> = <
  Mode extends StreamMode | StreamMode[] | undefined = undefined,
  Subgraphs extends boolean = false,
  Encoded extends Encoding = undefined,
>(
  input: Input<Agent>,
  options:
    | (StreamOptions<Agent> & { streamMode?: Mode; subgraphs?: Subgraphs; encoding?: Encoded })
    | undefined,
  run: RunIdentity | undefined,
) => Promise<
  IterableReadableStream<
    StreamOutputMap<
      Mode,
      Subgraphs,
      Partial<Result<Agent>>,
      Result<Agent>,
      string,
      unknown,
      unknown,
      Encoded
    >
  >
>;

interface StreamEventsWithRun<Agent extends LangChainAgent> {
  <Encoded extends Encoding = undefined>(
    input: Input<Agent>,
    options: Options<Agent> & { version: 'v1' | 'v2'; encoding?: Encoded },
    run: RunIdentity | undefined,
    filters?: Parameters<Runnable['streamEvents']>[2],
  ): IterableReadableStream<Encoded extends string ? Uint8Array : StreamEvent>;
  (
    input: Input<Agent>,
    options: Options<Agent> & { version: 'v3' },
    run: RunIdentity | undefined,
  ): Promise<GraphRunStream<Result<Agent>>>;
}

/** A wrapped agent. Inputs, options and results are the framework's own, and `run` comes third. */
export interface SecureLangChainAgent<
  Agent extends LangChainAgent = LangChainAgent,
> extends BaseSecureAgent {
  invoke(input: Input<Agent>, options?: Options<Agent>, run?: RunIdentity): Promise<Result<Agent>>;
  stream: Agent['stream'] & StreamWithRun<Agent>;
  streamEvents: Agent['streamEvents'] & StreamEventsWithRun<Agent>;

  /** Each input is a run of its own. */
  batch<ReturnsExceptions extends boolean = false>(
    inputs: readonly Input<Agent>[],
    options?: OneOrMany<Options<Agent>>,
    run?: OneOrMany<RunIdentity>,
    batchOptions?: RunnableBatchOptions & { returnExceptions?: ReturnsExceptions },
  ): Promise<(ReturnsExceptions extends true ? Result<Agent> | Error : Result<Agent>)[]>;

  /** Continues a paused run on its own thread. */
  resume(runId: string, options?: Partial<Options<Agent>>): Promise<Result<Agent>>;

  /**
   * Returns a guarded compiled graph to export in `langgraph.json`. Each thread is a conversation.
   *
   * @param getRun - Supplies fields such as `tenantId` and `context`. `userId` defaults to the
   * authenticated user's `identity`.
   * @throws AdapterError if `getRun` is not a function.
   */
  asGraph(getRun?: GetServerRun): Agent extends { readonly graph: infer Graph } ? Graph : Agent;
}
