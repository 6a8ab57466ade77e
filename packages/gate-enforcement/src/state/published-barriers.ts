import type { Barrier, Policy, Store } from '@guarded-agents/gate-core';
import {
  isDeepEqual,
  readDocument,
  toJson,
  updateDocument,
} from '@guarded-agents/gate-core/internal';
import { emitWarning } from '../warning.ts';

const NAMESPACE = 'barriers';

type Barriers = Readonly<Record<string, Barrier>>;

/** What this process last published, by store and agent id. An agent may be wrapped per request. */
const published = new WeakMap<Store, Map<string, { barriers: Barriers; write: Promise<void> }>>();

/**
 * Stores the policy's barriers per tenant or user in the background. A total has the `max` of its
 * latest addition, which a reader with no policy could not otherwise know to be outdated.
 */
export function publishBarriers(store: Store, policy: Policy): void {
  if (store.location === undefined) return;
  const { agentId } = policy.agentProfile;
  const barriers = Object.fromEntries(
    Object.entries(policy.barriers ?? {}).filter(
      ([, { per = 'run', max }]) => per !== 'run' && max !== undefined,
    ),
  );
  const agents = published.getOrInsert(store, new Map());
  const previous = agents.get(agentId);
  if (isDeepEqual(previous?.barriers ?? {}, barriers)) return;
  const write = Promise.resolve(previous?.write)
    .then(() => writeBarriers(store, agentId, barriers))
    .catch((error: unknown) =>
      emitWarning(`The barriers of "${agentId}" could not be stored for the console.`, error),
    );
  agents.set(agentId, { barriers, write });
}

/** Resolves once the agent's latest `publishBarriers` has ended. */
export async function flushBarriers(store: Store, policy: Policy): Promise<void> {
  await published.get(store)?.get(policy.agentProfile.agentId)?.write;
}

/**
 * Returns the barriers of the policy that an agent most recently loaded, in any process.
 *
 * @param store - The store that the agent uses.
 * @param agentId - The agent.
 */
export function readPublishedBarriers(
  store: Store,
  agentId: string,
): Promise<Barriers | undefined> {
  return readDocument(store, { namespace: NAMESPACE, key: agentId });
}

async function writeBarriers(store: Store, key: string, barriers: Barriers): Promise<void> {
  const value = toJson(barriers);
  await updateDocument(store, { namespace: NAMESPACE, key }, (stored) =>
    isDeepEqual(stored, value) ? stored : value,
  );
}
