import { AdapterError } from '@guarded-agents/gate-core';
import type { RunnableConfig } from '@langchain/core/runnables';
import {
  getConfig,
  isCommand,
  type BaseCheckpointSaver,
  type RunControl,
  type StateSnapshot,
} from '@langchain/langgraph';

/** The config that LangGraph passes to graphs and tools, as far as the adapter reads it. */
export interface GraphConfig extends RunnableConfig<Record<string, unknown>> {
  control?: RunControl;
  context?: unknown;
  writer?: (chunk: unknown) => void;
  toolCall?: { id?: string; name?: string; args?: unknown };
  toolCallId?: string;
}

/** A compiled graph, without LangGraph's type parameters. */
export interface Graph {
  readonly name?: string;
  readonly nodes: Readonly<Record<string, { readonly bound?: unknown }>>;
  readonly builder?: { readonly nodes?: Readonly<Record<string, { readonly runnable?: unknown }>> };
  readonly checkpointer?: BaseCheckpointSaver | boolean;
  readonly config?: GraphConfig;
  invoke(input: unknown, options?: GraphConfig): Promise<unknown>;
  getState(config: GraphConfig): Promise<StateSnapshot>;
}

/** The private entries of a task's `configurable`. */
interface TaskInternals {
  __pregel_read?: unknown;
  __pregel_checkpointer?: unknown;
  __pregel_scratchpad?: { resume: unknown[]; currentTaskInput: unknown };
  __pregel_send?: (writes: unknown[]) => void;
}

const getInternals = (config?: GraphConfig): TaskInternals => config?.configurable ?? {};

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** Also true for a `RemoteGraph`, which has no nodes. */
export const isPregel = (value: unknown): boolean => isObject(value) && value.lg_is_pregel === true;

export const isGraph = (value: unknown): value is Graph =>
  isPregel(value) && isObject((value as Graph).nodes);

/** Returns the compiled graph of `agent`. The result of `createAgent` contains one. */
export function getGraph(agent: unknown): Graph {
  const graph = [agent, isObject(agent) && agent.graph].find(isGraph);
  if (graph) return graph;
  throw new AdapterError(
    isPregel(agent)
      ? '`agent` is a RemoteGraph, whose tools run on its server. Wrap the graph on that server.'
      : `\`agent\` (${typeof agent}) is not an agent; expected the result of createAgent, createReactAgent, entrypoint or StateGraph.compile().`,
  );
}

/** Returns the config of the current async context. */
export const getAmbientConfig = getConfig as () => GraphConfig | undefined;

/** Returns the first `thread_id` that `configs` contain. */
export function getThreadId(...configs: (GraphConfig | undefined)[]): string | undefined {
  const ids = configs.map((config) => config?.configurable?.thread_id as string | number | null);
  return ids.find((id) => id || id === 0)?.toString();
}

/** Returns the thread that a run owns. A nested run owns none. */
export const getOwnThreadId = (graph: Graph, config: GraphConfig): string | undefined =>
  isNested(config) ? undefined : getThreadId(config, graph.config);

export const getCheckpointId = (config: GraphConfig): string | undefined =>
  config.configurable?.checkpoint_id as string | undefined;

/** Whether a run with `input` continues the tasks of its checkpoint. */
export const isContinuation = (input: unknown): boolean =>
  input === null || input === undefined || isCommand(input);

/** Identifies the task of `config`. The id is stable across a retry and a resume. */
export const getTaskId = (config?: GraphConfig): string | undefined =>
  config?.configurable?.checkpoint_ns as string | undefined;

export const getTaskInput = (config?: GraphConfig): unknown =>
  getInternals(config).__pregel_scratchpad?.currentTaskInput;

export const isCheckpointed = (config?: GraphConfig): boolean =>
  getInternals(config).__pregel_checkpointer !== undefined;

/** Whether a run with `config` is part of another graph's task, which owns the thread. */
export const isNested = (config: GraphConfig): boolean =>
  [config, getAmbientConfig()].some(
    (source) => typeof getInternals(source).__pregel_read === 'function',
  );

/** Checkpoints the resume values of the task's own `interrupt()` calls, as `interrupt()` does. */
export function saveResumeValues(config?: GraphConfig): void {
  const { __pregel_scratchpad: scratchpad, __pregel_send: send } = getInternals(config);
  if (scratchpad?.resume.length) send?.([['__resume__', scratchpad.resume]]);
}
