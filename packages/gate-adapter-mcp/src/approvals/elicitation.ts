import type { ApprovalRequest } from '@guarded-agents/gate-core';
import { toPrintable, toPrintableJson } from '@guarded-agents/gate-core/internal';
import { toFields, type Fields } from '../protocol/messages.ts';

const UNSEEN_CHAT = 'GATE cannot see the chat, so it does not know whether you asked for this.';

/** A client that names no mode of elicitation has forms, as before there were modes. */
export function supportsForms({ elicitation }: Fields): boolean {
  const { form, url } = toFields(elicitation);
  return Boolean(elicitation) && (form !== undefined || url === undefined);
}

/** The parameters of `elicitation/create`. No text in the request can start a line of its own. */
export function createElicitation(request: ApprovalRequest, command: string | undefined): Fields {
  const { toolName, toolArgs, findings } = request;
  const lines = [
    `GATE: may the agent call ${toPrintable(toolName)}?`,
    '',
    `Arguments: ${toPrintableJson(JSON.stringify(toolArgs, undefined, 2))}`,
    '',
    ...findings.flatMap(({ reason, evidence }) => [
      `Why you are asked: ${toPrintable(reason)}`,
      ...(evidence?.excerpt ? [`Seen in: ${toPrintable(evidence.excerpt)}`] : []),
    ]),
    ...(findings.some(({ stage }) => stage === 'flow') ? [UNSEEN_CHAT] : []),
    ...(command ? ['', `Or, in a terminal: ${command}`] : []),
  ];
  // A client that fills in defaults by itself must not approve by that.
  const approve = { type: 'boolean', title: 'Approve this call', default: false };
  return {
    message: lines.join('\n'),
    requestedSchema: { type: 'object', properties: { approve }, required: ['approve'] },
  };
}

/** `undefined` for a question that was dismissed, which is no answer. */
export function isApproval({ action, content }: Fields): boolean | undefined {
  if (action === 'accept') return toFields(content).approve === true;
  return action === 'decline' ? false : undefined;
}
