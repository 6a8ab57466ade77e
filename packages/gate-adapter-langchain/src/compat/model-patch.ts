import { isPromise } from '@guarded-agents/gate-core/internal';
import { stampRetryable } from '@langchain/core/errors';
import type { AIMessageChunk } from '@langchain/core/messages';
import { GraphDrained } from '@langchain/langgraph';
import {
  getActiveEnforcements,
  getEnclosingInvocation,
  graphScopes,
  runCheck,
} from '../context.ts';
import type { GraphConfig } from './graph.ts';
import { listProviderTools, PROVIDER_REASON } from './provider-tools.ts';

// The source text of the function that `createReactAgent` creates for a constant `prompt`.
const CONSTANT_PROMPT =
  /^\(state\) => (\[prompt, \.\.\.state\.messages\]|\{\n\t{3}return \[systemMessage, \.\.\.state\.messages \?\? \[\]\];\n\t{2}\})$/;

const listOpenRuns = () =>
  getActiveEnforcements().filter(({ graphRun, run }) => graphRun && !run.finished);

/** Runs before each request of a chat model. It refuses provider tools, and any request of a halted run. */
export function interceptModelOptions(model: object, [options]: [unknown], proceed: () => unknown) {
  const enforcements = listOpenRuns();
  // LangGraph drains only the graphs that received its control and have a checkpointer.
  if (enforcements.some(({ graphRun }) => graphRun?.isHalted))
    throw stampRetryable(new GraphDrained('GATE stopped the run'), false);
  runCheck(enforcements, (enforcement, run) => {
    for (const toolName of [...listProviderTools(options), ...listProviderTools(model)])
      enforcement.acceptUnmediated(toolName, PROVIDER_REASON, run);
  });
  return proceed();
}

/** Reports the prompt and the reply of a model call. A prompt from a closure is visible nowhere else. */
export function interceptModelCall(_model: object, [prompt]: [unknown], proceed: () => unknown) {
  const readers = listOpenRuns().flatMap(({ graphRun }) => graphRun?.reader ?? []);
  if (readers.length === 0) return proceed();
  const isInHandler = getEnclosingInvocation() !== undefined;
  const readReply = (reply: unknown) =>
    readers.forEach((reader) => reader.readReply(reply, isInHandler));
  for (const reader of readers) reader.readPrompt(prompt, isInHandler);
  const output = proceed();
  if (isPromise(output)) return output.then((reply) => (readReply(reply), reply));
  return (async function* () {
    let reply: AIMessageChunk | undefined;
    try {
      for await (const chunk of output as AsyncIterable<AIMessageChunk>) {
        reply = reply?.concat(chunk) ?? chunk;
        yield chunk;
      }
    } finally {
      readReply(reply);
    }
  })();
}

/**
 * `createReactAgent` keeps its `prompt` in a closure, so a constant one is recognised by the
 * function around it. If that function changes, the prompt counts as dynamic instructions.
 */
export function readPromptBinding(binding: object): void {
  const { config, bound } = binding as { config?: GraphConfig; bound?: { func?: PromptFunction } };
  if (config?.runName !== 'prompt' || !graphScopes.getStore()?.isRoot) return;
  if (!CONSTANT_PROMPT.test(String(bound?.func))) return;
  listOpenRuns()[0]?.graphRun?.reader.readInstructions(bound?.func?.({ messages: [] })[0]?.text);
}

type PromptFunction = (state: { messages: [] }) => { text: string }[];
