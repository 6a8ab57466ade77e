import { stringifyResult } from '@guarded-agents/gate-core/internal';
import { getCurrentScope, type Run, type TranscriptItem } from '@guarded-agents/gate-enforcement';
import {
  parseMessages,
  toTranscriptItems,
  type LangChainMessage,
} from '@guarded-agents/gate-enforcement/internal';
import { isCommand } from '@langchain/langgraph';
import { isUnknownToolMessage, listErrorMessages } from '../compat/error-messages.ts';
import { isObject, type GraphConfig } from '../compat/graph.ts';
import { KnownTexts } from './known-texts.ts';

const toText = (value: unknown = ''): string => stringifyResult(value) ?? '';

const createUntrustedItem = (value: unknown, origin: string): TranscriptItem => ({
  role: 'outsider',
  text: toText(value),
  origin,
});

/** Reports to the stages each text that a run's models receive, with its source. */
export class TranscriptReader {
  readonly #run: Run;
  /** Whether another agent's tool started this run, so that a model wrote its input. */
  readonly #isDelegated = getCurrentScope()?.call !== undefined;
  readonly #known: KnownTexts;
  readonly #hasSavedDigests: boolean;
  #instructions = '';

  /** @param savedDigests - What `listDigests` returned when the run paused. */
  constructor(run: Run, savedDigests?: readonly string[]) {
    this.#run = run;
    this.#known = new KnownTexts(savedDigests);
    this.#hasSavedDigests = savedDigests !== undefined;
  }

  /** Lists the digests of the texts that this run has accounted for. */
  listDigests(): string[] | undefined {
    return this.#run.readsTranscript ? this.#known.listDigests() : undefined;
  }

  /** Reports the constant instructions of the wrapped agent. */
  readInstructions(text = ''): void {
    if (text === this.#instructions) return;
    this.#instructions = text;
    this.#run.read([{ role: 'instructions', text }]);
  }

  /** Reports the thread's checkpointed `state`, then the run's `input`. */
  readInput(state: unknown, input: unknown): void {
    const update = isCommand(input) ? input.update : input;
    // Only messages are the user's own text. Any other field may hold a document.
    const fields = Object.entries(isObject(update) ? update : {}).filter(
      ([key, value]) =>
        (Array.isArray(update) ? parseMessages([value]).length === 0 : key !== 'messages') &&
        (typeof value === 'string' || isObject(value)),
    );
    // The state of a resumed run may have results that middleware changed and no model has received.
    const history = this.#hasSavedDigests ? [] : parseMessages(state);
    this.#run.read([
      ...history.flatMap((message) => this.#addMessage(message, true)),
      ...parseMessages(update).flatMap((message) => this.#addMessage(message, this.#isDelegated)),
      ...fields.map(([key, value]) => createUntrustedItem(value, `the input field "${key}"`)),
    ]);
  }

  /** Records the content that a guarded call returned, which the enforcement has reported. */
  addResult(callId: string | undefined, content: unknown): void {
    if (this.#run.readsTranscript) this.#known.addText(`result:${callId}`, toText(content));
  }

  /** Records an error that a tool threw: a schema error, or one that the enforcement has reported. */
  addToolError(error: unknown, toolCall: GraphConfig['toolCall']): void {
    if (!this.#run.readsTranscript) return;
    for (const text of listErrorMessages(error, toolCall)) this.#known.addText('error', text);
  }

  /**
   * Reports the text in `prompt` that a node, middleware or a tool handler added or changed.
   *
   * @param isInHandler - Whether a tool handler calls the model.
   */
  readPrompt(prompt: unknown, isInHandler: boolean): void {
    if (!this.#run.readsTranscript) return;
    this.#run.read(
      parseMessages(prompt).flatMap((message) =>
        message.role === 'tool'
          ? this.#readResult(message, isInHandler)
          : this.#readMessage(message, isInHandler),
      ),
    );
  }

  /** Reports a model's `reply`, and the output of provider tools in it. */
  readReply(reply: unknown, isInHandler: boolean): void {
    for (const message of parseMessages([reply])) {
      this.#run.read(this.#addMessage(message, false).filter(({ role }) => role === 'outsider'));
      if (this.#run.readsTranscript) for (const { args } of message.calls) this.#addArguments(args);
      if (!isInHandler) this.#run.replied(message.text);
    }
  }

  #readMessage(message: LangChainMessage, isInHandler: boolean): TranscriptItem[] {
    const { role, text } = message;
    const isKnown = text === '' || this.#known.hasText('message', text);
    if (role === 'system') return isKnown ? [] : this.#addMessage(message, true);
    const attachments = toTranscriptItems(message).filter((item) => item.role === 'unknown');
    // An argument that a handler forwards is the calling model's text: neither trusted nor new.
    if (isKnown || (isInHandler && this.#known.hasText('argument', text))) return attachments;
    this.#known.addText('message', text);
    const source = isInHandler ? 'a tool passed to a model' : 'the graph added';
    return [...attachments, createUntrustedItem(text, `a message that ${source}`)];
  }

  #readResult(message: LangChainMessage, isInHandler: boolean): TranscriptItem[] {
    const { callId, toolName, content, isError } = message;
    const text = toText(content);
    if (this.#known.hasText(`result:${callId}`, text)) return [];
    const added = this.#addMessage(message, true);
    if (isError && (this.#known.hasText('error', text) || isUnknownToolMessage(text, toolName))) {
      if (!isInHandler) this.#run.answeredByFramework(callId, toolName);
      return [];
    }
    return [...added, createUntrustedItem(content, 'a result that no guarded tool returned')];
  }

  #addArguments(args: unknown): void {
    this.#known.addText('argument', toText(args));
    // A `Set` also visits the values that are added during the iteration.
    const values = new Set([args]);
    for (const value of values) {
      if (typeof value === 'string') this.#known.addText('argument', value);
      else if (isObject(value)) for (const inner of Object.values(value)) values.add(inner);
    }
  }

  #addMessage(message: LangChainMessage, held: boolean): TranscriptItem[] {
    const { role, text, callId, content } = message;
    if (role === 'tool') this.addResult(callId, content);
    else this.#known.addText('message', text);
    if (role !== 'system') return toTranscriptItems(message, held);
    // Middleware appends its text to the constant instructions.
    const added = text.startsWith(this.#instructions)
      ? text.slice(this.#instructions.length)
      : text;
    if (added === '') return [];
    return toTranscriptItems({ ...message, text: added, role: this.#isDelegated ? 'other' : role });
  }
}
