import type { Headroom, Overview } from '@guarded-agents/console';
import type { Barrier, CounterTotal, Store } from '@guarded-agents/gate-core';
import { DEFAULT_PAGE_SIZE, fromUnits, toUnits } from '@guarded-agents/gate-core/internal';
import { readPublishedBarriers } from '@guarded-agents/gate-enforcement/internal';

const MAX_USERS_PER_BARRIER = 5;

/** Lists each barrier that has counted something, the fullest first, under its current `max`. */
export async function listHeadroom(
  store: Store,
  tenantId: string,
): Promise<Pick<Overview, 'barriers' | 'barriersCapped'>> {
  // Separate queries, so that no number of users can displace the tenant's totals.
  const pages = await Promise.all(
    [false, true].map(async (hasUser) => store.listCounters({ tenantId, hasUser })),
  );
  const groups = Map.groupBy(
    pages.flat().filter(({ gauge, total }) => gauge && total > 0n),
    ({ gauge, userId }) => JSON.stringify([gauge?.agentId, gauge?.barrier, userId === undefined]),
  );
  const barriers = await Promise.all(groups.values().map((group) => toHeadroom(store, group)));
  const getFillRatio = ({ totals, max }: Headroom): number => (totals[0]?.used ?? 0) / max;
  return {
    barriers: barriers.flat().sort((first, second) => getFillRatio(second) - getFillRatio(first)),
    barriersCapped: pages.some(({ length }) => length === DEFAULT_PAGE_SIZE),
  };
}

/** `counters` are one barrier's, the most recently used first. A removed barrier gives no entry. */
async function toHeadroom(store: Store, counters: CounterTotal[]): Promise<Headroom[]> {
  const [{ gauge, windowMs, userId: latestUserId } = {}] = counters;
  if (!gauge) return [];
  const { agentId, barrier } = gauge;
  const published = await readPublishedBarriers(store, agentId);
  const current = published?.[barrier];
  if (published && current?.per !== (latestUserId === undefined ? 'tenant' : 'user')) return [];
  const max = current?.max ?? gauge.max;
  const query = {
    agent: agentId,
    tool: current && findOnlyTool(current),
    enforced: 'allow',
    since: windowMs === undefined ? undefined : Math.max(0, store.now() - windowMs),
  } as const;
  const totals = counters
    .toSorted((first, second) => Number(second.total - first.total))
    .slice(0, MAX_USERS_PER_BARRIER)
    .map(({ userId, total }) => ({
      userId,
      used: fromUnits(total),
      remaining: total < toUnits(max) ? fromUnits(toUnits(max) - total) : 0,
      query: { ...query, user: userId },
    }));
  return [
    { agentId, barrier, windowMs, max, totals, omittedCount: counters.length - totals.length },
  ];
}

/** Returns the tool that a barrier counts, unless it counts several or its name is ambiguous. */
function findOnlyTool({ sum, count }: Barrier): string | undefined {
  const [name = '', ...others] = [sum ?? count ?? []].flat();
  const pattern = sum ? /^([^.*]+)\.[^.]+$/ : /^([^*]+)$/;
  return others.length === 0 ? pattern.exec(name)?.[1] : undefined;
}
