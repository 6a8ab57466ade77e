import type { Json, RequestDraft } from '@guarded-agents/gate-core';
import { marshalToolArgs, type Run } from '@guarded-agents/gate-enforcement';
import type { ModelMessage, ToolApprovalStatus } from 'ai';
import { formatChatReason } from '../chat/chat-approvals.ts';
import { saveLastTurn } from '../chat/paused-turns.ts';
import { listCalls, type CallRecord } from '../history/list-calls.ts';
import type { CallSettings } from '../runs/call-settings.ts';
import type { Loop } from '../runs/loops.ts';
import { createEditParser } from '../tools/edits.ts';
import { listMediatedTools } from '../tools/unmediated.ts';
import type { PauseStore } from './pause-store.ts';
import { assertUniqueCallIds, listPausedRecords, reparseInput } from './resume-input.ts';
import type { RunOutcome } from './run-outcome.ts';
import { encodeSavedRun, type PausedCall, type SavedRun } from './saved-run.ts';

/** Thrown to stop a resume before the SDK executes anything. */
export const PAUSED_AGAIN = Symbol('paused again');

export interface PauseSetup {
  readonly run: Run;
  readonly loop: Loop;
  /** Absent unless the policy pauses and there is a queue. */
  readonly pauses: PauseStore | undefined;
  /** Further index keys for a pause of this run. Set when `asAgent` starts it. */
  readonly chatKeys?: readonly Json[];
}

/** The calls of one run that await approval, and the outcome of those that it resumes. */
export class RunPause {
  /** Set once a resume presents its calls to the SDK. */
  resumed: { readonly records: CallRecord[]; readonly outcome: RunOutcome } | undefined;
  readonly #setup: PauseSetup;
  #pausedCalls: PausedCall[] = [];
  /** The request id of each call that waits, by its call id. */
  readonly #requestIds = new Map<string, string>();
  #isChat: boolean;

  constructor(setup: PauseSetup) {
    this.#setup = setup;
    this.#isChat = setup.chatKeys !== undefined;
  }

  /** Returns the status that makes the SDK stop at `call`, if it must await approval. */
  async getApprovalStatus(call: PausedCall): Promise<ToolApprovalStatus> {
    const request = await this.#findPauseRequest(call);
    if (!request) return undefined;
    this.#pausedCalls.push(call);
    return {
      type: 'user-approval',
      reason: this.#isChat ? formatChatReason(request) : request.reason,
    };
  }

  /** @throws PAUSED_AGAIN if a call of `saved` still awaits approval. */
  async beginResume(saved: SavedRun): Promise<void> {
    this.#isChat = saved.isChat === true;
    assertUniqueCallIds(saved);
    await this.#pauseIfRequired(saved.calls);
  }

  /**
   * Parses the paused calls again, since a deployment may have changed a schema.
   *
   * @throws PAUSED_AGAIN if a call whose arguments changed needs a new approval.
   */
  async restoreCalls(saved: SavedRun, settings: CallSettings): Promise<CallRecord[]> {
    const { pauses, run } = this.#setup;
    const records = listPausedRecords(saved);
    const calls = [...saved.calls];
    const staleCallIds: string[] = [];
    for (const record of records) {
      const { toolCallId, input } = record.call;
      const isValid = await reparseInput(record, settings);
      if (isValid && record.call.input === input) continue;
      staleCallIds.push(toolCallId);
      const index = calls.findIndex(({ callId }) => callId === toolCallId);
      calls[index] = { ...(calls[index] as PausedCall), input: record.call.input };
    }
    if (staleCallIds.length > 0) {
      await pauses?.index.withdrawCalls(run.state.runId, staleCallIds);
      await this.#pauseIfRequired(calls);
    }
    this.resumed = { records, outcome: { initialParts: [], steps: [] } };
    return records;
  }

  /** Stores the outcome of a resume, and the run itself if a call awaits approval. */
  async saveRun(messages: ModelMessage[]): Promise<void> {
    const { run } = this.#setup;
    const saved = { messages, calls: this.#pausedCalls, isChat: this.#isChat };
    if (saved.calls.length > 0) await this.#indexPause(saved);
    // A page must find the outcome of one pause before it can find the run in the next.
    await this.saveOutcome(messages, false);
    if (saved.calls.length > 0) await run.withRunTimeout(run.save(encodeSavedRun(saved)));
  }

  async saveOutcome(messages: ModelMessage[], isFailed: boolean): Promise<void> {
    const { pauses, run } = this.#setup;
    if (!this.resumed || !pauses) return;
    const { records, outcome } = this.resumed;
    const { runId } = run.state;
    try {
      // A resume that lost its claim, or that left the run resumable, has no outcome.
      if (run.isResumable || run.block?.result.rule === 'resumed') return;
      if (isFailed && (await pauses.index.getRunStatus(runId)) !== 'resumed') return;
      const executedIds = outcome.initialParts.map(
        (part) => 'toolCallId' in part && part.toolCallId,
      );
      for (const { call } of records)
        if (!executedIds.includes(call.toolCallId))
          outcome.initialParts.push({ ...call, type: 'tool-output-denied' });
      const isPaused = !isFailed && this.#pausedCalls.length > 0;
      if (this.#isChat) await saveLastTurn(pauses, messages, { runId, isPaused, isResumed: true });
      for (const record of listCalls(messages))
        if (records.some(({ call }) => call === record.call))
          await pauses.saveCall(runId, record, { outcome, output: record.result?.output });
    } catch (cause) {
      // The calls have executed, so their caller still receives the result.
      const message = `Could not store the outcome of run ${runId}: ${String(cause)}`;
      process.emitWarning(message, 'GateWarning');
    }
  }

  async #pauseIfRequired(calls: readonly PausedCall[]): Promise<void> {
    const requests = await Promise.all(calls.map((call) => this.#findPauseRequest(call)));
    if (!requests.some(Boolean)) return;
    this.#pausedCalls = [...calls];
    throw PAUSED_AGAIN;
  }

  /** Returns the request if `call` must wait for an approver. */
  async #findPauseRequest(call: PausedCall): Promise<RequestDraft | undefined> {
    const { run, loop } = this.#setup;
    const { toolName, callId, input } = call;
    const named = listMediatedTools(loop.settings.tools).find(({ name }) => name === toolName);
    const toolArgs = marshalToolArgs(undefined, [input]);
    const parseEdit = createEditParser(named?.tool, input);
    const request = await run.mustPause({ toolName, toolArgs, callId, parseEdit });
    if (request) this.#requestIds.set(callId, request.id);
    return request;
  }

  /** Precedes `run.save`, so that no request exists that the chat's next turn cannot find. */
  async #indexPause(saved: SavedRun): Promise<void> {
    assertUniqueCallIds(saved);
    const { pauses, chatKeys, run } = this.#setup;
    const { runId } = run.state;
    if (!pauses) return;
    for (const record of listPausedRecords(saved)) {
      // Only a chat page may answer a request.
      const currentRequestId = saved.isChat && this.#requestIds.get(record.call.toolCallId);
      await pauses.saveCall(runId, record, currentRequestId ? { currentRequestId } : {});
    }
    if (!chatKeys) return;
    await pauses.index.addRun(runId, chatKeys);
    await saveLastTurn(pauses, saved.messages, { runId, isPaused: true, isResumed: false });
  }
}
