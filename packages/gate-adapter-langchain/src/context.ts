import { AsyncLocalStorage } from 'node:async_hooks';
import {
  getCurrentScope,
  getEnforcement,
  getSharedGlobal,
  type AdmittedCall,
  type Run,
  type ToolEnforcement,
} from '@guarded-agents/gate-enforcement';
import { stampRetryable } from '@langchain/core/errors';
import { getAmbientConfig, getThreadId, type Graph, type GraphConfig } from './compat/graph.ts';
import type { GraphRun } from './graph-run.ts';
import type { ToolInvocation } from './tools/tool-invocation.ts';

/** An enforcement that is active in the current async context, and the run whose state it evaluates. */
export interface ActiveEnforcement {
  readonly enforcement: ToolEnforcement;
  readonly run: Run;
  /** Absent for a call that did not start at the wrapped agent's methods. */
  readonly graphRun?: GraphRun;
}

/** What the runs of one wrapped agent share. */
export interface WrappedGraph {
  readonly enforcement: ToolEnforcement;
  readonly graph: Graph;
  /** The agent's constant system prompt. */
  readonly instructions?: string;
  /** Whether `graph` comes from `asGraph`, so that a server supplies its checkpointer. */
  readonly isServed?: boolean;
}

/** Describes the graphs that the current code is nested in. */
export interface GraphScope {
  /** Whether the innermost graph is a wrapped graph. */
  readonly isRoot: boolean;
  /** Outermost first. */
  readonly agentNames: readonly string[];
  /** False below a graph with `checkpointer: false`, which cannot resume from an interrupt. */
  readonly canResume: boolean;
  /** The runs that unwrapped graphs started, by thread id. They end with the outermost graph. */
  readonly threadRuns: Map<ToolEnforcement, Map<string, Run>>;
}

export const { graphScopes, graphRuns, admittedCalls } = getSharedGlobal(
  'langchain-context/1',
  () => ({
    graphScopes: new AsyncLocalStorage<GraphScope>(),
    /** By `Run`, and by the `RunControl` in the framework's config. */
    graphRuns: new WeakMap<object, GraphRun>(),
    admittedCalls: new WeakMap<AdmittedCall, [ActiveEnforcement, ToolInvocation]>(),
  }),
);

export const getGraphRun = (key?: object): GraphRun | undefined => key && graphRuns.get(key);

/** Lists the enforcement of each enclosing run, innermost first, then the one that owns `tool`. */
export function getActiveEnforcements(tool?: object, config?: GraphConfig): ActiveEnforcement[] {
  const found = new Map<ToolEnforcement, ActiveEnforcement>();
  for (let scope = getCurrentScope(); scope; scope = scope.outer) {
    const active =
      getGraphRun(scope.run)?.active ?? (scope.call && admittedCalls.get(scope.call)?.[0]);
    // A run that outlives the run that started it is independent of that run.
    if (active && (found.size === 0 || !scope.run.finished))
      found.getOrInsert(active.enforcement, active);
  }
  const enforcement = tool && getEnforcement(tool);
  if (enforcement && !found.has(enforcement))
    found.set(enforcement, { enforcement, run: resolveRun(enforcement, config) });
  return [...found.values()];
}

/** Threads must not share the default run's state, so a call on a thread gets a run of that thread. */
function resolveRun(enforcement: ToolEnforcement, config?: GraphConfig): Run {
  const conversationId = getThreadId(config, getAmbientConfig());
  const threadRuns = graphScopes.getStore()?.threadRuns;
  if (!enforcement.run.isDefaultRun || conversationId === undefined || !threadRuns)
    return enforcement.run;
  return threadRuns.getOrInsert(enforcement, new Map()).getOrInsertComputed(conversationId, () => {
    const run = enforcement.startRun(undefined, { conversationId });
    run.read([{ role: 'unknown', origin: 'the input of an unwrapped graph' }]);
    return run;
  });
}

export async function finishThreadRuns({ threadRuns }: GraphScope): Promise<void> {
  for (const runs of threadRuns.values()) for (const run of runs.values()) await run.finish();
}

/** Returns the tool call in whose handler the current code runs, at any depth of graphs. */
export function getEnclosingInvocation(): ToolInvocation | undefined {
  const call = getCurrentScope()?.call;
  return call && admittedCalls.get(call)?.[1];
}

/** Runs `check` for each enforcement. Its error ends the run, even if the framework swallows it. */
export function runCheck(
  enforcements: readonly ActiveEnforcement[],
  check: (enforcement: ToolEnforcement, run: Run) => void,
): void {
  for (const { enforcement, run, graphRun } of enforcements) {
    try {
      check(enforcement, run);
    } catch (error) {
      if (graphRun) run.setFatalError(error as Error);
      graphRun?.drainIfHalted();
      throw stampRetryable(error, false);
    }
  }
}
