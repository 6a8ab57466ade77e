import type { ToolAction } from '@guarded-agents/gate-core';
import {
  addEditNotice,
  formatEditNotice,
  qualifyToolName,
  refusalMessage,
  type AdmittedCall,
  type ToolEnforcement,
  type ToolExecutionBlocked,
} from '@guarded-agents/gate-enforcement';
import { isContentOutput, formatOutput } from '@guarded-agents/gate-enforcement/internal';
import { toSmartString } from '@openai/agents-core/utils';
import { ArgumentParser } from '../compat/argument-parser.ts';
import { findToolBuild, getImportedBuild, type Build } from '../compat/builds.ts';
import { trackFailure, type FailureStatus } from '../compat/handler-failure.ts';
import { getRun, loops, type Loop } from '../runs/run-context.ts';
import type { AnyAgent, AnyFunctionTool, AnyTool } from '../sdk-types.ts';
import { getSharedMap } from '../shared-state.ts';
import { ToolGuard } from './tool-guard.ts';

type Invoke = AnyFunctionTool['invoke'];

interface GuardedInvoke {
  enforcement: ToolEnforcement;
  original: Invoke;
  /** False for the one that is installed on the host's tool. */
  isRunnerCopy: boolean;
  name?: string;
}

export const guardedInvokes: WeakMap<Invoke, GuardedInvoke> = getSharedMap('invokes');

/** Returns `tool` with its unguarded `invoke`, by whose identity the SDK finds the parser. */
export function unwrapTool(tool: AnyFunctionTool): AnyFunctionTool {
  return { ...tool, invoke: guardedInvokes.get(tool.invoke)?.original ?? tool.invoke };
}

/** Returns the name of an unwrapped function tool in the policy. */
export function getPolicyName(
  tool: AnyFunctionTool,
  build = findToolBuild(tool) ?? getImportedBuild(),
): string {
  const mcp = build.registries?.getMcpToolBinding(tool);
  if (mcp) return qualifyToolName(mcp.serverName, mcp.toolName);
  const key = build.core.getToolSearchRuntimeToolKey(tool) ?? tool.name;
  return key === tool.name ? key : qualifyToolName(key.slice(0, -tool.name.length - 1), tool.name);
}

/** A guarded function tool. */
export interface GuardedFunction extends Pick<AnyFunctionTool, 'invoke' | 'needsApproval'> {
  readonly name: string;
  readonly parser: ArgumentParser;
}

/**
 * Guards the calls that `agent` makes to a function tool, or direct calls if `agent` is omitted.
 * Returns `undefined` for any other tool, and if the arguments of the handler are not visible.
 */
