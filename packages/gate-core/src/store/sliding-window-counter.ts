/** A sum of amounts over a sliding window, as plain data. Amounts are whole units, as text. */
export interface SlidingWindowCounter {
  total: string;
  /** `[time, total before the amount]`, oldest first. Empty without a window. */
  marks: [number, string][];
}

const createWindowCounter = (): SlidingWindowCounter => ({ total: '0', marks: [] });

/** Returns the sum of the amounts that were added within `windowMs` before `now`. */
export function getWindowTotal(
  { total, marks } = createWindowCounter(),
  windowMs: number | undefined,
  now: number,
): bigint {
  if (windowMs === undefined) return BigInt(total);
  const first = marks[findFirstIndexAfter(marks, now - windowMs)];
  return first ? BigInt(total) - BigInt(first[1]) : 0n;
}

/** Returns the counter that replaces the given one after `amount` is added. It reuses `marks`. */
export function addToWindowCounter(
  { total, marks } = createWindowCounter(),
  amount: bigint,
  windowMs: number | undefined,
  now: number,
): SlidingWindowCounter {
  if (windowMs !== undefined) {
    const stale = findFirstIndexAfter(marks, now - windowMs);
    if (stale * 2 > marks.length) marks.splice(0, stale);
    // The clock may step back, and the marks must stay in order.
    const last = marks.at(-1);
    if (!last || last[0] < now) marks.push([now, total]);
  }
  return { total: String(BigInt(total) + amount), marks };
}

function findFirstIndexAfter(marks: SlidingWindowCounter['marks'], start: number): number {
  let [low, high] = [0, marks.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((marks[middle] as [number, string])[0] > start) high = middle;
    else low = middle + 1;
  }
  return low;
}
