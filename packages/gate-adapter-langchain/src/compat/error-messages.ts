import { stringifyJson } from '@guarded-agents/gate-core/internal';
import type { GraphConfig } from './graph.ts';

const RETRY_ADVICE = '\n Please fix your mistakes.';

/** Lists the texts that the `ToolNode`s of LangChain and LangGraph make of a tool's `error`. */
export function listErrorMessages(error: unknown, toolCall?: GraphConfig['toolCall']): string[] {
  if (!(error instanceof Error)) return [];
  const invocationMessage = `Error invoking tool '${toolCall?.name}' with kwargs ${stringifyJson(toolCall?.args)} with error: ${error.stack}\n Please fix the error and try again.`;
  return [
    `Error: ${error.message}${RETRY_ADVICE}`,
    `${String(error)}${RETRY_ADVICE}`,
    `Error: ${invocationMessage}${RETRY_ADVICE}`,
    invocationMessage,
  ];
}

/** Whether `text` is a `ToolNode`'s answer to a call of `toolName`, which the agent does not have. */
export function isUnknownToolMessage(text: string, toolName: string): boolean {
  const prefix = `Error: ${toolName} is not a valid tool, try one of [`;
  return text.startsWith(prefix)
    ? /^([\w-]+(, [\w-]+)*)?\]\.$/.test(text.slice(prefix.length))
    : text === `Error: Tool "${toolName}" not found.${RETRY_ADVICE}`;
}
