import { parseMessages } from '@guarded-agents/gate-enforcement/internal';
import { ToolMessage } from '@langchain/core/messages';
import { isCommand } from '@langchain/langgraph';
import { isObject } from '../compat/graph.ts';
import type { ToolInvocation } from './tool-invocation.ts';

/** Runs `work` in an async context. */
type ContextRunner = (work: () => unknown) => unknown;

export const hasArtifact = ({ tool }: ToolInvocation): boolean =>
  tool.responseFormat === 'content_and_artifact';

/** Returns an iterable that advances and closes `iterator` inside `runInContext`. */
export function bindIterator(
  iterator: AsyncIterator<unknown>,
  runInContext: ContextRunner,
): AsyncIterable<unknown> {
  const next = () => runInContext(() => iterator.next());
  const close = async () => (await runInContext(() => iterator.return?.())) ?? { done: true };
  return { [Symbol.asyncIterator]: () => ({ next, return: close }) as AsyncIterator<unknown> };
}

interface OutcomeHandlers {
  onReturn?(this: void, value: unknown): unknown;
  onError?(this: void, error: unknown): unknown;
  /** Also called if the consumer abandons the iterator. */
  onEnd?(this: void): unknown;
  runInContext?: ContextRunner;
}

function rethrowError(error: unknown): never {
  throw error;
}

/**
 * Maps the final outcome of `start`. LangChain reads any result that has `next` as an iterator of
 * chunks, so the outcome of such a result is what it returns or throws.
 */
export async function mapOutcome(
  start: () => unknown,
  {
    onReturn = (value) => value,
    onError = rethrowError,
    onEnd,
    runInContext = (work) => work(),
  }: OutcomeHandlers,
): Promise<unknown> {
  async function* mapIterator(iterator: AsyncIterator<unknown>): AsyncGenerator {
    try {
      return onReturn(yield* bindIterator(iterator, runInContext));
    } catch (error) {
      return onError(error);
    } finally {
      await onEnd?.();
    }
  }
  let isStreaming = false;
  try {
    const output = await runInContext(start);
    isStreaming = isObject(output) && typeof output.next === 'function';
    return isStreaming ? mapIterator(output as AsyncIterator<unknown>) : onReturn(output);
  } catch (error) {
    return onError(error);
  } finally {
    if (!isStreaming) await onEnd?.();
  }
}

/** Creates an error result with `content`, in the shape that the tool's caller expects. */
export function createErrorResult(invocation: ToolInvocation, content: string): unknown {
  const id = invocation.expectsMessage && invocation.toolCall?.id;
  const result = id
    ? new ToolMessage({ content, tool_call_id: id, name: invocation.tool.name, status: 'error' })
    : content;
  return hasArtifact(invocation) ? [result, undefined] : result;
}

/** Returns the part of `output` that the model receives, and whether it reports an error. */
export function getModelResult(
  invocation: ToolInvocation,
  output: unknown,
): { content?: unknown; isError?: boolean } {
  const result: unknown = hasArtifact(invocation) && Array.isArray(output) ? output[0] : output;
  if (ToolMessage.isInstance(result)) return parseMessages([result])[0] ?? {};
  if (!isCommand(result)) return { content: result };
  const messages = parseMessages(result.update).filter(({ role }) => role === 'tool');
  return messages.find(({ callId }) => callId === invocation.toolCall?.id) ?? {};
}
