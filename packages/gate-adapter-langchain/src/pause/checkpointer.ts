import { AdapterError, ConfigError } from '@guarded-agents/gate-core';
import type { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { MemorySaver, type BaseCheckpointSaver, type StateSnapshot } from '@langchain/langgraph';
import type { Graph, GraphConfig } from '../compat/graph.ts';

export function getCheckpointer({ checkpointer }: Graph): BaseCheckpointSaver {
  if (typeof checkpointer === 'object') return checkpointer;
  throw new AdapterError(
    `onEscalate: pause needs a checkpointer; received ${checkpointer}. Give the agent one, or use onEscalate: wait.`,
  );
}

/** @throws ConfigError if a paused run would outlive the checkpoint that it resumes from. */
export function assertDurableCheckpointer(
  { checkpointer }: Graph,
  { policy, store }: ToolEnforcement,
): void {
  if (policy.onEscalate !== 'pause' || store.location === undefined || !checkpointer) return;
  // The name identifies another copy's `MemorySaver`, and `db.memory` an in-memory `SqliteSaver`.
  const { constructor, db } = checkpointer as { db?: { memory?: boolean } };
  if (!(checkpointer instanceof MemorySaver || constructor.name === 'MemorySaver' || db?.memory))
    return;
  const message = `The store is durable and the checkpointer (${constructor.name}) is in memory, so a paused run could not resume after a restart. Use a durable checkpointer, or memoryStore().`;
  throw new ConfigError([{ path: ['onEscalate'], message }]);
}

/** Reads the latest checkpoint of a thread, even if `config` names an earlier one. */
export function getLatestState(
  graph: Graph,
  config: GraphConfig,
  threadId: unknown,
): Promise<StateSnapshot> {
  const configurable = { ...config.configurable, thread_id: threadId, checkpoint_id: undefined };
  return graph.getState({ configurable });
}
