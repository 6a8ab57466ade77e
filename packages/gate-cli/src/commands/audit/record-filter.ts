import type { RecordFilter } from '@guarded-agents/gate-core';
import type { Values } from '../../program/command.ts';
import { UsageError } from '../../program/usage-error.ts';
import { parseTime } from '../../inputs/time-input.ts';

export const filterOptions = {
  tenant: { value: 'T', help: "Only this tenant's records" },
  user: { value: 'U', help: "Only this user's" },
  run: { value: 'ID', help: "Only this run's" },
  tool: { value: 'NAME', help: "Only this tool's" },
  decision: { value: 'D', help: 'Only allow, block or escalate' },
  since: { value: 'TIME', help: 'Only from then on, as in 12h or 2027-01-31' },
} as const;

export function parseFilter(options: Values<typeof filterOptions>): (now: number) => RecordFilter {
  const { tenant, user, run, tool, decision, since } = options;
  if (decision && !['allow', 'block', 'escalate'].includes(decision))
    throw new UsageError(`--decision takes allow, block or escalate; received "${decision}".`);
  const getSince = since ? parseTime('since', since) : undefined;
  return (now) => ({
    tenantId: tenant,
    userId: user,
    runId: run,
    toolName: tool,
    decision,
    since: getSince?.(now),
  });
}
