import { getCurrentScope, getEnforcement, getSharedGlobal } from '@guarded-agents/gate-enforcement';
import { registerTelemetry, ToolLoopAgent, type Telemetry, type Tool, type ToolSet } from 'ai';
import { deriveAgent, type AnyAgent, type CallSettings } from '../runs/call-settings.ts';
import {
  guardSettings,
  reviewTools,
  runContexts,
  type RunContext,
} from '../runs/guard-settings.ts';
import { copyTool, installGuards } from '../tools/guard-tools.ts';
import { acceptUnmediated } from '../tools/unmediated.ts';
import { assertToolMembers, sdk } from './sdk-members.ts';
import { watchTracingChannel } from './tracing-channel.ts';
import { refuseUntracedLoops } from './untraced-loops.ts';

const patchedPrototypes = getSharedGlobal('ai-sdk/prototypes/2', () => new WeakSet<object>());

/** Returns the run whose tool handler is executing in the current async context. */
function findEnclosingRun(): RunContext | undefined {
  const scope = getCurrentScope();
  return scope?.call && runContexts.get(scope.run);
}

/**
 * Guards loops that start inside a guarded tool handler, to which no object refers beforehand.
 * Other loops are unaffected.
 * @throws AdapterError if the installed SDK or Node lacks a member that this needs.
 */
export function installNestedLoopGuards(): void {
  const { prototype } = ToolLoopAgent;
  if (patchedPrototypes.has(prototype)) return;
  const isInHandler = (): boolean => findEnclosingRun() !== undefined;
  assertToolMembers();
  // A loop with its own integrations skips the registered ones, but is still traced.
  watchTracingChannel(isInHandler, guardTracedTools);
  refuseUntracedLoops(isInHandler);
  for (const method of ['generate', 'stream']) {
    sdk.patchMethod<unknown[], AnyAgent>(prototype, method, (agent, _args, proceed) => {
      const context = findEnclosingRun();
      if (!context) return proceed();
      const guard = (settings: CallSettings): CallSettings =>
        guardSettings(context, settings, agent.settings as CallSettings, agent.id);
      return proceed([], deriveAgent(agent, guard));
    });
  }
  registerTelemetry(createLoopIntegration());
  patchedPrototypes.add(prototype);
}

/** The SDK ignores what is thrown here, so an error for one tool must not skip the others. */
function guardTracedTools(tools: ToolSet): void {
  for (const [key, tool] of Object.entries(tools)) {
    const error = tryInstallGuard(key, tool);
    if (error === undefined) continue;
    // A frozen tool is replaced by a copy, unless the copy would lose another agent's guard.
    const copy = copyTool(tool);
    const isReplaced =
      !getEnforcement(tool) &&
      tryInstallGuard(key, copy) === undefined &&
      Reflect.set(tools, key, copy);
    if (!isReplaced) findEnclosingRun()?.run.setFatalError(error);
  }
}

function tryInstallGuard(key: string, tool: Tool): unknown {
  try {
    return installGuards({ [key]: tool });
  } catch (error) {
    return error;
  }
}

/** Checks a bare `generateText` or `streamText`. The SDK reads these getters as each loop starts. */
function createLoopIntegration(): Telemetry {
  const errorsByCallId = new Map<string, unknown>();
  return {
    get onStart(): Telemetry['onStart'] {
      const context = findEnclosingRun();
      if (!context) return undefined;
      return (event) => {
        if (!/^ai\.(generate|stream)Text$/.test(event.operationId)) return;
        const { tools = {}, providerOptions } = event as CallSettings;
        try {
          installGuards(tools);
          reviewTools(context, tools);
          acceptUnmediated(context.enforcement, { tools, providerOptions }, context.run);
        } catch (error) {
          // The SDK swallows an error here, and propagates one from the model call.
          errorsByCallId.set(event.callId, error);
        }
      };
    },
    get executeLanguageModelCall(): Telemetry['executeLanguageModelCall'] {
      if (!findEnclosingRun()) return undefined;
      return ({ callId, execute }) => {
        const error = errorsByCallId.get(callId);
        return errorsByCallId.delete(callId) ? Promise.reject(error) : execute();
      };
    },
  };
}
