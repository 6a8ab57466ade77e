import { z } from 'zod';

/** A limit on a running total. It has exactly one of `sum`, `count`, `forbid` and `refusals`. */
export interface Barrier {
  /** Adds up an argument, named as `tool.argument`. Several add to one total. */
  readonly sum?: string | readonly string[];
  /** Counts the calls to these tools. With a `window`, that is a rate. */
  readonly count?: string | readonly string[];
  /** Tools that must not all be called. */
  readonly forbid?: readonly string[];
  /** A circuit breaker: the run stops at this many refusals. */
  readonly refusals?: number;
  readonly max?: number;
  /** Whose total it is. The default is `run`. */
  readonly per?: 'run' | 'user' | 'tenant';
  /** A sliding window, such as `30s`, `15m`, `12h`, `1d` or `2w`. */
  readonly window?: string;
  /** Asks an approver when one call would use more than this share of what is left. */
  readonly kappa?: number;
  /** What happens to a call that would cross the limit. The default is `block`. */
  readonly onBreach?: 'block' | 'escalate';
}

const UNIT_MS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const DURATION = /^([1-9]\d{0,5})(ms|[smhdw])$/;

export function parseWindowMs({ window = '' }: Barrier): number | undefined {
  const [, count, unit] = DURATION.exec(window) ?? [];
  return unit === undefined ? undefined : Number(count) * UNIT_MS[unit as keyof typeof UNIT_MS];
}

/** Each way to read `tool.argument`, since both names may hold dots. */
export function listToolPathSplits(sum: string): { tool: string; path: string }[] {
  return Array.from(sum.matchAll(/\./g), ({ index }) => ({
    tool: sum.slice(0, index),
    path: sum.slice(index + 1),
  }));
}

const LIMIT_KEYS = ['max', 'per', 'window', 'kappa', 'onBreach'];
const KEYS_OF_KIND = {
  sum: LIMIT_KEYS,
  count: LIMIT_KEYS,
  forbid: ['per', 'window', 'onBreach'],
  refusals: [],
};
const KINDS = ['sum', 'count', 'forbid', 'refusals'] as const;

export function createBarrierSchema(): z.ZodType<Barrier> {
  const tool = z.string().min(1);
  const amount = z
    .string()
    .regex(/^[^.]+(\.[^.]+)+$/, 'Name the amount as tool.argument, as in issue_refund.amount.');
  return z
    .strictObject({
      sum: z
        .union([amount, z.array(amount).min(1)])
        .describe('Adds up an argument, named as tool.argument.'),
      count: z
        .union([tool, z.array(tool).min(1)])
        .describe('Counts calls. With a window, that is a rate.'),
      forbid: z.array(tool).min(2).describe('Tools that must not all be called.'),
      refusals: z.int().positive().describe('The run stops at this many refusals.'),
      max: z.number().nonnegative(),
      per: z.enum(['run', 'user', 'tenant']),
      window: z
        .string()
        .regex(DURATION, 'A window is a whole number and a unit, as in 30s, 15m, 12h, 1d or 2w.'),
      kappa: z
        .number()
        .positive()
        .max(1)
        .describe('Asks when one call would use more than this share of what is left.'),
      onBreach: z.enum(['block', 'escalate']),
    })
    .partial()
    .superRefine((barrier, context) => {
      const addIssue = (message: string, ...path: string[]): void =>
        context.addIssue({ code: 'custom', path, message });
      const [kind, second] = KINDS.filter((key) => barrier[key] !== undefined);
      if (!kind || second) return addIssue(`A barrier has exactly one of ${KINDS.join(', ')}.`);
      const keys: string[] = KEYS_OF_KIND[kind];
      if (keys.includes('max') && barrier.max === undefined)
        addIssue('This key is required.', 'max');
      for (const [key, value] of Object.entries(barrier)) {
        if (value !== undefined && key !== kind && !keys.includes(key))
          addIssue(`This has no meaning with "${kind}".`, key);
      }
    });
}
