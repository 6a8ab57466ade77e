import { createHash } from 'node:crypto';
import type { Json } from '@guarded-agents/gate-core';
import type { ModelMessage, ToolContent } from 'ai';
import { submitAnswer } from '../chat/chat-approvals.ts';
import {
  createResultMessage,
  listCalls,
  listOpenCalls,
  type CallRecord,
} from '../history/list-calls.ts';
import type { ChatOwner, PauseStore, StoredCall } from './pause-store.ts';
import type { SavedRun } from './saved-run.ts';

const MAX_INDEXED_TURNS = 20;
export const WITHDRAWN_OUTPUT = {
  type: 'execution-denied',
  reason: 'The user withdrew the request.',
} as const;
export const UNKNOWN_OUTPUT = {
  type: 'error-text',
  value: 'The call may have run. Its result is unknown.',
} as const;

/** A paused call that the last step of a client's history holds. */
export interface Continuation {
  readonly stored: StoredCall;
  readonly record: CallRecord;
}

/**
 * Returns the keys that relate a chat's turns. The SDK removes an unanswered call from the history
 * once a user message follows it, so without a conversation id a turn is known by a digest of the
 * messages up to its user message.
 * @returns `indexed`, under which this turn's pause is found, and `superseded`, which it withdraws.
 */
export function getChatKeys(
  messages: readonly ModelMessage[],
  { conversationId, userId }: ChatOwner,
): { indexed: Json[]; superseded: Json[] } {
  const isNewTurn = messages.findLast(({ role }) => role !== 'system')?.role === 'user';
  if (conversationId !== undefined) {
    const indexed = [['conversation', conversationId]];
    return { indexed, superseded: isNewTurn ? indexed : [] };
  }
  const hash = createHash('sha256');
  const turnKeys: Json[] = [];
  for (const { role, content } of messages) {
    if (role !== 'system') hash.update(JSON.stringify([role, content]));
    if (role === 'user') turnKeys.push(['history', hash.copy().digest('base64url')]);
  }
  const laterKeys = turnKeys.slice(1).slice(-MAX_INDEXED_TURNS);
  // Unrelated chats often share a first message, so it must not relate those of anonymous users.
  const hasFirstKey = userId !== undefined || laterKeys.length === 0;
  return {
    indexed: hasFirstKey ? [...turnKeys.slice(0, 1), ...laterKeys] : laterKeys,
    // A regeneration repeats the paused turn's key, and a new message follows it.
    superseded: isNewTurn ? turnKeys.slice(-2) : [],
  };
}

/**
 * Submits the client's answers, and withdraws the paused calls in `messages` that it denied or
 * followed with a user message.
 * It adds a result to `messages` for each superseded call that has none.
 * @returns A paused call of the history's last step, if it has one. Its run may have ended.
 */
export async function reconcileHistory(
  pauses: PauseStore,
  messages: ModelMessage[],
): Promise<Continuation | undefined> {
  const lastUserIndex = messages.findLastIndex(({ role }) => role === 'user');
  const lastStepIndex = messages.findLastIndex(({ role }) => role === 'assistant');
  const current: Continuation[] = [];
  // In reverse, so that an insertion moves no message that is still to be visited.
  for (const record of listCalls(messages).toReversed()) {
    const { request, result, messageIndex } = record;
    if (!request || (result && result.output.type !== 'execution-denied')) continue;
    const stored = await pauses.findCall(record);
    if (!stored) continue;
    if (messageIndex < lastUserIndex) {
      const isWithdrawn = (await pauses.index.withdrawRun(stored.runId)) === 'withdrawn';
      // A resume may have ended since the first read.
      const { output = isWithdrawn ? WITHDRAWN_OUTPUT : UNKNOWN_OUTPUT } =
        (await pauses.findCall(record)) ?? {};
      if (!result) messages.splice(messageIndex + 1, 0, createResultMessage([record], output));
    } else if (messageIndex === lastStepIndex) current.push({ stored, record });
  }

  const [first] = current;
  if (!first || first.stored.outcome) return first;
  for (const { record, stored } of current) await submitAnswer(pauses, record, stored);
  const { runId } = first.stored;
  const denied = current.filter(({ record }) => record.response?.approved === false);
  const callIds = denied.map(({ stored }) => stored.callId);
  if (denied.length === current.length) await pauses.index.withdrawRun(runId);
  else if (denied.length > 0) await pauses.index.withdrawCalls(runId, callIds);
  // Also for a withdrawn run: a resume may have executed these calls and paused again before that.
  return first;
}

/** Returns the client's results and approvals for the saved calls that wait for the host. */
export function selectHostAnswers(messages: readonly ModelMessage[], saved: SavedRun): ToolContent {
  const records = listCalls(messages);
  return listOpenCalls(saved.messages).flatMap(({ call: { toolCallId }, request }) => {
    if (saved.calls.some(({ callId }) => callId === toolCallId)) return [];
    const { response, result } =
      records.findLast(({ call }) => call.toolCallId === toolCallId) ?? {};
    const isOwnResponse = response?.approvalId === request?.approvalId;
    return [isOwnResponse ? response : undefined, result].filter((part) => part !== undefined);
  });
}
