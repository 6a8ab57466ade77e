import {
  finishThreadRuns,
  getActiveEnforcements,
  getGraphRun,
  graphScopes,
  runCheck,
} from '../context.ts';
import { bindIterator } from '../tools/tool-result.ts';
import { reviewNames } from '../tools/tool-name.ts';
import { findTools, getAgentName } from './find-tools.ts';
import { getThreadId, type Graph, type GraphConfig } from './graph.ts';

/** Every method that runs a graph reads `_streamIterator`, so all of them end, halt and pause alike. */
export function interceptGraphStream(
  graph: Graph,
  [input, config]: [unknown, GraphConfig?],
  proceed: () => unknown,
): unknown {
  const enforcements = getActiveEnforcements();
  const graphRun = getGraphRun(config?.control);
  const isRoot = graphRun?.claimRoot(graph) === true;
  if (!isRoot && enforcements.length === 0 && getThreadId(config) === undefined) return proceed();

  const agentName = getAgentName(graph, config?.metadata?.langgraph_node);
  runCheck(
    enforcements.filter((active) => active.graphRun),
    (enforcement, run) => {
      const { tools, unmediated } = findTools(graph);
      reviewNames(enforcement, tools, agentName === undefined ? [] : [agentName]);
      for (const [toolName, reason] of unmediated)
        enforcement.acceptUnmediated(toolName, reason, run);
    },
  );
  const outer = graphScopes.getStore();
  const scope = {
    isRoot,
    agentNames: [outer?.agentNames ?? [], agentName ?? []].flat(),
    canResume: outer?.canResume !== false && graph.checkpointer !== false,
    threadRuns: outer?.threadRuns ?? new Map(),
  };
  const chunks = (async function* () {
    try {
      yield* bindIterator(proceed() as AsyncGenerator, (work) => graphScopes.run(scope, work));
    } finally {
      if (!outer) await finishThreadRuns(scope);
    }
  })();
  return isRoot ? graphRun.run.iterate(graphRun.streamChunks(input, chunks)) : chunks;
}
