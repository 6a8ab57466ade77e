import { enableAgent, listEmergencyStops } from '@guarded-agents/gate-enforcement';
import { coversScope } from '@guarded-agents/gate-enforcement/internal';
import { defineCommand } from '../../program/command.ts';
import { formatScope, readStopInput, stopOptions } from './stop-input.ts';

export const command = defineCommand({
  details: [
    'It removes the stop that has exactly these options.',
    'The exit status is 1 if a wider stop still covers them.',
  ],
  options: stopOptions,
  async run(invocation) {
    const { store, change } = await readStopInput(invocation);
    const wasDisabled = await enableAgent(store, change);
    const remaining = (await listEmergencyStops(store)).filter(
      ({ agentId }) => agentId === change.agentId,
    );
    await invocation.output.printLines([
      `${wasDisabled ? 'Removed the stop' : 'There is no stop'} on ${formatScope(change)}.`,
      ...remaining.map((stop) => `Still disabled: ${formatScope(stop)}.`),
    ]);
    return remaining.some((stop) => coversScope(stop, change)) ? 1 : 0;
  },
});
