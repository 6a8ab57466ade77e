import type { ApprovalRequest, ToolExecutionBlocked } from '@guarded-agents/gate-core';
import { parseJsonOrUndefined } from '@guarded-agents/gate-core/internal';
import {
  marshalToolArgs,
  refusalMessage,
  type AdmittedCall,
  type CallRequest,
  type PerformOptions,
  type ToolEnforcement,
} from '@guarded-agents/gate-enforcement';
import type { Interruptions } from '../pause/interruptions.ts';
import { getRun, guardedRuns, loops } from '../runs/run-context.ts';
import type { AnyAgent } from '../sdk-types.ts';

/** One call of a tool. `input` is the value that the handler receives. */
export interface ToolCall extends Pick<CallRequest, 'callId' | 'signal' | 'parseEdit'> {
  readonly input?: unknown;
}

/** Returns the `input` of a call that no schema parses. */
export const parseRawInput = (text: string | undefined): unknown =>
  text ? (parseJsonOrUndefined(text) ?? text) : {};

/** Presents the calls that one agent makes to one tool to the enforcement. */
export class ToolGuard {
  readonly #enforcement: ToolEnforcement;
  readonly #identity: Pick<CallRequest, 'toolName' | 'agentName' | 'kind'>;

  /** @param agent `undefined` for calls that host code makes directly. */
  constructor(
    enforcement: ToolEnforcement,
    agent: AnyAgent | undefined,
    toolName: string,
    kind?: CallRequest['kind'],
  ) {
    this.#enforcement = enforcement;
    this.#identity = { toolName, agentName: agent?.name, kind };
  }

  /** Returns the approval request of a call that paused before the run was resumed. */
  findRequest(callId: string | undefined): Partial<ApprovalRequest> | undefined {
    const namespace = loops.getStore()?.path;
    return this.#interruptions?.findRequest({ ...this.#identity, callId, namespace });
  }

  /** Whether the SDK must interrupt the call: to pause, or to record that a paused call continues. */
  async mustInterrupt(call: ToolCall): Promise<boolean> {
    return (await this.mustPause(call)) || this.findRequest(call.callId) !== undefined;
  }

  async mustPause(call: ToolCall): Promise<boolean> {
    return (await this.#interruptions?.mustPause(this.#createRequest(call))) ?? false;
  }

  /** Admits the call, or returns the error that refuses it. An escalation is awaited here. */
  async authorize(call: ToolCall): Promise<AdmittedCall | ToolExecutionBlocked> {
    const decision = await getRun(this.#enforcement).decide(this.#createRequest(call));
    return decision.type === 'admitted' ? decision.call : decision.error;
  }

  /** Authorizes the call, runs `handler` and checks its output. `refuse` creates the output of a refusal. */
  async execute<T>(
    call: ToolCall,
    handler: (admitted: AdmittedCall) => Promise<T>,
    refuse: (error: ToolExecutionBlocked) => T,
    options?: PerformOptions<T>,
  ): Promise<T> {
    return getRun(this.#enforcement).guard(this.#createRequest(call), handler, refuse, options);
  }

  /** Returns the text for the model. Outside any run there is no turn to keep, so `error` is thrown. */
  formatRefusal(error: ToolExecutionBlocked): string {
    if (this.#enforcement.run.isDefaultRun) throw error;
    return refusalMessage(error);
  }

  get #interruptions(): Interruptions | undefined {
    return loops.getStore()?.path === undefined
      ? undefined
      : guardedRuns.get(this.#enforcement.run)?.interruptions;
  }

  #createRequest({ input, callId, signal, parseEdit }: ToolCall): Omit<CallRequest, 'canPause'> {
    const { path: namespace, signal: loopSignal } = loops.getStore() ?? {};
    const toolArgs = marshalToolArgs(undefined, [input]);
    signal ??= loopSignal;
    return { ...this.#identity, toolArgs, callId, parseEdit, signal, namespace };
  }
}
