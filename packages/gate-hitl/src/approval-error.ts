import { GateError, type ApprovalRequest } from '@guarded-agents/gate-core';

export type ApprovalErrorCode =
  | 'invalid-answer'
  | 'not-found'
  | 'already-resolved'
  | 'already-answered'
  | 'not-an-approver'
  | 'own-request'
  | 'not-editable'
  | 'edited';

/** An answer was not accepted. `code` gives the reason. */
export class ApprovalError extends GateError {
  protected static override readonly kind = 'ApprovalError';
  readonly code: ApprovalErrorCode;
  /** The current request. It is not enumerable, so logging the error logs no arguments. */
  declare readonly request: ApprovalRequest | undefined;

  constructor(code: ApprovalErrorCode, message: string, request?: ApprovalRequest) {
    super(message);
    this.code = code;
    Object.defineProperty(this, 'request', { value: request });
  }
}
