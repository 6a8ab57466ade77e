import { AuditLog } from '@guarded-agents/gate-audit';
import type { ApprovalRequest, ApproveOptions } from '@guarded-agents/gate-core';
import {
  ApprovalError,
  ApprovalQueue,
  quorumProgress,
  type TenantQueue,
} from '@guarded-agents/gate-hitl';
import { defineCommand, jsonOption, type Invocation, type Status } from '../../program/command.ts';
import { formatCount } from '../../program/format.ts';
import { UsageError } from '../../program/usage-error.ts';
import { storeOption, tenantOption, useStore } from '../../inputs/store-input.ts';
import { getSystemUser } from '../../inputs/system-user.ts';
import { toRequestJson } from './request-json.ts';

const details = ['The exit status is 1 if the answer does not count, as when another came first.'];
const answerOptions = {
  as: { value: 'ID', help: "The approver (default: the operating system's user)" },
  note: { value: 'TEXT', short: 'm', help: "For the record. The model may see a rejection's" },
  ...tenantOption,
  ...storeOption,
  ...jsonOption,
} as const;

export const approveCommand = defineCommand({
  operands: 'ID',
  details,
  options: {
    remember: { value: 'SCOPE', help: 'Also store a grant for the conversation, user or tenant' },
    args: { value: 'JSON', help: "Approve these arguments in place of all of the request's" },
    'edit-count': {
      value: 'N',
      default: '0',
      help: 'The number of edits that "gate approvals show" gave you',
    },
    ...answerOptions,
  },
  run(invocation) {
    const { remember, args, 'edit-count': editCount, note } = invocation.options;
    // The queue validates each of these.
    const options = { remember, toolArgs: parseArgs(args), editCount: Number(editCount) };
    return submitAnswer(invocation, (queue, id, approverId) =>
      queue.approve(id, approverId, note, options as ApproveOptions),
    );
  },
});

export const rejectCommand = defineCommand({
  operands: 'ID',
  details,
  options: answerOptions,
  run: (invocation) =>
    submitAnswer(invocation, (queue, id, approverId) =>
      queue.reject(id, approverId, invocation.options.note),
    ),
});

function parseArgs(text: string | undefined): unknown {
  try {
    return text === undefined ? undefined : JSON.parse(text);
  } catch (error) {
    throw new UsageError(`--args must be a JSON object: ${(error as Error).message}`);
  }
}

async function submitAnswer(
  invocation: Invocation<typeof answerOptions>,
  answer: (queue: TenantQueue, id: string, approverId: string) => Promise<ApprovalRequest>,
): Promise<Status> {
  const { options, operands, output } = invocation;
  const store = await useStore(invocation);
  // It signs the answer's record when the store closes.
  new AuditLog().useStore(store);
  const queue = new ApprovalQueue({ store }).forTenant(options.tenant);
  try {
    const request = await answer(queue, operands[0] ?? '', options.as ?? getSystemUser());
    await (options.json
      ? output.printJson(toRequestJson(request))
      : output.printLines([formatStatus(request), ...formatGrants(request)]));
    return 0;
  } catch (error) {
    if (!(error instanceof ApprovalError) || !error.request) throw error;
    const { code, message, request } = error;
    if (options.json) await output.printJson({ error: code, message, status: request.status });
    else if (code === 'edited')
      output.printDiagnostic(message, `See "gate approvals show ${request.id}".`);
    else if (code === 'not-an-approver')
      output.printDiagnostic(message, 'Give the id of an approver with --as.');
    else output.printDiagnostic(message);
    return 1;
  }
}

function formatStatus(request: ApprovalRequest): string {
  const { id, toolName, status } = request;
  if (status !== 'pending') return `Request ${id} (${toolName}) is ${status}.`;
  const missing = quorumProgress(request).map((rule) => rule.quorum - rule.approvedBy.length);
  return `Your approval counts. Request ${id} (${toolName}) needs ${formatCount(Math.max(...missing), 'more approval')}.`;
}

function formatGrants({ answers }: ApprovalRequest): string[] {
  const { remember, grantIds } = answers.at(-1) ?? {};
  if (!grantIds) return [];
  if (grantIds.length === 0)
    return [
      'Nothing was remembered: the request has no grantable finding, needs a quorum or was edited.',
    ];
  return [
    `Stored ${formatCount(grantIds.length, 'grant')} for the ${remember}: ${grantIds.join(', ')}.`,
  ];
}
