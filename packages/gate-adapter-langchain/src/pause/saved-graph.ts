import { AdapterError, type Json } from '@guarded-agents/gate-core';
import { parseSavedState, type Run } from '@guarded-agents/gate-enforcement';
import { getCheckpointId, getThreadId, type Graph, type GraphConfig } from '../compat/graph.ts';
import type { CallOutcome } from './call-outcome-cache.ts';
import { getCheckpointer, getLatestState } from './checkpointer.ts';
import { restoreOptions, saveOptions, type SavedOptions } from './saved-options.ts';
import { decodeOutcome, encodeOutcome, type SavedOutcome } from './saved-outcomes.ts';

const FORMAT = { adapterName: 'LangChain', requiredKey: 'thread', version: 1 } as const;

/** The state of a paused run that its checkpoint lacks. An incompatible change needs a new version. */
type SavedGraph = {
  readonly version: number;
  readonly thread: string | number;
  readonly checkpoint: string;
  readonly options: SavedOptions;
  readonly ledger: readonly SavedOutcome[];
  readonly textDigests?: readonly string[];
};

/** What a run has done before its pause. */
export interface RunProgress {
  readonly outcomes: readonly CallOutcome[];
  /** Identifies the texts whose source is known. Absent if no stage read the models' input. */
  readonly textDigests?: readonly string[];
}

/** Encodes the state of a graph that a call to `toolName` interrupted. */
export async function saveGraph(
  graph: Graph,
  config: GraphConfig,
  { outcomes, textDigests }: RunProgress,
  toolName: string,
): Promise<Json> {
  const thread = (config.configurable?.thread_id ??
    graph.config?.configurable?.thread_id) as string;
  const state = await getLatestState(graph, config, thread);
  // A subgraph with its own checkpointer has no task id in its namespace.
  const interruptedTasks = state.tasks
    .filter(({ interrupts }) => interrupts.length > 0)
    .flatMap(({ id, name }) => [`${name}:${id}`, name]);
  if (interruptedTasks.length === 0) {
    throw new AdapterError(
      `"${toolName}" needs approval and did not run, but the graph did not pause. Code around the call caught its GraphInterrupt, and must rethrow it.`,
    );
  }
  const { serde } = getCheckpointer(graph);
  const replayed = outcomes.filter(({ task }) =>
    interruptedTasks.includes(task.split('|')[0] ?? ''),
  );
  return {
    version: FORMAT.version,
    thread,
    checkpoint: getCheckpointId(state.config) as string,
    options: saveOptions(config),
    ledger: await Promise.all(replayed.map((outcome) => encodeOutcome(outcome, serde))),
    textDigests,
  } satisfies SavedGraph;
}

/** Returns the config and the progress that a claimed run resumes with. */
export async function restoreGraph(
  graph: Graph,
  run: Run,
  framework: Json,
  overrides?: GraphConfig,
): Promise<[GraphConfig, RunProgress]> {
  const saved = parseSavedState<SavedGraph>(framework, FORMAT);
  const { thread, checkpoint, options, ledger, textDigests } = saved;
  const createError = (cause: string) =>
    new AdapterError(`Cannot resume run ${run.state.runId}: ${cause}.`);
  const threadId = getThreadId(overrides) ?? String(thread);
  if (threadId !== String(thread))
    throw createError(`it belongs to the thread "${thread}"; received thread_id "${threadId}"`);
  const checkpointer = getCheckpointer(graph);
  const config = restoreOptions(options, overrides);
  config.configurable = { ...config.configurable, thread_id: thread, checkpoint_id: undefined };

  const latest = getCheckpointId((await getLatestState(graph, config, thread)).config);
  if (latest === checkpoint) {
    const decoding = ledger.map((outcome) => decodeOutcome(outcome, checkpointer.serde));
    return [config, { outcomes: await Promise.all(decoding), textDigests }];
  }
  const configurable = { ...config.configurable, checkpoint_ns: '', checkpoint_id: checkpoint };
  if (!(await checkpointer.getTuple({ configurable })))
    throw createError(
      `the checkpointer does not have checkpoint ${checkpoint} of thread "${thread}"`,
    );
  // The run can never resume, so it ends here and leaves the `resumable` list.
  await run.finish();
  throw createError(`thread "${thread}" is at checkpoint ${latest}, expected ${checkpoint}`);
}
