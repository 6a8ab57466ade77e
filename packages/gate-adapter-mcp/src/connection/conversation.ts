import { randomUUID } from 'node:crypto';
import type { MaybePromise } from '@guarded-agents/gate-core';
import { MAX_JOURNAL_CHARACTERS } from '@guarded-agents/gate-core/internal';
import type { Run, ToolEnforcement, TranscriptItem } from '@guarded-agents/gate-enforcement';
import { toFields } from '../protocol/messages.ts';
import type { Settings } from '../proxy-options.ts';

/** The model has always read something from outside, if only a description that the client kept. */
const UNSEEN_CHAT: TranscriptItem = {
  role: 'outsider',
  origin: 'the chat, which a proxy does not see',
  text: '(unseen)',
};
const OVERFLOW: TranscriptItem = { role: 'unknown', origin: 'more resources than GATE keeps' };

/** One connection as the stages see it: a conversation, whose runs are its bursts of calls. */
export class Conversation {
  readonly #enforcement: ToolEnforcement;
  readonly #settings: Settings;
  readonly #id: string;
  readonly #idle: NodeJS.Timeout;
  /** What was read between runs. Only a call starts a run, and with it the run's clock. */
  #pendingItems = new Map<string, TranscriptItem>();
  #pendingSize = 0;
  #run: Run | undefined;
  #ending: MaybePromise<void> | undefined;
  #activeCallCount = 0;

  constructor(enforcement: ToolEnforcement, settings: Settings, id: string = randomUUID()) {
    this.#id = id;
    this.#enforcement = enforcement;
    this.#settings = settings;
    const endRunIfIdle = (): void => {
      if (this.#activeCallCount === 0) this.#endRun();
    };
    this.#idle = setTimeout(endRunIfIdle, settings.idleSeconds * 1000).unref();
  }

  /** Records a server's text that the model may receive, as untrusted. */
  recordUntrusted(origin: string, value: unknown): void {
    const text = extractText(value);
    if (text === '') return;
    const item = { role: 'outsider', origin, text } as const;
    if (this.#run && !this.#run.finished) return this.#run.read([item]);
    if (this.#pendingItems.has(text)) return;
    this.#pendingSize += text.length;
    if (this.#pendingSize > MAX_JOURNAL_CHARACTERS) this.#pendingItems.set('', OVERFLOW);
    else this.#pendingItems.set(text, item);
  }

  /** Runs one call in the current run, which lasts at least as long. */
  async withRun<T>(work: (run: Run) => Promise<T>): Promise<T> {
    this.#activeCallCount++;
    try {
      // A run that has timed out refuses calls until the client pauses, and shadow mode refuses none.
      if (this.#run?.finished && this.#enforcement.policy.mode === 'shadow') this.#endRun();
      if (!this.#run) await this.#ending;
      return await work((this.#run ??= this.#startRun()));
    } finally {
      this.#activeCallCount--;
      this.#idle.refresh();
    }
  }

  async close(): Promise<void> {
    clearTimeout(this.#idle);
    this.#endRun();
    await this.#ending;
  }

  #startRun(): Run {
    const { userId, context } = this.#settings;
    const run = this.#enforcement.startRun({ userId, context, conversationId: this.#id });
    run.read([UNSEEN_CHAT, ...this.#pendingItems.values()]);
    this.#pendingItems = new Map();
    this.#pendingSize = 0;
    return run;
  }

  #endRun(): void {
    if (this.#run) this.#ending = this.#run.finish();
    this.#run = undefined;
  }
}

/**
 * Every string in a value but its Base64 content, and the names in its schemas, a line each.
 * JSON's escapes would hide values.
 */
function extractText(value: unknown): string {
  const lines: string[] = [];
  JSON.stringify(value, function (this: { type?: unknown }, key, member: unknown) {
    if (key === 'properties') for (const name in toFields(member)) lines.push(name);
    if (typeof member !== 'string') return member;
    const isMedia = key === 'data' && (this.type === 'image' || this.type === 'audio');
    if (key !== 'blob' && !isMedia) lines.push(member);
    return undefined;
  });
  return lines.join('\n');
}
