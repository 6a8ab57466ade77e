import type { Memory } from '@guarded-agents/gate-core';

const MAX_SEEN_ITEMS = 100_000;

/** How often each message digest and call id of a conversation was reported to the stages. */
export const seenItems: Memory<Map<string, number>, string> = {
  stage: 'monitor',
  scope: 'conversation',
  version: 1,
  create: () => new Map(),
  apply(counts, item) {
    if (counts.size >= MAX_SEEN_ITEMS) counts.clear();
    counts.set(item, (counts.get(item) ?? 0) + 1);
  },
};

/** When the lease of each open execution of a conversation ends. A fact without a time closes it. */
export const leases: Memory<Map<string, number>, [id: string] | [id: string, endsAt: number]> = {
  stage: 'monitor:leases',
  scope: 'conversation',
  version: 1,
  create: () => new Map(),
  apply(open, [id, endsAt]) {
    if (endsAt === undefined) open.delete(id);
    else open.set(id, endsAt);
  },
};

/** The stages that observed the conversation's latest call. With no fact, that is `flow` alone. */
export const observingStages: Memory<{ names?: string[] }, string[]> = {
  stage: 'monitor:stages',
  scope: 'conversation',
  version: 1,
  create: () => ({}),
  apply: (memory, names) => void (memory.names = names),
};
