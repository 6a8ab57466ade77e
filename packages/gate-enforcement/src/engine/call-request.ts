import type {
  ApprovalRequest,
  Finding,
  JsonObject,
  MaybePromise,
  RefusedResult,
  RequestDraft,
  ToolAction,
  ToolArgs,
  ToolExecutionBlocked,
  ValidationResult,
} from '@guarded-agents/gate-core';

/** A call that awaits a decision. */
export interface CallRequest {
  readonly toolName: string;
  /** As the handler will receive them. See `marshalToolArgs`. */
  readonly toolArgs: ToolArgs;
  /** The provider's id. It need not be unique. */
  readonly callId?: string;
  readonly kind?: ToolAction['kind'];
  /** The calling agent, or several from the outermost, for `subAgents`. Those of an enclosing call are added. */
  readonly agentName?: string | readonly string[];
  /** The call does not run once this has aborted. */
  readonly signal?: AbortSignal;
  /** The adapter can interrupt the framework here. Otherwise an escalation waits, even under `pause`. */
  readonly canPause?: boolean;
  /** Distinguishes calls of one run that may share an id. It must be the same after a resume. */
  readonly namespace?: string;
  /** The adapter's own finding, read at each evaluation and then treated like a stage's. */
  readonly getAdapterFinding?: (toolArgs: ToolArgs) => Finding | undefined;
  /**
   * Parses an approver's arguments with the tool's schema, and returns the handler's input or
   * throws. An adapter that gives this must run an edited call with `edit.input`. Without it, the
   * call cannot be edited.
   */
  readonly parseEdit?: (toolArgs: JsonObject) => MaybePromise<unknown>;
}

/** An approver's replacement of a call's arguments. */
export interface CallEdit {
  /** What the approver submitted. */
  readonly source: JsonObject;
  /** What `parseEdit` returned for `source`. The handler must receive this. */
  readonly input: unknown;
  /** The model's arguments, which still identify the call. */
  readonly originalArgs: ToolArgs;
}

/**
 * Behaviour while approval is pending: `wait` awaits it in process, `pause` persists the run, and
 * `retry` returns, so that the caller resubmits the call.
 */
export type EscalationMode = 'wait' | 'pause' | 'retry';

/** How the caller of `authorizeCall` handles the call. */
export interface AuthorizeOptions {
  /** GATE's id of the call, the same in each of its audit records. */
  readonly id: string;
  readonly escalation: EscalationMode;
  /** The request that the caller has waited for. */
  readonly answered?: ApprovalRequest;
  /** The copy of the arguments that `answered` was created from. */
  readonly shownArgs?: ToolArgs;
  /** For a handler that runs in another process: the time within which it must be completed. */
  readonly leaseMs?: number;
  /** Only an escalation takes effect. Nothing is admitted or refused. */
  readonly isPreview?: boolean;
  readonly isSynchronous?: boolean;
  /** Returns a refusal once the caller's run was aborted or has failed. */
  readonly getCancellation?: () => RefusedResult | undefined;
}

/** The result of `authorizeCall`. */
export type Authorization =
  | {
      readonly decision: 'allow';
      /** For one `completeCall`. */
      readonly executionId: string;
      /** The call as it was checked, with the stages' notes. */
      readonly action: ToolAction;
      /** The request whose approval the call used. */
      readonly requestId?: string;
      /** Present if an approver edited the call. `action.toolArgs` then holds the new arguments. */
      readonly edit?: CallEdit;
      readonly result: ValidationResult;
    }
  | { readonly decision: 'block'; readonly error: ToolExecutionBlocked }
  | {
      readonly decision: 'escalate';
      readonly requestId: string;
      readonly request: RequestDraft;
      readonly action: ToolAction;
      readonly result: RefusedResult;
      /** @internal The request is approved, and an emergency stop holds its call. */
      readonly isHeld?: true;
    };

export interface FinishOptions {
  /** The result as the framework's history will hold it, where that is not its JSON text. */
  readonly seenAs?: unknown;
  /** What the model receives, where that adds to the result. It is checked, and it is untrusted. */
  readonly modelOutput?: unknown;
  /** The result is the last chunk that was checked, or there is none, so it is not checked again. */
  readonly checked?: boolean;
  /** No part of the result is a trusted source, whatever the policy trusts. */
  readonly untrusted?: boolean;
  /** The result reports a failure, as with MCP's `isError`. It is checked, and the call has failed. */
  readonly failed?: boolean;
}

/** What a handler produced. A `chunk` is one part of a streamed result, and leaves the execution open. */
export type CallOutcome =
  | ({ readonly result: unknown } & FinishOptions)
  | { readonly error: unknown; readonly checked?: boolean }
  | { readonly chunk: unknown };

/** The result of `completeCall`. After `block`, the model must not receive the outcome. */
export type Completion =
  | { readonly decision: 'allow' }
  | { readonly decision: 'block'; readonly error: ToolExecutionBlocked };
