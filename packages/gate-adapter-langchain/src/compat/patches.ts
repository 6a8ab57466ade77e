import { PatchRegistry } from '@guarded-agents/gate-enforcement';
import * as models from '@langchain/core/language_models/chat_models';
import * as runnables from '@langchain/core/runnables';
import * as tools from '@langchain/core/tools';
import { ToolNode } from '@langchain/langgraph/prebuilt';
import * as pregel from '@langchain/langgraph/pregel';
import { getActiveEnforcements, getGraphRun } from '../context.ts';
import { listPrototypes } from './builds.ts';
import { interceptGraphStream } from './graph-patch.ts';
import type { GraphConfig } from './graph.ts';
import { guardBinding, guardTool } from './guard-tool.ts';
import { interceptModelCall, interceptModelOptions, readPromptBinding } from './model-patch.ts';
import { assertPrivateNames } from './private-names.ts';
import { getToolBinding, isToolBinding, listMethodOwners, type Tool } from './tool-kinds.ts';

const CHAT_MODELS = '@langchain/core/language_models/chat_models';

const core = new PatchRegistry('@langchain/core', import.meta.url);
const langGraph = new PatchRegistry('@langchain/langgraph', import.meta.url);

const isEnforced = (tool: object, config?: GraphConfig): boolean =>
  getGraphRun(config?.control) !== undefined || getActiveEnforcements(tool).length > 0;

/**
 * Patches the framework's base classes, so that a run also mediates the tools in closures.
 *
 * @param instances - Graphs and tools, which may belong to another copy of the framework.
 * @throws AdapterError if the installed version lacks a member that the adapter depends on.
 */
export function installPatches(instances: readonly object[] = []): void {
  const listBases = (method: string) =>
    instances.flatMap((instance) => listMethodOwners(instance, method).slice(-1));
  const toolBases = listPrototypes('@langchain/core/tools', tools, 'StructuredTool');
  const bindingBases = listPrototypes('@langchain/core/runnables', runnables, 'RunnableBinding');
  const modelBases = listPrototypes(CHAT_MODELS, models, 'BaseChatModel');
  const graphBases = listPrototypes('@langchain/langgraph/pregel', pregel, 'Pregel');

  for (const base of [...toolBases, ...listBases('call')])
    core.patchMethod(base, 'call', interceptToolCall);
  for (const base of bindingBases) core.patchMethod(base, '_mergeConfig', interceptConfigMerge);
  for (const base of modelBases) {
    core.patchMethod(base, '_separateRunnableConfigFromCallOptionsCompat', interceptModelOptions);
    core.patchMethod(base, 'invoke', interceptModelCall);
    core.patchMethod(base, '_streamIterator', interceptModelCall);
  }
  for (const base of [...graphBases, ...listBases('_runLoop')])
    langGraph.patchMethod(base, '_streamIterator', interceptGraphStream);
}

/** @throws AdapterError if a private member or name that the adapter reads has changed. */
export function assertToolInternals(): void {
  langGraph.assertMethods(pregel.Pregel.prototype, 'Pregel', ['_runLoop', 'bulkUpdateState']);
  langGraph.assertMethods(ToolNode.prototype, 'ToolNode', ['runTool']);
  core.assertMethods(tools.DynamicStructuredTool.prototype, 'DynamicStructuredTool', ['_call']);
  const probe = new runnables.RunnablePassthrough().asTool({ name: 'probe', schema: {} as never });
  if (!getToolBinding(probe)) throw core.createVersionError('asTool() to have a parse_input step');
  assertPrivateNames();
}

/** Every `StructuredTool` passes through `call` before its handler. */
function interceptToolCall(
  tool: Tool,
  [, config]: [unknown, GraphConfig?],
  proceed: () => unknown,
) {
  if (!isEnforced(tool, config)) return proceed();
  guardTool(tool);
  const enforcements = getActiveEnforcements();
  // `call` also parses the arguments, so schema errors pass here and never reach the guard.
  return Promise.resolve(proceed()).catch((error: unknown) => {
    for (const { graphRun } of enforcements) graphRun?.reader.addToolError(error, config?.toolCall);
    throw error;
  });
}

/** Every method that runs an `asTool()` tool, or a copy of one, first merges its config. */
function interceptConfigMerge(binding: Tool, [config]: [GraphConfig?], proceed: () => unknown) {
  readPromptBinding(binding);
  if (getToolBinding(binding) && binding.name && isEnforced(binding, config)) guardTool(binding);
  if (isToolBinding(binding) && isEnforced(binding, config)) guardBinding(binding);
  return proceed();
}
