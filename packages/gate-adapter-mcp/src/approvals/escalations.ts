import type { ApprovalRequest, ApprovalService } from '@guarded-agents/gate-core';
import { toPrintable } from '@guarded-agents/gate-core/internal';
import type { Run } from '@guarded-agents/gate-enforcement';
import type { Incoming } from '../protocol/incoming.ts';
import { getErrorMessage, type Fields } from '../protocol/messages.ts';
import { hasEnvelope } from '../protocol/stateless-revision.ts';
import type { Settings } from '../proxy-options.ts';
import { isApproval, createElicitation, supportsForms } from './elicitation.ts';

const PROGRESS_INTERVAL_MS = 5000;

/** The request behind a call, and what its client can do. */
interface Caller {
  readonly incoming: Incoming;
  readonly capabilities: Fields;
}

/**
 * Wraps the approval queue. Every request is created there, so that each answer counts
 * once and is on record. While one waits, its client is notified and may ask its own user.
 */
export class Escalations implements ApprovalService {
  readonly #queue: ApprovalService;
  readonly #settings: Settings;
  readonly #callers = new Map<string, Caller>();

  constructor(queue: ApprovalService, settings: Settings) {
    this.#queue = queue;
    this.#settings = settings;
  }

  get store(): ApprovalService['store'] {
    return this.#queue.store;
  }

  useStore: ApprovalService['useStore'] = (store) => this.#queue.useStore(store);
  createRequests: ApprovalService['createRequests'] = (drafts, changes) =>
    this.#queue.createRequests(drafts, changes);
  cancelRequests: ApprovalService['cancelRequests'] = (requests, changes) =>
    this.#queue.cancelRequests(requests, changes);
  isFull: ApprovalService['isFull'] = (tenantId) => this.#queue.isFull(tenantId);
  forTenant: ApprovalService['forTenant'] = (tenantId) => this.#queue.forTenant(tenantId);

  /** Registers the client that makes a call, in case it escalates. Call the result once it is decided. */
  registerCaller({ state }: Run, callId: string, caller: Caller): () => void {
    const key = `${callId} ${state.runId}`;
    this.#callers.set(key, caller);
    return () => void this.#callers.delete(key);
  }

  async wait(request: ApprovalRequest, signal: AbortSignal): Promise<ApprovalRequest> {
    const { id, toolName, reason, callId, runId, approvers } = request;
    const { incoming, capabilities } = this.#callers.get(`${callId} ${runId}`) as Caller;
    const command = this.#settings.approveCommand?.(request);
    const instruction = command ? `To approve it: ${command}` : `It is request ${id}.`;
    const notice = toPrintable(`"${toolName}" waits for approval. ${reason} ${instruction}`);
    this.#settings.log(notice);

    const waiting = this.#queue.wait(request, signal);
    const closed = new AbortController();
    incoming.reportProgress(notice);
    const ticker = setInterval(() => incoming.reportProgress(notice), PROGRESS_INTERVAL_MS);
    const questionSignal = AbortSignal.any([closed.signal, signal]);
    const asking =
      approvers.length === 0 && supportsForms(capabilities) && !signal.aborted
        ? this.#askUser(request, incoming, command, questionSignal)
        : undefined;
    try {
      const answered = await waiting;
      // A stateless client has no open request while it shows the question, so it could not cancel the call.
      if (
        answered.status === 'approved' &&
        hasEnvelope(incoming.params) &&
        (await asking) === false
      )
        throw new Error(
          `The client's user declined request ${id} after it was approved in the queue.`,
        );
      return answered;
    } finally {
      clearInterval(ticker);
      closed.abort(new Error('The request for approval is closed.'));
    }
  }

  /** Records the answer of the client's user in the queue, and returns whether it approves. It never rejects. */
  async #askUser(
    request: ApprovalRequest,
    during: Incoming,
    command: string | undefined,
    signal: AbortSignal,
  ): Promise<boolean | undefined> {
    let approves: boolean | undefined;
    try {
      const question = createElicitation(request, command);
      approves = isApproval(
        await during.peer.request('elicitation/create', question, { signal, during }),
      );
      const queue = this.forTenant(request.tenantId);
      const approverId = request.userId ?? 'mcp-user';
      if (approves) await queue.approve(request.id, approverId, 'Answered in the MCP client.');
      else if (approves === false) await queue.reject(request.id, approverId);
    } catch (error) {
      if (!signal.aborted)
        this.#settings.log(
          `Request ${request.id} has no answer from the client: ${getErrorMessage(error)}`,
        );
    }
    return approves;
  }
}
