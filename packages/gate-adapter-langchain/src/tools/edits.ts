import type { ToolAction } from '@guarded-agents/gate-core';
import {
  addEditNotice,
  formatEditNotice,
  parseWithToolSchema,
  type AdmittedCall,
  type CallRequest,
} from '@guarded-agents/gate-enforcement';
import { ToolMessage } from '@langchain/core/messages';
import { isCommand } from '@langchain/langgraph';
import { isObject } from '../compat/graph.ts';
import type { ToolInvocation } from './tool-invocation.ts';
import { hasArtifact } from './tool-result.ts';

/** Returns the call's `parseEdit`. A rewritten MCP request is already being sent, so it has none. */
export function createEditParser({ tool, isRewritten }: ToolInvocation): CallRequest['parseEdit'] {
  if (isRewritten || !tool.schema) return undefined;
  return (toolArgs) => parseWithToolSchema(tool.schema, toolArgs);
}

/** Returns `invocation` with an approver's arguments wherever its handler can read the model's. */
export function applyEdit(
  invocation: ToolInvocation,
  { edit, action }: AdmittedCall,
): ToolInvocation {
  if (!edit) return invocation;
  const { config } = invocation;
  const toolCall = config?.toolCall && { ...config.toolCall, args: edit.source };
  return {
    ...invocation,
    input: edit.input,
    args: action.toolArgs,
    config: toolCall ? { ...config, toolCall } : config,
  };
}

/** Adds the notice of an edit to the part of `output` that the model receives. */
export function addResultNotice(
  invocation: ToolInvocation,
  output: unknown,
  action: ToolAction,
): unknown {
  const addToContent = (content: unknown): unknown =>
    Array.isArray(content) && content.every((block) => isObject(block) && 'type' in block)
      ? [{ type: 'text', text: formatEditNotice(action) }, ...content]
      : addEditNotice(content, action);
  const addToMessage = (message: object): object =>
    copyWith(message, { content: addToContent(Reflect.get(message, 'content')) });
  const addToResult = (result: unknown): unknown => {
    if (ToolMessage.isInstance(result)) return addToMessage(result);
    if (!isCommand(result)) return addToContent(result);
    const { update } = result;
    if (!isObject(update) || !Array.isArray(update.messages)) return result;
    const messages = update.messages.map((message: unknown) =>
      isObject(message) && message.tool_call_id === action.callId ? addToMessage(message) : message,
    );
    return copyWith(result, { update: { ...update, messages } });
  };
  return hasArtifact(invocation) && Array.isArray(output)
    ? output.with(0, addToResult(output[0]))
    : addToResult(output);
}

function copyWith(source: object, changes: object): object {
  return Object.assign(Object.create(Reflect.getPrototypeOf(source)) as object, source, changes);
}
