import { getSharedGlobal, type Run, type ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { isStepCount, type StopCondition, type ToolSet } from 'ai';
import { listInstructions, readInsertedItems, readSettings } from '../history/read-history.ts';
import { bindTools } from '../tools/guard-tools.ts';
import {
  acceptUnmediated,
  getUnmediatedReason,
  listMediatedTools,
  listProviderServers,
  PROVIDER_EXECUTED,
} from '../tools/unmediated.ts';
import { toArray, type CallSettings } from './call-settings.ts';

/** What all loops of one run share. */
export interface RunContext {
  readonly run: Run;
  readonly enforcement: ToolEnforcement;
}

export const runContexts = getSharedGlobal('ai-sdk/runs/2', () => new WeakMap<Run, RunContext>());

/** Returns the block or fatal error that ends the run, if there is one. */
export function getRunError({ run }: RunContext): unknown {
  return run.fatalError ?? run.block;
}

/**
 * Compares the policy with the names of a loop's tools, and with `agentName`.
 * @throws ConfigError, and ends the run, if a rule misspells one of them.
 */
export function reviewTools(
  { run, enforcement }: RunContext,
  tools: ToolSet,
  agentName?: string,
): void {
  const toolNames = listMediatedTools(tools).map(({ name }) => name);
  run.runFatalCheck(() => enforcement.reviewTools(toolNames, toArray(agentName)));
}

/**
 * Returns settings under which every call of one loop is evaluated, and a block stops the loop.
 * @param settings - The settings after `prepareCall`.
 * @param constants - The settings that the agent was created with.
 * @param agentName - The `id` of a nested agent.
 * @throws AdapterError if `settings` has an unmediated tool that the policy does not accept.
 */
export function guardSettings(
  context: RunContext,
  settings: CallSettings,
  constants: CallSettings,
  agentName?: string,
): CallSettings {
  const { run, enforcement } = context;
  const { tools = {}, stopWhen = isStepCount(1), prepareStep } = settings;
  const onModelCallEnd =
    settings.onLanguageModelCallEnd ?? settings.experimental_onLanguageModelCallEnd;
  const constantInstructions = listInstructions(constants);
  acceptUnmediated(enforcement, settings);
  reviewTools(context, tools, agentName);
  run.read(readSettings(settings, constantInstructions));

  return Object.assign({}, settings, {
    tools: settings.tools && bindTools(run, tools, agentName),
    // A condition that the SDK cannot predict would make it run background tools inline.
    stopWhen: hasWaitTool(tools) ? stopWhen : stopOnRunError(context, toArray(stopWhen)),
    async prepareStep(step) {
      if (getRunError(context) !== undefined) throw getRunError(context);
      if (!prepareStep) return undefined;
      const original = [...step.messages];
      const prepared = await prepareStep(step);
      const { messages = step.messages, providerOptions } = prepared ?? {};
      run.runFatalCheck(() => acceptUnmediated(enforcement, { providerOptions }));
      run.read(readSettings(prepared ?? {}, constantInstructions));
      run.read(readInsertedItems(original, messages, constantInstructions));
      return prepared;
    },
    // This precedes the reply's local calls, which the provider's results may have influenced.
    onLanguageModelCallEnd(event) {
      for (const part of event.content)
        if (part.type === 'tool-call' && part.providerExecuted)
          recordProviderCall(context, settings, part.toolName);
      return onModelCallEnd?.(event);
    },
  } satisfies CallSettings);
}

/** The host's conditions are awaited first, since a background call may be blocked meanwhile. */
function stopOnRunError(
  context: RunContext,
  conditions: readonly StopCondition<ToolSet>[],
): StopCondition<ToolSet> {
  return async (event) => {
    const answers = await Promise.all(conditions.map(async (condition) => condition(event)));
    return answers.some(Boolean) || getRunError(context) !== undefined;
  };
}

function hasWaitTool(tools: ToolSet): boolean {
  return Object.values(tools).some(
    (tool) => tool.type === 'provider' && !tool.isProviderExecuted && getUnmediatedReason(tool),
  );
}

function recordProviderCall(
  context: RunContext,
  { tools = {}, providerOptions }: CallSettings,
  toolName: string,
): void {
  context.run.read([{ role: 'unknown', origin: `the result of ${toolName}` }]);
  // The provider chooses the tool names of an accepted MCP server.
  if (listProviderServers(providerOptions).length > 0 && !Object.hasOwn(tools, toolName)) return;
  try {
    context.enforcement.acceptUnmediated(toolName, PROVIDER_EXECUTED);
  } catch (error) {
    context.run.setFatalError(error);
    void context.run.finish(true);
  }
}
