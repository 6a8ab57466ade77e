import { z } from 'zod';
import { UsageError } from '../program/usage-error.ts';

const UNIT_MS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const timestampSchema = z.union([z.iso.date(), z.iso.datetime({ offset: true })]);

/** Parses an age such as `90d`, a UTC date or a zoned time. The result takes the store's time. */
export function parseTime(option: string, text: string): (now: number) => number {
  const [, count, unit] = /^(\d{1,6})([smhdw])$/.exec(text) ?? [];
  if (unit) return (now) => now - Number(count) * UNIT_MS[unit as keyof typeof UNIT_MS];
  if (timestampSchema.safeParse(text).success) return () => Date.parse(text);
  throw new UsageError(
    `--${option} takes an age (30m, 12h, 90d), a day (2027-01-31) or a time (2027-01-31T09:00:00Z); received "${text}".`,
  );
}
