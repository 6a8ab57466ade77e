import { useRef } from 'preact/hooks';
import type { RequestView } from '../../src/api.ts';

/** Splits the queue at the open request, which keeps its position after it has left the queue. */
export function useQueuePosition(
  requests: readonly RequestView[],
  openId: string | undefined,
  open: RequestView | undefined,
): Record<'earlier' | 'later', RequestView[]> {
  const lastSeen = useRef<{ openId?: string; earlierIds: ReadonlySet<string> }>(undefined);
  const index = requests.findIndex(({ id }) => id === openId);
  if (index >= 0)
    lastSeen.current = {
      openId,
      earlierIds: new Set(requests.slice(0, index).map(({ id }) => id)),
    };
  const earlierIds = lastSeen.current?.openId === openId ? lastSeen.current?.earlierIds : undefined;
  const isEarlier = ({ id, createdAt }: RequestView): boolean =>
    earlierIds?.has(id) ?? createdAt < (open?.createdAt ?? 0);
  const others = requests.filter(({ id }) => id !== openId);
  return { earlier: others.filter(isEarlier), later: others.filter((other) => !isEarlier(other)) };
}