export function guardFunction(
  anyTool: AnyTool,
  enforcement: ToolEnforcement,
  agent?: AnyAgent,
): GuardedFunction | undefined {
  if (anyTool.type !== 'function') return undefined;
  const tool = anyTool as AnyFunctionTool;
  const unwrapped = unwrapTool(tool);
  const creator = findToolBuild(unwrapped);
  // `tool()` sets both keys, so this is a copy whose `invoke` hides the original parser.
  if (!creator && 'inputGuardrails' in tool && 'outputGuardrails' in tool) return undefined;
  const build = creator ?? getImportedBuild();
  // A custom tool's class may have private fields, which a derived object lacks.
  const handler = creator ? unwrapped.invoke : unwrapped.invoke.bind(tool);
  const original = overrideMember(tool, 'invoke', handler);
  const name = getPolicyName(unwrapped, build);
  const isAgentTool = creator !== undefined && 'on' in tool;
  const guard = new ToolGuard(enforcement, agent, name, isAgentTool ? 'agent' : undefined);
  const parser = new ArgumentParser(original, build);
  // The host's input guardrails have seen only the model's arguments.
  const parseEdit = tool.inputGuardrails?.length ? undefined : parser.parseEdit.bind(parser);
  const addNotice = (output: unknown, action: ToolAction): unknown =>
    !tool.outputSchema && isContentOutput(output)
      ? [{ type: 'text', text: formatEditNotice(action) }, output].flat()
      : addEditNotice(output, action);
  const refuseCall = (error: ToolExecutionBlocked): string => {
    // Host code would mistake the text of a refusal for the tool's result.
    if (!agent) throw error;
    return guard.formatRefusal(error);
  };

  const needsApproval: GuardedFunction['needsApproval'] = async (context, json, callId) => {
    const request = guard.findRequest(callId);
    const prepared = parser.parse({ context, callId, input: JSON.stringify(json), request });
    const getHostInput = () => parser.getApprovalInput(prepared, json) as never;
    if (!request && (await original.needsApproval(context, getHostInput(), callId))) return true;
    const { result } = prepared;
    return result.success && guard.mustInterrupt({ input: result.value, callId, parseEdit });
  };

  const invoke: Invoke = async (context, input, details = {}) => {
    const callId = agent && details.toolCall?.callId;
    const run = getRun(enforcement);
    const request = guard.findRequest(callId);
    const { result } = parser.consume({ context, callId, input, request }, details);
    const status = { name: tool.name, failed: false };
    let isSuspended = false;
    const invokeOriginal = () =>
      invokeWithTimeout(build, status, { tool: original, runContext: context, input, details });
    // With a failed parse attached, the SDK reports the error and never calls the handler.
    if (!result.success) {
      if (callId) run.answeredByFramework(callId, name);
      return invokeOriginal();
    }

    const runHandler = async (call: AdmittedCall): Promise<unknown> => {
      if (call.edit) input = parser.consumeEdit(call.edit.input, details);
      if (!isAgentTool) return trackFailure(call, status, invokeOriginal);
      const outerPath = agent && loops.getStore()?.path;
      const path = outerPath === undefined ? undefined : `${outerPath}/${callId}`;
      const loop: Loop = { path, affectsCalls: true };
      const output = await trackFailure(call, status, () => loops.run(loop, invokeOriginal));
      if (status.failed && run.block) return `The agent was stopped. ${refusalMessage(run.block)}`;
      if (status.failed || !loop.result) return output;
      if (loop.result.interruptions.length === 0) {
        loop.transcript?.readAgentOutput(loop.result.output, formatOutput(output));
        return output;
      }
      // The SDK discards the output of an interrupted sub-agent.
      call.suspend();
      isSuspended = true;
      return '';
    };
    const getFinishOptions = (output: unknown) => ({
      seenAs: formatOutput(tool.outputSchema ? JSON.stringify(output) : output, toSmartString),
      failed: status.failed,
      checked: isSuspended,
    });
    const toolCall = { input: result.value, callId, signal: details.signal, parseEdit };
    return guard.execute(toolCall, runHandler, refuseCall, { getFinishOptions, addNotice });
  };

  const isRunnerCopy = agent !== undefined;
  guardedInvokes.set(invoke, { enforcement, original: unwrapped.invoke, isRunnerCopy, name });
  const binding = agent && build.registries?.getMcpToolBinding(unwrapped);
  // A resumed call must reach the server that it was made for.
  if (binding) build.registries?.bindMcpTool({ ...tool, invoke }, binding);
  return { name, parser, invoke, needsApproval };
}

/** Applies the tool's `timeoutMs`, if it has one. By default the SDK converts a timeout to ordinary output. */
function invokeWithTimeout(
  { core }: Build,
  status: FailureStatus,
  args: Parameters<typeof core.invokeFunctionTool<unknown, never, unknown>>[0],
): Promise<unknown> {
  const { tool, runContext, input, details } = args;
  if (tool.timeoutMs === undefined) return tool.invoke(runContext, input, details);
  const observed = overrideMember(tool, 'timeoutErrorFunction', (context, error, ...rest) => {
    status.failed = true;
    if (!tool.timeoutErrorFunction) return error.message;
    return tool.timeoutErrorFunction(context, error, ...rest);
  });
  return core.invokeFunctionTool({ ...args, tool: observed });
}

/** Returns a live view of `tool` with one member replaced. */
function overrideMember<Key extends keyof AnyFunctionTool>(
  tool: AnyFunctionTool,
  key: Key,
  value: AnyFunctionTool[Key],
): AnyFunctionTool {
  return Object.create(tool, { [key]: { value } }) as AnyFunctionTool;
}
