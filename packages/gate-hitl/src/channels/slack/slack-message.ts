import type { ApprovalRequest, Finding, GrantScope } from '@guarded-agents/gate-core';
import { redactText, toPrintable, toPrintableJson } from '@guarded-agents/gate-core/internal';
import { describeStatus, quorumProgress } from '../../approver-rules.ts';
import { getGrantOffer } from '../../grants.ts';
import { redactRequest } from '../remote/redacted-request.ts';

export const APPROVE = 'gate_approve';
export const REJECT = 'gate_reject';
/** The scope that each "approve and remember" button grants, by action id. */
export const REMEMBER_ACTIONS = new Map<string, GrantScope>([
  ['gate_remember_conversation', 'conversation'],
  ['gate_remember_user', 'user'],
  ['gate_remember_tenant', 'tenant'],
]);

// A section holds 3,000 characters. Slack also refuses blocks that add up to about 13,000.
const MAX_SECTION_LENGTH = 2400;
const MAX_TITLE_LENGTH = 500;
const MAX_STATUS_LENGTH = 400;
const MAX_DIALOG_LENGTH = 300;

export interface SlackMessage {
  readonly text: string;
  readonly blocks: readonly object[];
  /** Nothing was redacted or shortened, so it may be approved from Slack. */
  readonly complete: boolean;
}

export const escapeMarkup = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** Truncates the result of `escapeMarkup`, but never inside an entity or a surrogate pair. */
function truncateMarkup(markup: string, maxLength: number): string {
  if (markup.length <= maxLength) return markup;
  const prefix = markup.slice(0, maxLength - 1).replace(/&\w*$/, '');
  return `${prefix.toWellFormed()}…`;
}

// Plain text has no markup, mentions or links, and with emoji off ":x:" stays what it is.
const createPlainText = (text: string): object => ({ type: 'plain_text', text, emoji: false });

// Without `expand`, Slack may fold the end of a text away.
const createSection = (text: string): object => ({
  type: 'section',
  text: createPlainText(text),
  expand: true,
});

/** Each button's value is `valuePrefix`, the request id and, after an edit, `#` and the edit count. */
export function buildSlackMessage(
  request: ApprovalRequest,
  consoleUrl: string,
  valuePrefix: string,
): SlackMessage {
  const { intent, toolArgs, reasons, redacted, url } = redactRequest(request, consoleUrl);
  let complete = !redacted;
  const fitText = (text: string, maxLength = MAX_SECTION_LENGTH): string => {
    const markup = escapeMarkup(text);
    complete &&= markup.length <= maxLength;
    return truncateMarkup(markup, maxLength);
  };
  const createLabeledSection = (label: string, text: string): object[] => [
    { type: 'context', elements: [createPlainText(label)] },
    createSection(fitText(text)),
  ];

  const { agentId, toolName, userId, status, id, editCount } = request;
  const value = `${valuePrefix}${id}${editCount ? `#${editCount}` : ''}`;
  const title = fitText(
    toPrintable(`${agentId} asks to call ${toolName}${userId ? ` for ${userId}` : ''}`),
    MAX_TITLE_LENGTH,
  );
  const blocks = [
    createSection(title),
    ...(intent ? createLabeledSection('The user asked', toPrintable(intent)) : []),
    ...createLabeledSection(
      editCount ? 'Arguments, as edited by an approver' : 'Arguments',
      toPrintableJson(JSON.stringify(toolArgs, undefined, 2)),
    ),
    ...createLabeledSection(
      'Why GATE asks',
      reasons.map((reason) => `• ${toPrintable(reason)}`).join('\n') || 'No reason was given.',
    ),
  ];
  const isOpen = status === 'pending';
  const notice =
    isOpen && !complete
      ? 'Part of this request is hidden or cut short here, so it can only be approved in the console. '
      : '';
  const createButton = (label: string, extra: object): object => ({
    type: 'button',
    text: createPlainText(label),
    ...extra,
  });
  const buttons = [
    ...(isOpen && complete
      ? [createButton('Approve', { action_id: APPROVE, value, style: 'primary' })]
      : []),
    ...(isOpen ? [createButton('Reject', { action_id: REJECT, value, style: 'danger' })] : []),
    ...(isOpen && complete ? createRememberButtons(request, value) : []),
    createButton('Open in the console', { action_id: 'gate_open', url }),
  ];
  const statusText = truncateMarkup(
    escapeMarkup(toPrintable(formatRequestStatus(request))),
    MAX_STATUS_LENGTH,
  );
  return {
    text: title,
    complete,
    blocks: [...blocks, createSection(notice + statusText), { type: 'actions', elements: buttons }],
  };
}

/** Returns the text of a dialog, or `undefined` if the values of the grant do not fit in one. */
function describeGrant(request: ApprovalRequest, findings: readonly Finding[]): string | undefined {
  const values = findings.map(({ argument, evidence }) => {
    const value = JSON.stringify(redactText(evidence?.value ?? '', request.privateValues));
    return argument ? `${value} as its argument ${argument}` : value;
  });
  const text = escapeMarkup(
    toPrintable(
      `Lets this agent call ${request.toolName} with ${[...new Set(values)].join(' and ')} without asking, whatever its other arguments are, until the grant expires or is revoked.`,
    ),
  );
  return text.length <= MAX_DIALOG_LENGTH ? text : undefined;
}

/** Each button has a confirmation dialog, which says what its grant covers. */
function createRememberButtons(request: ApprovalRequest, value: string): object[] {
  const offer = getGrantOffer(request);
  const description = offer && describeGrant(request, offer.findings);
  if (!description) return [];
  const unit = request.conversationId === undefined ? 'run' : 'conversation';
  const labels = { conversation: `this ${unit}`, user: 'this user', tenant: 'all users' };
  return [...REMEMBER_ACTIONS]
    .filter(([, scope]) => offer.scopes.includes(scope))
    .map(([actionId, scope]) => ({
      type: 'button',
      text: createPlainText(`Approve and remember for ${labels[scope]}`),
      action_id: actionId,
      value,
      confirm: {
        title: createPlainText(`Remember for ${labels[scope]}?`),
        text: createPlainText(description),
        confirm: createPlainText('Approve and remember'),
        deny: createPlainText('Cancel'),
      },
    }));
}

function formatRequestStatus(request: ApprovalRequest): string {
  if (request.status !== 'pending') return `This request is ${describeStatus(request)}.`;
  const progress = quorumProgress(request)
    .filter(({ quorum }) => quorum > 1)
    .map(
      ({ quorum, approvedBy }) =>
        `${approvedBy.length} of ${quorum} approvals${approvedBy.length > 0 ? ` (${approvedBy.join(', ')})` : ''}. `,
    );
  return `${progress.join('')}It expires at ${new Date(request.expiresAt).toISOString().slice(0, 16).replace('T', ' ')} UTC.`;
}
