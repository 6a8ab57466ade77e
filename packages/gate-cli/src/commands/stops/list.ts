import { listEmergencyStops } from '@guarded-agents/gate-enforcement';
import { storeOption, useStore } from '../../inputs/store-input.ts';
import { defineCommand, jsonOption } from '../../program/command.ts';
import { formatTime } from '../../program/format.ts';

export const command = defineCommand({
  options: { ...storeOption, ...jsonOption },
  async run(invocation) {
    const { options, output } = invocation;
    const stops = await listEmergencyStops(await useStore(invocation));
    const rows = stops.map((stop) => [
      stop.agentId,
      stop.toolName ?? '(all)',
      stop.tenantId ?? '(all)',
      formatTime(stop.disabledAt),
      stop.operatorId,
      stop.reason ?? '',
    ]);
    if (options.json) await output.printJson(stops);
    else if (rows.length === 0) await output.printLines(['No emergency stop is in force.']);
    else await output.printTable([['AGENT', 'TOOL', 'TENANT', 'SINCE', 'BY', 'REASON'], ...rows]);
    return 0;
  },
});
