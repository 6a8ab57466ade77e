const HOUR_MS = 3_600_000;

export const RANGES = [
  { name: 'day', label: '24 hours', unit: 'hour', count: 24 },
  { name: 'week', label: '7 days', unit: 'day', count: 7 },
  { name: 'month', label: '30 days', unit: 'day', count: 30 },
] as const;

export type Range = (typeof RANGES)[number];

/** The start of each of the range's hours or days in the reader's time zone, and the end of the last. */
export function listBoundaries({ unit, count }: Range, now: number): number[] {
  const date = new Date(now);
  const hourStart = now - ((now - date.getTimezoneOffset() * 60_000) % HOUR_MS);
  return Array.from({ length: count + 1 }, (_, index) => {
    const offset = index + 1 - count;
    if (unit === 'hour') return hourStart + offset * HOUR_MS;
    return new Date(date.getFullYear(), date.getMonth(), date.getDate() + offset).getTime();
  });
}

export const formatPeriod = ({ unit }: Range, start: number): string =>
  new Date(start).toLocaleString(
    undefined,
    unit === 'hour' ? { timeStyle: 'short', hourCycle: 'h23' } : { month: 'short', day: 'numeric' },
  );
