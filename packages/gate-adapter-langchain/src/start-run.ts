import { AdapterError, type RunIdentity } from '@guarded-agents/gate-core';
import { getThreadId, isNested, type GraphConfig } from './compat/graph.ts';
import { installPatches } from './compat/patches.ts';
import type { WrappedGraph } from './context.ts';
import { GraphRun } from './graph-run.ts';
import { assertDurableCheckpointer, getCheckpointer } from './pause/checkpointer.ts';
import { restoreGraph } from './pause/saved-graph.ts';

/** @throws AdapterError if the policy pauses runs, and `config` has no checkpointed thread. */
export function startGraphRun(
  wrapped: WrappedGraph,
  config: GraphConfig = {},
  identity?: RunIdentity,
): GraphRun {
  const { graph, enforcement, isServed } = wrapped;
  const conversationId = getThreadId(config, graph.config);
  if (enforcement.policy.onEscalate === 'pause' && !isNested(config)) {
    getCheckpointer(graph);
    // The development server's checkpointer is a `MemorySaver` that also writes to disk.
    if (!isServed) assertDurableCheckpointer(graph, enforcement);
    if (conversationId === undefined)
      throw new AdapterError('onEscalate: pause needs `options.configurable.thread_id`.');
  }
  // The CommonJS build of the framework may have been loaded since the last run.
  installPatches();
  const signal = config.signal ?? graph.config?.signal;
  return new GraphRun(wrapped, enforcement.startRun(identity, { conversationId, signal }), config);
}

/** Claims the paused run `runId`, and restores its options with `overrides` applied. */
export async function resumeGraphRun(
  wrapped: WrappedGraph,
  runId: string,
  overrides?: GraphConfig,
): Promise<GraphRun> {
  installPatches();
  const { graph, enforcement } = wrapped;
  const { run, framework } = await enforcement.resumeRun(runId, { signal: overrides?.signal });
  return run.prepare(
    async () =>
      new GraphRun(wrapped, run, ...(await restoreGraph(graph, run, framework, overrides))),
  );
}
