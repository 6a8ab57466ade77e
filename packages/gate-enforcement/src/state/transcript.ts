import {
  recall,
  remember,
  type ConversationRef,
  type Journal,
  type Json,
  type RunEvent,
  type StoredFact,
} from '@guarded-agents/gate-core';
import {
  computeFingerprint,
  digestCredentials,
  stringifyResult,
} from '@guarded-agents/gate-core/internal';
import { removeEditNotice } from '../approvals/edit-notice.ts';
import { awaitWithDeadline, type Coroutine } from '../engine/coroutine.ts';
import { createDeadline } from '../engine/services.ts';
import { seenItems } from './engine-memories.ts';
import { computeDigest, ResultDigests, type RecognisedResults } from './result-digests.ts';
import type { CallAnswer } from './run-record.ts';
import type { Session, SessionFact } from './session.ts';
import { removeQuotations } from './untrusted-text.ts';

/** One part of the model's input, as an adapter finds it in a run's input or history. */
export type TranscriptItem =
  /**
   * `instructions` are the constant given when the agent was wrapped. Any other system text is
   * `dynamic-instructions`. `held` marks history that the framework stored, unlike this run's input.
   */
  | {
      readonly role: 'user' | 'instructions' | 'dynamic-instructions' | 'assistant';
      readonly text: string;
      readonly held?: boolean;
    }
  | { readonly role: 'tool'; readonly callId: string; readonly output: unknown }
  /** Untrusted text that no call returned, such as a resource. `origin` describes it. */
  | { readonly role: 'outsider'; readonly text: string; readonly origin: string }
  /** History that the provider stores under this id. */
  | { readonly role: 'provider'; readonly id: string }
  /** Input that GATE cannot read or did not mediate. `origin` describes it. */
  | { readonly role: 'unknown'; readonly origin: string };

type TextRole = 'user' | 'instructions' | 'dynamic-instructions';

const UNRECORDED = 'history that GATE has no record of';
// Stored conversations hold shorter texts themselves, and longer ones as digests.
const MAX_UNHASHED_LENGTH = 200;

/**
 * Reports the model's input to the stages. With a conversation id, their facts are in the store,
 * and only new items matter. Without one, earlier results are recognised by their digests, and
 * reported again.
 */
export class Transcript {
  /** Absent when the conversation has an id, or when no stage remembers it. */
  readonly digests: ResultDigests | undefined;
  readonly #session: Session;
  readonly #replies = new Set<string>();
  #hasUntrustedInput = false;
  #latestPrompt = '';

  constructor(session: Session, latestKey: string | undefined) {
    this.#session = session;
    this.digests = session.inlineFacts && new ResultDigests(session, latestKey);
  }

  /** True while a reply would be all that the next turn can recognise this one by. */
  get awaitsReplies(): boolean {
    return this.digests !== undefined && !this.digests.latestKey && !this.#hasAnswers;
  }

