import type { GateConfig } from '@guarded-agents/gate-core';
import {
  BaseFrameworkAdapter,
  markGuarded,
  type WrapOptions,
} from '@guarded-agents/gate-enforcement';
import { assertGuardable } from '@guarded-agents/gate-enforcement/internal';
import type {
  AgentStreamParameters,
  generateText,
  OutputInterface,
  streamText,
  ToolLoopAgent,
  ToolSet,
} from 'ai';
import { installNestedLoopGuards } from './compat/nested-loops.ts';
import { createLoop } from './runs/loops.ts';
import { SecureAiAgent } from './secure-ai-agent.ts';
import { installGuards } from './tools/guard-tools.ts';
import { acceptUnmediated, listMediatedTools } from './tools/unmediated.ts';

type Context = Record<string, unknown>;
type WithoutPrompt<Options> = Omit<Options, 'prompt' | 'messages'>;

/** The options of `generateText` and `streamText`, without the prompt. */
export type TextSettings<
  Tools extends ToolSet = ToolSet,
  Output extends OutputInterface = OutputInterface<string, string>,
> = { tools?: Tools; output?: Output } & NoInfer<
  Omit<
    Parameters<typeof generateText<Tools, Context, Output>>[0] &
      Parameters<typeof streamText<Tools, Context, Output>>[0],
    'prompt' | 'messages' | 'tools' | 'output'
  >
>;

class AiSdkAdapter extends BaseFrameworkAdapter<unknown, SecureAiAgent, ToolSet> {
  wrapAgent(agent: unknown, config: GateConfig, options: WrapOptions<ToolSet> = {}): SecureAiAgent {
    const loop = createLoop(agent);
    const enforcement = this.createEnforcement(config, options);
    const sets = [loop.settings.tools ?? {}, ...(options.tools ?? [])];
    for (const tools of sets) acceptUnmediated(enforcement, { ...loop.settings, tools });
    const named = sets.flatMap(listMediatedTools);

    // Every check precedes the first change, so that a failed call can be retried.
    for (const { tool, name } of named) assertGuardable(tool, name, enforcement);
    enforcement.reviewTools(named.map(({ name }) => name));
    installNestedLoopGuards();
    for (const tools of sets) installGuards(tools);
    for (const { tool, name } of named) markGuarded(tool, name, enforcement);
    return new SecureAiAgent(enforcement, loop);
  }
}

export const adapter = new AiSdkAdapter('ai-sdk', 1);

/**
 * Guards a `ToolLoopAgent`.
 * @param agent - The agent, whose tool objects are guarded too.
 * @param config - The policy.
 * @param options - The store, queue and log. `options.tools` takes further tool sets.
 * @throws ConfigError if `config` or `options` is invalid.
 * @throws AdapterError if a tool cannot be guarded, or the installed SDK is unsupported.
 */
export function wrapAgent<
  CallOptions,
  Tools extends ToolSet,
  RuntimeContext extends Context,
  Output extends OutputInterface,
>(
  agent: ToolLoopAgent<CallOptions, Tools, RuntimeContext, Output>,
  config: GateConfig,
  options?: WrapOptions<ToolSet>,
): SecureAiAgent<
  Tools,
  RuntimeContext,
  Output,
  WithoutPrompt<
    AgentStreamParameters<CallOptions, Tools, RuntimeContext> &
      Pick<TextSettings, 'experimental_steering'>
  >,
  CallOptions
>;
/** Guards `generateText` and `streamText` with these `settings`, which each run may override. */
export function wrapAgent<
  Tools extends ToolSet,
  Output extends OutputInterface = OutputInterface<string, string>,
>(
  settings: TextSettings<Tools, Output>,
  config: GateConfig,
  options?: WrapOptions<ToolSet>,
): SecureAiAgent<Tools, Context, Output, Partial<TextSettings<Tools, Output>>>;
export function wrapAgent(
  agent: unknown,
  config: GateConfig,
  options?: WrapOptions<ToolSet>,
): unknown {
  return adapter.wrapAgent(agent, config, options);
}
