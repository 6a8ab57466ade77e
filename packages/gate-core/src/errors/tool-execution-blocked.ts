import type { RefusedResult } from '../evaluation/validation-result.ts';
import { GateError } from './gate-error.ts';

/** A call was refused, or its result was withheld. */
export class ToolExecutionBlocked extends GateError {
  protected static override readonly kind = 'ToolExecutionBlocked';
  readonly toolName: string;
  /** A check's name, or `hitl`, `monitor` or `postcondition`. */
  readonly stage: string;
  readonly result: RefusedResult;
  /** True when the handler ran and its result was withheld. */
  readonly postExecution: boolean;
  /** The approval request that was created for this call, if any. */
  readonly requestId: string | undefined;

  constructor(
    toolName: string,
    result: RefusedResult,
    { postExecution = false, requestId }: { postExecution?: boolean; requestId?: string } = {},
  ) {
    const subject = postExecution ? 'withheld the result of' : 'refused a call to';
    const cause = result.findings.find((finding) => finding.cause !== undefined)?.cause;
    super(
      `GATE ${subject} "${toolName}" (${result.stage}): ${result.reason}`,
      cause === undefined ? undefined : { cause },
    );
    this.toolName = toolName;
    this.stage = result.stage;
    this.result = result;
    this.postExecution = postExecution;
    this.requestId = requestId;
  }
}
