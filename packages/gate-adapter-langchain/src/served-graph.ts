import { AdapterError, ToolExecutionBlocked, type RunIdentity } from '@guarded-agents/gate-core';
import type { GetServerRun, ServerUser } from './agent-types.ts';
import { createGraphSubclass } from './compat/graph-subclass.ts';
import {
  getCheckpointId,
  getOwnThreadId,
  isContinuation,
  isObject,
  type Graph,
  type GraphConfig,
} from './compat/graph.ts';
import type { WrappedGraph } from './context.ts';
import type { GraphRun } from './graph-run.ts';
import { getLatestState } from './pause/checkpointer.ts';
import { findPausedRun, removeApprovalAnswers, withdrawPausedRun } from './pause/interrupts.ts';
import { resumeGraphRun, startGraphRun } from './start-run.ts';

/** Creates the graph of `asGraph`. Each of its runs starts or resumes one of GATE's. */
export function createServedGraph(wrapped: WrappedGraph, getRun?: GetServerRun): Graph {
  if (getRun !== undefined && typeof getRun !== 'function')
    throw new AdapterError(`\`getRun\` must be a function; received ${typeof getRun}.`);
  return createGraphSubclass(wrapped.graph, {
    async *streamGraph(graph, input, config) {
      const served = { ...wrapped, graph, isServed: true };
      const identity = await resolveIdentity(config, getRun);
      const [graphRun, graphInput] = await openRun(served, input, config, identity);
      try {
        yield* graphRun.run.enter(() => graph._streamIterator(graphInput, graphRun.config));
      } catch (error) {
        // The server sends the message to its client, and this one may quote the withheld result.
        if (error instanceof ToolExecutionBlocked && error.postExecution)
          throw new AdapterError(`GATE withheld the result of "${error.toolName}".`, {
            cause: error,
          });
        throw error;
      }
    },

    // An update creates a checkpoint, so the paused run could never resume.
    async updateState(graph, config, proceed) {
      const state = await readOwnThread(graph, config);
      const result = await proceed();
      if (state) await withdrawPausedRun(wrapped.enforcement, state, false);
      return result;
    },
  });
}

/** The server overwrites `langgraph_auth_user` after authentication. A client can set `user_id`. */
async function resolveIdentity(config: GraphConfig, getRun?: GetServerRun): Promise<RunIdentity> {
  const value = config.configurable?.langgraph_auth_user ?? undefined;
  if (value !== undefined && !(isObject(value) && typeof value.identity === 'string')) {
    const received = isObject(value)
      ? `\`identity\` of type ${typeof value.identity}`
      : typeof value;
    throw new AdapterError(
      `\`langgraph_auth_user\` must be an object with a string \`identity\`; received ${received}.`,
    );
  }
  const user = value as ServerUser | undefined;
  const identity = await getRun?.(user);
  return { ...identity, userId: identity?.userId ?? user?.identity };
}

function readOwnThread(graph: Graph, config: GraphConfig) {
  const threadId = getOwnThreadId(graph, config);
  if (threadId === undefined || typeof graph.checkpointer !== 'object') return undefined;
  return getLatestState(graph, config, threadId);
}

/** Resumes the thread's paused run if `input` continues its checkpoint, and otherwise starts a run. */
async function openRun(
  wrapped: WrappedGraph,
  input: unknown,
  config: GraphConfig,
  identity: RunIdentity,
): Promise<[GraphRun, input: unknown]> {
  const { graph, enforcement } = wrapped;
  const latest = isContinuation(input) ? await readOwnThread(graph, config) : undefined;
  if (!latest) return [startGraphRun(wrapped, config, identity), input];

  const checkpointId = getCheckpointId(config);
  const isReplay = checkpointId && checkpointId !== getCheckpointId(latest.config);
  const state = isReplay ? await graph.getState(config) : latest;
  const remainingInput = removeApprovalAnswers(input, state);
  const paused = !isReplay && (await findPausedRun(enforcement, state));
  if (!paused) return [startGraphRun(wrapped, config, identity), remainingInput];

  // Otherwise one user's input and credentials would be evaluated under another user's identity.
  const { userId, tenantId = enforcement.policy.tenantId } = identity;
  if (paused.userId !== userId || paused.tenantId !== tenantId) {
    throw new AdapterError(
      `Cannot resume run ${paused.runId}: expected the user who started it; received userId ${JSON.stringify(userId)} of the tenant "${tenantId}".`,
    );
  }
  return [await resumeGraphRun(wrapped, paused.runId, config), remainingInput];
}
