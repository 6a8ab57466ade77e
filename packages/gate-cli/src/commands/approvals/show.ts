import type { ApprovalRequest } from '@guarded-agents/gate-core';
import { ApprovalQueue, requestText } from '@guarded-agents/gate-hitl';
import { defineCommand, jsonOption } from '../../program/command.ts';
import { UsageError } from '../../program/usage-error.ts';
import { truncateText, formatTime } from '../../program/format.ts';
import { storeOption, tenantOption, useStore } from '../../inputs/store-input.ts';
import { toRequestJson } from './request-json.ts';

export const command = defineCommand({
  operands: 'ID',
  options: { ...tenantOption, ...storeOption, ...jsonOption },
  async run(invocation) {
    const { options, operands, output } = invocation;
    const [id = ''] = operands;
    const queue = new ApprovalQueue({ store: await useStore(invocation) });
    const request = await queue.forTenant(options.tenant).get(id);
    if (!request) throw new UsageError(`The tenant "${options.tenant}" has no request "${id}".`);
    await (options.json
      ? output.printJson(toRequestJson(request))
      : output.printLines(formatRequest(request)));
    return 0;
  },
});

function formatRequest(request: ApprovalRequest): string[] {
  const { status, answers, earlierCalls, editCount } = request;
  return [
    ...(earlierCalls.length > 0 ? ['Earlier in this run:'] : []),
    ...earlierCalls.map(
      ({ toolName, toolArgs, outcome = 'running' }) =>
        `  ${outcome}: ${truncateText(`${toolName} ${JSON.stringify(toolArgs)}`, 200)}`,
    ),
    ...requestText(request, process.stdout.columns || 200).split('\n'),
    `Status: ${status}`,
    ...(editCount && status === 'pending'
      ? [`To approve these edited arguments, add --edit-count ${editCount}.`]
      : []),
    ...answers.map(
      ({ approverId, approved, edited, note, at }) =>
        `  ${formatTime(at)} ${edited ? 'edited and ' : ''}${approved ? 'approved' : 'rejected'} by ${approverId}${note ? `: ${note}` : ''}`,
    ),
  ];
}
