import type { ApprovalService, Json, JsonObject, Store } from '@guarded-agents/gate-core';
import {
  computeFingerprint,
  readDocument,
  toJson,
  updateDocument,
  type DocumentRef,
} from '@guarded-agents/gate-core/internal';
import { PausedRunIndex, type RunOwner } from '@guarded-agents/gate-enforcement';
import type { ToolResultPart } from 'ai';
import type { CallRecord } from '../history/list-calls.ts';
import type { RunOutcome } from './run-outcome.ts';

const PAUSE_TTL_MS = 90 * 86_400_000;
const RESULT_TTL_MS = 30 * 86_400_000;

export type ChatOwner = RunOwner & { readonly conversationId?: string };

/** The server's record of a paused call, stored under the SDK's approval id. */
export interface StoredCall {
  readonly runId: string;
  readonly callId: string;
  readonly toolName: string;
  /** Covers the arguments that the client was shown. */
  readonly inputDigest: string;
  /** The request that a chat page was shown, which is the only one that it may answer. */
  readonly shownRequestId?: string;
  /** Differs if a resume replaced the request, as after a change to the policy. */
  readonly currentRequestId?: string;
  /** What the resume produced. */
  readonly outcome?: RunOutcome;
  /** The call's result, as the model received it. */
  readonly output?: ToolResultPart['output'];
}

export function computeInputDigest({ call }: CallRecord): string {
  return computeFingerprint(toJson([call.input]));
}

/** The paused runs and calls of one chat. No other tenant, agent, user or conversation finds them. */
export class PauseStore {
  readonly store: Store;
  readonly queue: ApprovalService;
  readonly owner: ChatOwner;
  readonly index: PausedRunIndex;

  constructor(store: Store, queue: ApprovalService, owner: ChatOwner) {
    this.store = store;
    this.queue = queue;
    this.owner = owner;
    this.index = new PausedRunIndex(store, queue, owner);
  }

  /** Names a document of this chat. Those with equal `scope` share a namespace. */
  createRef(scope: Json, key: string): DocumentRef {
    const { tenantId, agentId, userId, conversationId } = this.owner;
    const digest = computeFingerprint(toJson([tenantId, agentId, userId, conversationId, scope]));
    return { tenantId, userId, namespace: `ai-sdk/${digest}`, key, ttlMs: RESULT_TTL_MS };
  }

  findByApprovalId(approvalId: string | undefined): Promise<StoredCall | undefined> {
    return readDocument(this.store, this.#createCallRef(approvalId));
  }

  /** Call ids alone are not unique. The approval id is random, and the rest rejects an edited part. */
  async findCall({ call, request }: CallRecord): Promise<StoredCall | undefined> {
    const stored = await this.findByApprovalId(request?.approvalId);
    const isMatch = stored?.callId === call.toolCallId && stored.toolName === call.toolName;
    return isMatch ? stored : undefined;
  }

  /** Merges `changes` into the stored call of `record`, which it creates when the run first pauses. */
  async saveCall(runId: string, record: CallRecord, changes: Partial<StoredCall>): Promise<void> {
    const { toolCallId: callId, toolName } = record.call;
    const inputDigest = computeInputDigest(record);
    const shownRequestId = changes.currentRequestId;
    const created = { runId, callId, toolName, inputDigest, shownRequestId };
    const ttlMs = changes.outcome ? RESULT_TTL_MS : PAUSE_TTL_MS;
    const ref = { ...this.#createCallRef(record.request?.approvalId), ttlMs };
    await updateDocument<JsonObject>(this.store, ref, (stored) =>
      toJson({ ...(stored?.runId === runId ? stored : created), ...changes }),
    );
  }

  #createCallRef(approvalId: string | undefined): DocumentRef {
    return this.createRef('calls', computeFingerprint(approvalId ?? null));
  }
}
