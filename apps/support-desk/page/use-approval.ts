import type { UseChatHelpers } from '@ai-sdk/react';
import type { DynamicToolUIPart, ToolUIPart, UIMessage } from 'ai';
import { useEffect, useEffectEvent, useState } from 'react';
import type { ApprovalView } from '../src/chat/api.ts';
import { usePolledJson } from './use-polled-json.ts';

export type Chat = UseChatHelpers<UIMessage>;
export type ToolPart = ToolUIPart | DynamicToolUIPart;

/** The server has deleted this request, so the chat continues without its call. */
const DELETED: ApprovalView = { status: 'cancelled', canApprove: false, findings: [] };

export const isBusy = ({ status }: Chat): boolean =>
  status === 'submitted' || status === 'streaming';

/** Follows the request of a paused call, and continues the chat once it is answered. */
export function useApproval(
  chat: Chat,
  part: ToolPart,
  isLatest: boolean,
): ApprovalView | undefined {
  const isPaused = part.state === 'approval-requested' || part.state === 'approval-responded';
  const url = isPaused ? `/api/chat/${chat.id}/approvals/${part.approval.id}` : undefined;
  const [isFinal, setFinal] = useState(false);
  const polled = usePolledJson<ApprovalView | null>(isBusy(chat) || isFinal ? undefined : url);
  const approval = polled.value === null ? DELETED : polled.value;

  const continueChat = useEffectEvent(() => {
    if (!isPaused || !approval || polled.isOffline || isBusy(chat)) return;
    const isAnswered = approval.status !== 'pending';
    if (!isLatest) setFinal(isAnswered);
    else if (part.state === 'approval-requested') {
      // This only asks the server to continue. The queue's answer decides whether the call runs.
      if (isAnswered) void chat.addToolApprovalResponse({ id: part.approval.id, approved: true });
    } else if (chat.status === 'error' || isAnswered) {
      // The page's response did not arrive, or other approvers have answered since.
      void chat.sendMessage();
    }
  });
  useEffect(() => continueChat(), [polled]);
  return approval;
}
