import type { ToolArgs } from '@guarded-agents/gate-core';
import { isDeepEqual } from '@guarded-agents/gate-core/internal';
import { marshalToolArgs } from '@guarded-agents/gate-enforcement';
import { parseMessages } from '@guarded-agents/gate-enforcement/internal';
import type { CallbackManagerForToolRun as Manager } from '@langchain/core/callbacks/manager';
import { getAmbientConfig, getTaskId, getTaskInput, type GraphConfig } from '../compat/graph.ts';
import type { Tool } from '../compat/tool-kinds.ts';
import { getEnclosingInvocation } from '../context.ts';
import { flattenInherited } from './inherited-args.ts';

export type ToolHandler = (input: unknown, manager?: Manager, config?: GraphConfig) => unknown;

/** A tool handler, and the parsed input that it is about to be called with. */
export interface HandlerCall {
  readonly tool: Tool;
  readonly input: unknown;
  readonly manager?: Manager;
  readonly config?: GraphConfig;
  /** Call it with `tool` as its receiver. */
  readonly handler: ToolHandler;
}

/** A handler call, with its task and its caller. */
export interface ToolInvocation extends HandlerCall {
  readonly args: ToolArgs;
  /** The config of the graph's task, even if the caller did not forward it. */
  readonly taskConfig?: GraphConfig;
  readonly taskId?: string;
  /** The model's tool call. Absent when host code calls the tool. */
  readonly toolCall?: GraphConfig['toolCall'];
  /** Whether the caller expects a `ToolMessage` instead of the plain result. */
  readonly expectsMessage?: boolean;
  /** Marks the second decision on an admitted call, whose first decision checks the result. */
  readonly isRewritten?: boolean;
}

export function createInvocation(call: HandlerCall): ToolInvocation {
  const { tool, input, config } = call;
  const taskConfig = config?.configurable ? config : getAmbientConfig();
  const args = marshalToolArgs(tool, input === undefined ? [] : [flattenInherited(input)]);
  const invocation = { ...call, args, taskConfig, taskId: getTaskId(taskConfig) };
  // A handler that forwards its config also forwards its own call id.
  const enclosing = getEnclosingInvocation();
  if (enclosing && enclosing.taskId === invocation.taskId) return invocation;
  const id = config?.toolCall?.id ?? config?.toolCallId;
  if ((id && id !== enclosing?.toolCall?.id) || config?.toolCall?.name === tool.name)
    return { ...invocation, toolCall: { id, args: config?.toolCall?.args }, expectsMessage: true };

  // A hand-written node passes only the arguments, so find the call in the node's input.
  const calls = parseMessages(getTaskInput(taskConfig)).at(-1)?.calls ?? [];
  const candidates = calls.filter(({ name }) => name === tool.name);
  const match = candidates.find((candidate) =>
    Object.entries(candidate.args ?? {}).every(([key, value]) => isDeepEqual(args[key], value)),
  );
  return { ...invocation, toolCall: match ?? (candidates.length > 0 ? { args } : undefined) };
}
