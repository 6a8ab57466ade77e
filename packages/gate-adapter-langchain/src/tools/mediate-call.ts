import { ToolExecutionBlocked } from '@guarded-agents/gate-core';
import {
  getCurrentScope,
  getEnforcement,
  refusalMessage,
  type Run,
} from '@guarded-agents/gate-enforcement';
import { stampRetryable } from '@langchain/core/errors';
import { GraphInterrupt, isGraphBubbleUp } from '@langchain/langgraph';
import { getThreadId, isObject } from '../compat/graph.ts';
import { prepareMcpCall } from '../compat/mcp-client.ts';
import { isMcpTool } from '../compat/tool-kinds.ts';
import {
  finishThreadRuns,
  getActiveEnforcements,
  getGraphRun,
  graphScopes,
  runCheck,
} from '../context.ts';
import type { GraphRun } from '../graph-run.ts';
import { executeCall } from './execute-call.ts';
import { createInvocation, type HandlerCall, type ToolInvocation } from './tool-invocation.ts';
import { reviewNames } from './tool-name.ts';
import { createErrorResult, getModelResult, mapOutcome } from './tool-result.ts';

/** Runs a tool handler under every active enforcement, or directly if there is none. */
export function mediateCall(call: HandlerCall): unknown {
  const { tool, input, manager, config, handler } = call;
  // A queue or a pool may run a call in another async context, but its config identifies the run.
  const origin = getGraphRun(config?.control)?.run;
  if (origin && !isInScope(origin)) return origin.enter(() => mediateCall(call));
  const enforcements = getActiveEnforcements(tool, config);
  if (enforcements.length === 0) return handler.call(tool, input, manager, config);
  if (!graphScopes.getStore() && getThreadId(config) !== undefined) {
    // No graph bounds the run of this thread, so the call does.
    const scope = { isRoot: false, agentNames: [], canResume: true, threadRuns: new Map() };
    const onEnd = () => finishThreadRuns(scope);
    return mapOutcome(() => graphScopes.run(scope, mediateCall, call), { onEnd });
  }

  const graphRun = enforcements[0]?.graphRun;
  const startCall = async (invocation: ToolInvocation): Promise<unknown> => {
    if (isMcpTool(tool)) await prepareMcpCall(call, enforcements);
    // The names of an enforcement's own tools were reviewed at wrapping.
    const others = enforcements.filter(({ enforcement }) => enforcement !== getEnforcement(tool));
    runCheck(others, (enforcement) => reviewNames(enforcement, [tool]));
    return executeCall(invocation, enforcements);
  };
  const attemptCall = (invocation: ToolInvocation) =>
    mapOutcome(() => startCall(invocation), {
      onError: (error) => convertError(error, invocation, graphRun),
    });
  const invocation = createInvocation(call);
  return mapOutcome(() => graphRun?.trackCall(invocation, attemptCall) ?? attemptCall(invocation), {
    onReturn(output) {
      const { content } = getModelResult(invocation, output);
      for (const active of enforcements)
        active.graphRun?.reader.addResult(invocation.toolCall?.id, content);
      return output;
    },
  });
}

/** Makes a refusal the result of the model's call, so that nothing retries it and the call is answered. */
function convertError(error: unknown, invocation: ToolInvocation, graphRun?: GraphRun): unknown {
  const block = findBlock(error);
  if (block) stampRetryable(block, false);
  // The task stays pending in the checkpoint, for the next resume.
  if (graphRun?.run.isResumable && graphRun.isHalted) throw new GraphInterrupt();
  if (!graphRun || graphRun.run.finished || !invocation.toolCall) throw error;
  if (block) return createErrorResult(invocation, refusalMessage(block));
  if (!graphRun.isHalted || !isGraphBubbleUp(error as Error)) throw error;
  return createErrorResult(
    invocation,
    `GATE stopped the run before "${invocation.tool.name}" finished.`,
  );
}

/** Middleware, parallel tasks and MCP tools each wrap the errors that pass through them. */
function findBlock(error: unknown, depth = 0): ToolExecutionBlocked | undefined {
  if (error instanceof ToolExecutionBlocked) return error;
  const causes = isObject(error) && depth <= 10 ? [error.cause, error.errors].flat() : [];
  return causes.map((cause) => findBlock(cause, depth + 1)).find(Boolean);
}

function isInScope(run: Run, scope = getCurrentScope()): boolean {
  while (scope && scope.run !== run) scope = scope.outer;
  return scope !== undefined;
}
