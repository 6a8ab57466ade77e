import type { RunIdentity } from '@guarded-agents/gate-core';
import { getCurrentScope, type ToolEnforcement } from '@guarded-agents/gate-enforcement';
import type { Agent, AgentExecutionOptions } from '@mastra/core/agent';
import { MASTRA_THREAD_ID_KEY } from '@mastra/core/request-context';
import type { MastraModelOutput } from '@mastra/core/stream';
import { AgentRun } from './agent-run.ts';
import { followStream } from './stream-output.ts';

export type RunOptions = AgentExecutionOptions;

/** One call of an agent's `generate`, `stream`, `resumeGenerate` or `resumeStream`. */
export interface LoopCall {
  readonly agent: Agent;
  readonly method: string;
  readonly input: unknown;
  readonly options: RunOptions;
  readonly start: (options: RunOptions) => unknown;
}

type Part = { readonly text?: string };
type Message = { role?: string; parts?: Part[]; content?: string | Part[] | { parts: Part[] } };

/** Returns the user's messages in any of the input formats that Mastra accepts. */
function listUserMessages(input: unknown): Message[] {
  return ([input ?? []].flat() as (string | Message)[])
    .map((message) => (typeof message === 'string' ? { role: 'user', content: message } : message))
    .filter((message) => message?.role === 'user');
}

function listTexts({ content = [], parts }: Message): string[] {
  if (typeof content === 'string' && !parts) return [content];
  const allParts = parts ?? (Array.isArray(content) ? content : (content as Message).parts);
  return allParts?.flatMap(({ text }) => text ?? []) ?? [];
}

/** Makes `call` in a new run, which lasts until its result or its stream has ended. */
export async function startTurn(
  enforcement: ToolEnforcement,
  { agent, method, input, options, start }: LoopCall,
  identity?: string | RunIdentity,
): Promise<unknown> {
  const defaults = await agent.getDefaultOptions({ requestContext: options.requestContext });
  const { requestContext = defaults.requestContext, abortSignal = defaults.abortSignal } = options;
  const { thread: given, resource } = { ...defaults.memory, ...options.memory };
  const named = (requestContext?.get(MASTRA_THREAD_ID_KEY) as string | undefined) ?? given;
  const thread = typeof named === 'object' ? named.id : named;
  const run = enforcement.startRun(identity, { conversationId: thread, signal: abortSignal });
  const userMessages = listUserMessages(input);
  const agentRun = new AgentRun(enforcement, agent, run, {
    memory: thread === undefined ? undefined : { thread, resource },
    // Inside another agent's tool, a model or a handler wrote the input.
    userTexts: getCurrentScope()?.call ? [] : userMessages.flatMap(listTexts),
  });
  if (userMessages.length > 0) await run.prepare(() => agentRun.withdrawPausedTurns());

  const startLoop = () => start({ ...options, abortSignal: run.signal }) as Promise<never>;
  if (!/stream/i.test(method)) return agentRun.completeRun(startLoop);
  const output: MastraModelOutput = await run.prepare(() =>
    run.withRunTimeout(run.enter(startLoop)),
  );
  // Mastra reports a failure in the stream itself, so only GATE's own errors are added.
  const ended = agentRun.completeRun(() => output.getFullOutput().catch(() => undefined));
  return run.attach(followStream(output, ended));
}
