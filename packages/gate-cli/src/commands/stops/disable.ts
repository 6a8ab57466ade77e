import { disableAgent } from '@guarded-agents/gate-enforcement';
import { defineCommand } from '../../program/command.ts';
import { toRecordView } from '../audit/record-view.ts';
import { formatScope, readStopInput, stopOptions } from './stop-input.ts';

export const command = defineCommand({
  details: ['Tool handlers that have started run on. Approved and paused calls are held.'],
  options: stopOptions,
  async run(invocation) {
    const { output } = invocation;
    const { store, change } = await readStopInput(invocation);
    await disableAgent(store, change);
    await output.printLines([`Disabled ${formatScope(change)}.`]);

    // A misspelt agent id would stop nothing.
    const records = (await store.log.read({ newestFirst: true })).map(toRecordView);
    const decisions = records.filter(({ type }) => type === 'decision');
    const agentIds = new Set(decisions.map(({ agentId }) => String(agentId)));
    if (agentIds.size > 0 && !agentIds.has(change.agentId))
      output.printDiagnostic(
        `No recent decision has the agent id "${change.agentId}". Recent ids: ${[...agentIds].join(', ')}.`,
      );
    return 0;
  },
});