  get #hasAnswers(): boolean {
    return this.#session.record.answers.length > 0;
  }

  /** Reports `intent`, `trustedText` and `untrustedText`. */
  // oxlint-disable-next-line require-yield -- it must run after the conversation has loaded
  *readIdentity(): Coroutine<void> {
    const { intent, trustedText = [], untrustedText = [] } = this.#session.state;
    for (const text of trustedText) this.#readText('instructions', text);
    if (intent !== undefined) this.#readIntent(intent);
    for (const text of untrustedText) this.#readUntrusted(text, "the run's untrustedText");
  }

  *readItems(items: readonly TranscriptItem[]): Coroutine<void> {
    const { digests } = this;
    const session = this.#session;
    const unseen = this.#selectUnseen(items);
    const isHistory = items.some(({ role }) => role === 'assistant' || role === 'tool');

    // One read comes before any change, so that a retry after a failure repeats nothing.
    const markerKeys = this.#getMarkerKeys(digests ? unseen : [], isHistory);
    const lookups = unseen.map((item) =>
      item.role === 'tool' ? digests?.createLookup(item.callId, item.output) : undefined,
    );
    const results = lookups.filter((lookup) => lookup !== undefined);
    const keys = [...markerKeys.values(), ...results.flatMap((lookup) => lookup.keys)];
    const stored =
      keys.length > 0
        ? yield* awaitWithDeadline(
            session.services.store.readConversations(keys),
            createDeadline(session.services),
          )
        : [];
    const journals = new Map(keys.map((key, index) => [key, stored[index] as Journal]));
    const getMarker = (item: TranscriptItem): Journal | undefined => {
      const journal = journals.get(markerKeys.get(item) ?? '');
      return journal?.length ? journal : undefined;
    };
    const recognised = digests?.recogniseResults(results, journals);
    const isHistoryKnown =
      session.isContinuation ||
      this.#hasAnswers ||
      digests?.latestKey !== undefined ||
      unseen.some((item) => item.role === 'provider' && getMarker(item));

    for (const [index, item] of unseen.entries()) {
      if (item.role === 'user') this.#latestPrompt = item.text;
      if (item.role === 'unknown') this.#readUnknown(item.origin);
      else if (item.role === 'outsider') this.#readUntrusted(item.text, item.origin);
      else if (item.role === 'provider') this.#readProviderHistory(item.id, getMarker(item));
      else if (item.role === 'tool')
        this.#readResult(item, lookups[index] && recognised?.receipts.get(lookups[index]));
      else if (item.role !== 'assistant')
        this.#readText(item.role, item.text, item.held, getMarker(item));
      else if (!isHistoryKnown && !getMarker(item)) this.#readUnrecorded(item.text);
    }
    if (recognised?.hasGap) this.#readUnknown('results that were left out of the history', true);
  }

  /** The facts that let a later turn recognise the answer to a call. Give its text if that is known. */
  createAnswerFacts(
    answer: Omit<CallAnswer, 'callId'> & { readonly callId?: string },
    text?: string,
  ): SessionFact[] {
    const { id, callId, toolName, ending, untrusted } = answer;
    const { services, record } = this.#session;
    if (callId === undefined || !services.memories.tracksConversations) return [];
    const seen = remember(seenItems, `call:${callId}`);
    if (record.isDefaultRun) return [seen];
    const digest = this.digests && computeDigest(text);
    return [seen, { type: 'answer', answer: { id, callId, toolName, ending, untrusted, digest } }];
  }

  addReply(text: string): void {
    if (this.awaitsReplies) this.#replies.add(text);
  }

  /** Lets a later run that names `id` as its provider's history continue from this one. */
  linkProviderId(id: string): void {
    const session = this.#session;
    if (session.inlineFacts?.length)
      this.#storeFacts(session.createRef('provider', id), [...session.inlineFacts]);
    else if (session.conversation) this.#markSeen(`provider:${id}`);
  }

  /** Stores what a later turn without a conversation id recognises this one by. */
  storeMarkers(): void {
    const session = this.#session;
    const isOwnText =
      this.awaitsReplies &&
      !this.#hasUntrustedInput &&
      session.state.toolHistory.every(({ kind }) => kind === 'handoff');
    for (const text of isOwnText ? this.#replies : [])
      this.storeMarker(session.createRef('reply', this.#latestPrompt, text), true);
    this.digests?.writeBatch();
  }

  storeMarker(ref: ConversationRef, fact: Json): void {
    this.#storeFacts(ref, [{ stage: 'receipt', version: 1, fact }]);
  }

  #storeFacts(conversation: ConversationRef, facts: readonly StoredFact[]): void {
    this.#session.writer.deferChanges({ facts: [{ conversation, facts, replace: true }] });
  }

  /** Providers reuse call ids, so a result is new if its id occurs more often than it was answered. */
  #selectUnseen(items: readonly TranscriptItem[]): TranscriptItem[] {
    const counts = new Map<string, number>();
    for (const item of items)
      if (item.role === 'tool') counts.set(item.callId, (counts.get(item.callId) ?? 0) + 1);
    const seen = recall(seenItems, this.#session.state);
    return items.filter(
      (item) =>
        item.role !== 'tool' ||
        (counts.get(item.callId) ?? 0) > (seen.get(`call:${item.callId}`) ?? 0),
    );
  }

  #getMarkerKeys(
    items: readonly TranscriptItem[],
    isHistory: boolean,
  ): Map<TranscriptItem, string> {
    const session = this.#session;
    const keys = new Map<TranscriptItem, string>();
    let prompt = '';
    for (const item of items) {
      if (item.role === 'provider') keys.set(item, session.createRef('provider', item.id).key);
      else if (item.role === 'user' && isHistory)
        keys.set(item, session.createRef('input', '', (prompt = item.text)).key);
      else if (item.role === 'assistant' && this.awaitsReplies)
        keys.set(item, session.createRef('reply', prompt, item.text).key);
    }
    return keys;
  }

  #readIntent(intent: string): void {
    if (this.#markTextSeen('intent', intent)) this.#reportText('user', intent);
  }

  /** `marker` holds the part of a message that an earlier run treated as typed by the user. */
  #readText(role: TextRole, text: string, isHeld?: boolean, marker?: Journal): void {
    const { intent, untrustedText } = this.#session.state;
    if (!this.#markTextSeen(role, text) || (role === 'user' && text === intent)) return;
    if (isHeld) return this.#readUnrecorded(text);
    if (role === 'dynamic-instructions') this.#hasUntrustedInput = true;
    if (role !== 'user') return this.#reportText(role, text);
    const earlierIntent = marker?.facts.at(-1)?.fact as string | undefined;
    const userText = earlierIntent ?? intent ?? removeQuotations(text, untrustedText ?? []);
    if (userText === text && !marker) return this.#reportText(role, text);
    this.#readIntent(userText);
    this.#readUntrusted(text, "the run's input");
    if (this.digests && !marker)
      this.storeMarker(this.#session.createRef('input', '', text), digestCredentials(userText));
  }

  #readResult(
    { callId, output }: Extract<TranscriptItem, { role: 'tool' }>,
    receipt: ReturnType<RecognisedResults['receipts']['get']>,
  ): void {
    this.#session.appendFacts([remember(seenItems, `call:${callId}`)]);
    if (!receipt) return this.#readUnrecorded(stringifyResult(output) ?? '', true);
    const { toolName, toolArgs, kind, effect, ending, untrusted } = receipt;
    const action = { callId, toolName, toolArgs, kind, notes: effect && { effect } };
    if (ending === 'failed') this.#reportEvent({ type: 'error', action, error: output });
    if (ending !== 'succeeded') return;
    const result = receipt.isEdited ? removeEditNotice(output) : output;
    this.#reportEvent({ type: 'output', action, output: result, untrusted });
    this.#reportEvent({ type: 'succeeded', action, output, untrusted });
  }

  #readProviderHistory(id: string, linked: Journal | undefined): void {
    this.#hasUntrustedInput = true;
    if (!this.#markSeen(`provider:${id}`)) return;
    this.#session.runJournal.appendFacts(linked?.facts ?? [], linked?.forgotten);
    if (!linked || linked.forgotten.length > 0)
      this.#readUnknown('history that the provider holds', true);
  }

  #readUntrusted(text: string, origin: string): void {
    this.#hasUntrustedInput = true;
    if (this.#markTextSeen('outsider', text))
      this.#reportEvent({ type: 'text', source: 'outsider', text, origin });
  }

  #readUnrecorded(text: string, hasLostCalls = false): void {
    this.#readUnknown(UNRECORDED, hasLostCalls);
    this.#readUntrusted(text, UNRECORDED);
  }

  #readUnknown(origin: string, hasLostCalls = false): void {
    this.#hasUntrustedInput = true;
    if (this.#markSeen(`${hasLostCalls ? 'lost' : 'unknown'}:${origin}`))
      this.#reportEvent({ type: 'unknown', origin, hasLostCalls });
  }

  #reportText(source: TextRole, text: string): void {
    const { untrustedText = [] } = this.#session.state;
    this.#reportEvent({ type: 'text', source, text: removeQuotations(text, untrustedText) });
  }

  #reportEvent(event: RunEvent): void {
    this.#session.appendFacts(this.#session.observeEvents(event));
  }

  #markTextSeen(kind: string, text: string): boolean {
    const isHashed = text.length > MAX_UNHASHED_LENGTH || digestCredentials(text) !== text;
    return this.#markSeen(isHashed ? `${kind}#${computeFingerprint(text)}` : `${kind}:${text}`);
  }

  /** Returns true the first time that the conversation contains `item`. */
  #markSeen(item: string): boolean {
    if (recall(seenItems, this.#session.state).has(item)) return false;
    this.#session.appendFacts([remember(seenItems, item)]);
    return true;
  }
}
