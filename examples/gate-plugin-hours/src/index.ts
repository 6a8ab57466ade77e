import { matchesPattern, PASS, type GatePlugin, type Stage } from '@guarded-agents/gate-core';
import { z } from 'zod';

const hour = z.int().min(0).max(24);
const schema = z
  .strictObject({
    tools: z.array(z.string()).min(1),
    from: hour,
    to: hour,
    timeZone: z.enum(['UTC', ...Intl.supportedValuesOf('timeZone')]).default('UTC'),
  })
  .refine(({ from, to }) => from < to, {
    path: ['to'],
    message: 'This must be later than "from".',
  });

declare module '@guarded-agents/gate-core' {
  interface GateConfig {
    readonly hours?: z.input<typeof schema>;
  }
}

/** Outside working hours, calls to the named tools need approval. */
export function hoursPlugin(now = (): Date => new Date()): GatePlugin {
  return {
    name: '@example/gate-plugin-hours',
    apiVersion: 1,
    configSchema: { checks: { hours: schema } },
    create: ({ policy }) => ({ stages: policy.hours ? [createHoursStage(policy.hours, now)] : [] }),
  };
}

function createHoursStage(
  { tools, from, to, timeZone }: z.input<typeof schema>,
  now: () => Date,
): Stage {
  const clock = new Intl.DateTimeFormat('en', { timeZone, hour: 'numeric', hourCycle: 'h23' });
  return {
    name: 'hours',
    forTool(toolName) {
      if (!tools.some((pattern) => matchesPattern(pattern, toolName))) return undefined;
      const reason = `"${toolName}" runs unattended only from ${from}:00 to ${to}:00 (${timeZone}).`;
      return {
        before() {
          const current = Number(clock.format(now()));
          if (current >= from && current < to) return PASS;
          return { findings: [{ rule: 'closed', decision: 'escalate', reason }] };
        },
      };
    },
  };
}

export default hoursPlugin();
