import type { RequestStatus } from '@guarded-agents/gate-core';

/** The response of `GET /api/desk`. */
export interface DeskView {
  readonly modelName: string;
  readonly suggestions: readonly {
    readonly title: string;
    readonly summary: string;
    readonly message: string;
  }[];
  readonly refunds: readonly { id: number; orderId: string; amount: number }[];
  readonly outbox: readonly { id: number; recipient: string; subject: string }[];
}

/** The response of `GET /api/chat/:conversationId/approvals/:approvalId`, if the request exists. */
export interface ApprovalView {
  readonly status: RequestStatus;
  readonly canApprove: boolean;
  readonly findings: readonly { readonly stage: string; readonly reason: string }[];
}
