import type { ToolAction } from '@guarded-agents/gate-core';
import { isGraphInterrupt, isParentCommand, type ParentCommand } from '@langchain/langgraph';
import { suppressStreamCallbacks } from '../compat/stream-callbacks.ts';
import { admittedCalls, graphScopes, type ActiveEnforcement } from '../context.ts';
import { addResultNotice, applyEdit, createEditParser } from './edits.ts';
import type { ToolInvocation } from './tool-invocation.ts';
import { getPolicyName } from './tool-name.ts';
import { getModelResult, mapOutcome } from './tool-result.ts';

/**
 * Decides a call under each of `enforcements`, runs its handler and checks the result.
 *
 * @throws ToolExecutionBlocked for a refusal, and GraphInterrupt for a pause.
 */
export async function executeCall(
  invocation: ToolInvocation,
  [active, ...remaining]: readonly ActiveEnforcement[],
): Promise<unknown> {
  const { tool, handler, input, manager, config, toolCall, isRewritten } = invocation;
  if (!active) return handler.call(tool, input, manager, config);
  const { enforcement, run, graphRun } = active;
  const toolName = getPolicyName(tool, enforcement.policy);
  const throwError = (error: unknown): never => {
    graphRun?.drainIfHalted();
    throw error;
  };
  const decision = await run.decide({
    toolName,
    toolArgs: invocation.args,
    callId: isRewritten ? undefined : toolCall?.id,
    agentName: graphScopes.getStore()?.agentNames,
    signal: config?.signal,
    canPause: graphRun?.canPause(invocation),
    namespace: invocation.taskId,
    parseEdit: createEditParser(invocation),
  });
  if (decision.type === 'refused') return throwError(decision.error);
  if (decision.type === 'paused') throw graphRun?.createInterrupt(invocation, decision.request);

  invocation = applyEdit(invocation, decision.call);
  admittedCalls.set(decision.call, [active, invocation]);
  const deferredWrites: (() => void)[] = [];
  const [inner, runInContext] = enforcement.monitor.hasResultChecks(toolName)
    ? suppressStreamCallbacks(invocation, deferredWrites)
    : [invocation];
  // A sub-agent's `Command` for its parent graph is a result, although it is thrown.
  let parentCommand: ParentCommand | undefined;
  const onError = (error: unknown) =>
    isParentCommand(error) ? (parentCommand = error).command : throwError(error);
  const runHandler = () =>
    mapOutcome(() => executeCall(inner, remaining), { onError, runInContext });
  const getFinishOptions = (output: unknown) => {
    const { content = '', isError } = getModelResult(invocation, output);
    return { seenAs: content, failed: isError, checked: isRewritten };
  };
  const addNotice = (output: unknown, action: ToolAction) =>
    addResultNotice(invocation, output, action);
  const options = { isInterrupt: isGraphInterrupt, getFinishOptions, addNotice };
  return mapOutcome(() => decision.call.perform(runHandler, throwError, options), {
    onError: throwError,
    onReturn(output) {
      for (const write of deferredWrites) write();
      return parentCommand ? throwError(Object.assign(parentCommand, { command: output })) : output;
    },
  });
}
