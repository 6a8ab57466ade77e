import type { ToolAction, ToolExecutionBlocked } from '@guarded-agents/gate-core';
import { catchMaybeAsync, isDeepEqual, isPromise } from '@guarded-agents/gate-core/internal';
import {
  marshalToolArgs,
  refusalMessage,
  type AdmittedCall,
  type FinishOptions,
  type Run,
} from '@guarded-agents/gate-enforcement';
import { isAsyncIterable } from '@guarded-agents/gate-enforcement/internal';
import type { Tool, ToolExecutionOptions } from 'ai';
import { getMcpIdentity } from '../compat/sdk-members.ts';
import { createEditParser } from './edits.ts';

type Options = ToolExecutionOptions<unknown>;
export type Execute = (input: unknown, options: Options) => unknown;

export interface ToolHandler {
  /** The tool's name in the policy. */
  readonly name: string;
  readonly tool: Tool;
  /** The unguarded `execute`. */
  readonly execute: Execute;
  readonly agentName?: string;
  /** Returns what the model receives of a result, for a tool with `toModelOutput`. */
  readonly convertOutput?: (
    output: unknown,
    input: unknown,
    action: ToolAction,
  ) => Promise<unknown>;
}

/** A refusal as a tool error. It holds only the text for the model, since streams expose it. */
class Refusal extends Error {
  override readonly name = 'GateRefusal';

  override toString(): string {
    return this.message;
  }
}

function createToolError(run: Run, block: ToolExecutionBlocked): Error {
  if (!run.isDefaultRun) return new Refusal(refusalMessage(block));
  // Host code receives the block itself. An unwrapped loop would show its model this text.
  return Object.defineProperty(block, 'toString', { value: () => refusalMessage(block) });
}

/** Replaces `execute`: authorizes the call, runs the handler and checks its result. */
export function executeCall(
  run: Run,
  handler: ToolHandler,
  input: unknown,
  options: Options,
): unknown {
  const { name, tool, execute, agentName } = handler;
  let admitted: AdmittedCall;
  /** The SDK iterates only what `execute` returns synchronously. */
  let isStream = false;
  const guardCall = (): unknown =>
    run.guard(
      {
        toolName: name,
        toolArgs: marshalToolArgs(undefined, [input]),
        // Host code may call a tool with no options.
        callId: options?.toolCallId,
        signal: options?.abortSignal,
        agentName,
        parseEdit: createEditParser(tool, input),
      },
      (call) => {
        admitted = call;
        if (call.edit) input = call.edit.input;
        const output = execute.call(tool, input, options);
        isStream = isAsyncIterable(output);
        return isStream ? iterateChunks(() => output) : output;
      },
      (block) => {
        throw createToolError(run, block);
      },
      {
        getFinishOptions: (output) => describeOutput(admitted, handler, input, output, isStream),
        // `toModelOutput` expects the handler's own result, so the notice is added after it.
        addNotice: handler.convertOutput && ((output) => output),
      },
    );
  if (Reflect.get(execute, Symbol.toStringTag) === 'AsyncGeneratorFunction')
    return iterateChunks(guardCall);
  const output = catchMaybeAsync(guardCall, (error) => Promise.reject(error));
  // After an asynchronous decision the SDK has a promise, which can deliver only the last chunk.
  return isPromise(output)
    ? output.then((value) => (isStream ? readLastChunk(value) : value))
    : output;
}

async function describeOutput(
  call: AdmittedCall,
  { tool, convertOutput }: ToolHandler,
  input: unknown,
  output: unknown,
  isChecked: boolean,
): Promise<FinishOptions | undefined> {
  const failed = getMcpIdentity(tool) && (output as { isError?: unknown } | null)?.isError === true;
  const { callId } = call.action;
  if ((failed && !call.edit) || !convertOutput || callId === undefined) return { failed };
  // `toModelOutput` is host code, and must not receive a withheld result.
  if (!isChecked && (await call.check(output))) return undefined;
  const seenAs = await convertOutput(output, input, call.action);
  if (failed) return { failed };
  // The conversion of `@ai-sdk/mcp` only unwraps the result's content.
  const content = getMcpIdentity(tool) ? (output as { content?: unknown } | null)?.content : output;
  return { checked: true, seenAs, modelOutput: isDeepEqual(seenAs, content) ? undefined : seenAs };
}

async function* iterateChunks(getChunks: () => unknown): AsyncGenerator {
  yield* (await getChunks()) as AsyncIterable<unknown>;
}

async function readLastChunk(chunks: unknown): Promise<unknown> {
  let lastChunk: unknown;
  for await (const chunk of chunks as AsyncIterable<unknown>) lastChunk = chunk;
  return lastChunk;
}
