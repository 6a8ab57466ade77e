// The server keeps a copy of each turn of a chat that paused. The SDK removes an unanswered call from
// the history once a user message follows it, although a worker may have executed that call.
import { createHash } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import type { Json } from '@guarded-agents/gate-core';
import { readDocument, updateDocument, type DocumentRef } from '@guarded-agents/gate-core/internal';
import type { ModelMessage } from 'ai';
import { closeOpenCalls, listCalls } from '../history/list-calls.ts';
import { UNKNOWN_OUTPUT, WITHDRAWN_OUTPUT } from '../pause/client-history.ts';
import type { PauseStore } from '../pause/pause-store.ts';
import { OUTCOME_POLL_INTERVAL_MS, OUTCOME_TIMEOUT_MS } from '../pause/run-outcome.ts';
import { decodeSavedRun, encodeSavedRun } from '../pause/saved-run.ts';

const MAX_RESTORED_TURNS = 1000;

/** A type alias, so that a document's value can be cast to it. */
type StoredTurn = {
  readonly runId: string;
  readonly isPaused: boolean;
  /** The messages that follow the turn's user message. */
  readonly reply: Json;
};

/** A user message and its reply, which is `messages.slice(start, end)`. */
interface Turn {
  /** Its key is a digest of the user messages up to this one. */
  readonly ref: DocumentRef;
  readonly start: number;
  end: number;
}

/** Stores the last turn of `messages`. With `isResumed`, a turn that a regeneration replaced is kept. */
export async function saveLastTurn(
  pauses: PauseStore,
  messages: readonly ModelMessage[],
  { runId, isPaused, isResumed }: { runId: string; isPaused: boolean; isResumed: boolean },
): Promise<void> {
  const turn = listTurns(pauses, messages).at(-1);
  if (!turn) return;
  const reply = encodeSavedRun({ messages: messages.slice(turn.start), calls: [] });
  await updateDocument<StoredTurn>(pauses.store, turn.ref, (stored) =>
    isResumed && stored?.runId !== runId ? stored : { runId, isPaused, reply },
  );
}

/** Replaces each earlier reply in `messages` that lacks a result with the server's copy. */
export async function restoreTurns(
  pauses: PauseStore,
  messages: ModelMessage[],
  signal: AbortSignal | undefined,
): Promise<void> {
  const { store, index } = pauses;
  const turns = listTurns(pauses, messages);
  const lastTurn = turns.pop();
  if (!lastTurn) return;
  const { namespace } = lastTurn.ref;
  const documents = await store.findDocuments({ namespace, limit: MAX_RESTORED_TURNS });
  const storedTurns = new Map(documents.map(({ key, value }) => [key, value as StoredTurn]));
  const isNewTurn = messages.slice(lastTurn.start).every(({ role }) => role === 'system');
  if (isNewTurn && storedTurns.size > 0) await updateDocument(store, lastTurn.ref, () => undefined);

  // In reverse, so that a replacement moves no turn that is still to be visited.
  for (const turn of turns.toReversed()) {
    let stored = storedTurns.get(turn.ref.key);
    const isRunning = stored?.isPaused && (await index.withdrawRun(stored.runId)) === 'resumed';
    // A worker may have crashed, so only the message that directly follows its turn waits for it.
    const timeoutMs = isRunning && isNewTurn && turn === turns.at(-1) ? OUTCOME_TIMEOUT_MS : 0;
    for (const deadline = Date.now() + timeoutMs; stored?.isPaused && Date.now() < deadline;) {
      await setTimeout(OUTCOME_POLL_INTERVAL_MS, undefined, { signal });
      stored = await readDocument<StoredTurn>(store, turn.ref);
    }
    if (stored) restoreReply(messages, turn, stored.reply, stored.isPaused && !isRunning);
  }
}

function listTurns(pauses: PauseStore, messages: readonly ModelMessage[]): Turn[] {
  // With neither id, equal messages could give one user's results to another.
  if ((pauses.owner.userId ?? pauses.owner.conversationId) === undefined) return [];
  const hash = createHash('sha256');
  const turns: Turn[] = [];
  for (const [index, { role, content }] of messages.entries()) {
    if (role !== 'user') continue;
    const previous = turns.at(-1);
    if (previous) previous.end = index;
    const key = hash.update(JSON.stringify(content)).copy().digest('base64url');
    // The digest of the first message selects the chat's namespace.
    const ref = previous ? { ...previous.ref, key } : pauses.createRef(['turns', key], key);
    turns.push({ ref, start: index + 1, end: messages.length });
  }
  return turns;
}

function restoreReply(
  messages: ModelMessage[],
  { start, end }: Turn,
  storedReply: Json,
  isWithdrawn: boolean,
): void {
  const saved = decodeSavedRun(storedReply).messages;
  const reply = closeOpenCalls(saved, isWithdrawn ? WITHDRAWN_OUTPUT : UNKNOWN_OUTPUT);
  // The model need not learn of a withdrawn call, but it must of one that may have executed.
  if (countResults(messages.slice(start, end)) < countResults(isWithdrawn ? saved : reply))
    messages.splice(start, end - start, ...reply);
}

function countResults(messages: readonly ModelMessage[]): number {
  return listCalls(messages).filter(({ result }) => result).length;
}
