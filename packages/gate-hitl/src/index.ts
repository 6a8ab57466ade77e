export type {
  Answer,
  ApprovalRequest,
  ApproveOptions,
  Grant,
  GrantScope,
  RequestStatus,
} from '@guarded-agents/gate-core';
export { ApprovalError, type ApprovalErrorCode } from './approval-error.ts';
export { ApprovalQueue } from './approval-queue.ts';
export { quorumProgress, type QuorumProgress } from './approver-rules.ts';
export type { Channel } from './channels/channel.ts';
export { getGrantOffer, type GrantOffer } from './grants.ts';
export type { ApprovalQueueOptions } from './queue-options.ts';
export type { ResolvedListener, TenantQueue } from './tenant-queue.ts';
export { terminalChannel, type TerminalOptions } from './channels/terminal-channel.ts';
export { requestText } from './channels/terminal-text.ts';
export { pagerDutyChannel, type PagerDutyOptions } from './channels/pagerduty-channel.ts';
export type { RemoteChannel, RemoteOptions } from './channels/remote/notification-dispatcher.ts';
export {
  slackChannel,
  type SlackChannel,
  type SlackOptions,
} from './channels/slack/slack-channel.ts';
export { slackHandler } from './channels/slack/slack-handler.ts';
export { webhookChannel, type WebhookOptions } from './channels/webhook-channel.ts';
