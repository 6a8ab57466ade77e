import { getCurrentScope, type Run, type TranscriptItem } from '@guarded-agents/gate-enforcement';
import { readOpenAiItem } from '@guarded-agents/gate-enforcement/internal';
import type { AgentInputItem, CallModelInputFilter, RunItem } from '@openai/agents-core';
import { getPublicAgent } from '../compat/builds.ts';
import type { WrappedAgentContext } from '../runs/guarded-run.ts';
import type { Loop } from '../runs/run-context.ts';
import type { AnyAgent } from '../sdk-types.ts';
import { toItems } from './input-items.ts';

const getContent = (item: TranscriptItem): string =>
  'text' in item ? item.text : item.role === 'tool' ? String(item.output) : JSON.stringify(item);
const markHeld = (item: TranscriptItem): TranscriptItem =>
  'text' in item ? ({ ...item, held: true } as TranscriptItem) : item;
const markUntrusted = (item: TranscriptItem, origin: string): TranscriptItem =>
  item.role === 'unknown' ? item : { role: 'outsider', text: getContent(item), origin };

/** Reports the input of a run's models to its stages. */
export class RunTranscript {
  readonly #run: Run;
  readonly #context: WrappedAgentContext;
  /** Each model request repeats the instructions, which the stages need once. */
  readonly #reportedInstructions = new Set<string>();
  /** The run's own input, until the SDK has merged it with the session's history. */
  #ownInput: Set<string> | undefined;

  constructor(run: Run, context: WrappedAgentContext) {
    this.#run = run;
    this.#context = context;
  }

  /** @param providerIds The ids under which the provider stores earlier history. */
  readInput(
    input: AgentInputItem[],
    providerIds: readonly (string | undefined)[],
    hasSession: boolean,
  ): void {
    const stored = providerIds.flatMap((id) => (id ? [{ role: 'provider', id } as const] : []));
    const items = this.#convertItems(input);
    if (hasSession) this.#ownInput = new Set(items.map((item) => JSON.stringify(item)));
    this.#run.read(hasSession ? stored : [...stored, ...items]);
  }

  /** Reads the run's input merged with the session's history. Later requests are ignored. */
  readFirstRequest(input: readonly AgentInputItem[] = []): void {
    const ownInput = this.#ownInput;
    this.#ownInput = undefined;
    if (ownInput)
      this.#run.read(
        this.#convertItems(input).map((item) =>
          ownInput.has(JSON.stringify(item)) ? item : markHeld(item),
        ),
      );
  }

  /** Reports the model's replies, and calls that the SDK answered itself, as for malformed JSON. */
  readOutput(items: readonly RunItem[]): void {
    for (const item of items) {
      if (item.type === 'message_output_item')
        this.#run.replied(this.#convertItems([item.rawItem]).map(getContent).join());
      if (item.type !== 'tool_call_output_item' || item.executionStatus === 'executed') continue;
      if (item.rawItem.type === 'function_call_result')
        this.#run.answeredByFramework(item.rawItem.callId, item.rawItem.name);
    }
  }

  /** Reads the instructions of one model request, and the input of a nested loop. */
  readInstructions(loop: Loop, text: string | undefined, agent?: AnyAgent): void {
    if (!loop.root && !loop.affectsCalls) return;
    // The SDK embeds a sandbox agent's instructions in text from the workspace.
    const configured = agent && getPublicAgent(agent).instructions;
    const isEmbedded = typeof configured === 'string' && text?.includes(configured);
    for (const part of [isEmbedded && configured, text]) {
      if (!part || this.#reportedInstructions.has(part)) continue;
      // Until a policy enables a stage that needs the text, `read` discards it.
      if (this.#run.readsTranscript) this.#reportedInstructions.add(part);
      this.#run.read([this.#classifyInstructions(part)]);
    }
    if (loop.unreadInput !== undefined) this.#readNestedInput(toItems(loop.unreadInput));
    loop.unreadInput = undefined;
  }

  /** A sub-agent's own text is already tracked. Text that a `customOutputExtractor` adds is not. */
  readAgentOutput(items: readonly AgentInputItem[], text: string): void {
    if (!this.#convertItems(items).some((item) => getContent(item).includes(text)))
      this.#run.read([{ role: 'outsider', text, origin: "text added to a sub-agent's output" }]);
  }

  /** Wraps the host's `callModelInputFilter`, which determines what the model receives. */
  observeFilter(loop: Loop, filter: CallModelInputFilter): CallModelInputFilter {
    const observed: CallModelInputFilter = async (args, ...rest) => {
      const { input, instructions } = args.modelData;
      const readChanges = this.snapshotItems(input);
      const filtered = await filter(args, ...rest);
      // The SDK rejects a result of another shape.
      if (Array.isArray(filtered?.input)) readChanges(filtered.input);
      if (filtered?.instructions !== instructions)
        this.readInstructions(loop, filtered?.instructions);
      return filtered;
    };
    return Object.assign(observed, filter);
  }

  /**
   * Call this before a filter, which may modify `items` in place, and the returned function after it.
   * Added or changed text may summarise tool results, so it is untrusted.
   */
  snapshotItems(items: readonly AgentInputItem[]): (filtered: readonly AgentInputItem[]) => void {
    const known = new Set(this.#convertItems(items).map(getContent));
    return (filtered) => {
      const added = this.#convertItems(filtered).filter((item) => !known.has(getContent(item)));
      this.#run.read(added.map((item) => markUntrusted(item, 'text that an input filter added')));
    };
  }

  /** Text that the calling model passed as an argument is not new to the conversation. */
  #readNestedInput(input: readonly AgentInputItem[]): void {
    const args = getCurrentScope()?.call?.action.toolArgs ?? {};
    const argumentTexts = new Set([JSON.stringify(args), ...Object.values(args)]);
    const added = this.#convertItems(input).filter((item) => !argumentTexts.has(getContent(item)));
    this.#run.read(added.map((item) => markUntrusted(item, 'the input of a sub-agent')));
  }

  #classifyInstructions(text: string): TranscriptItem {
    const isConstant = this.#context.constantInstructions.has(text);
    return { role: isConstant ? 'instructions' : 'dynamic-instructions', text };
  }

  #convertItems(items: readonly AgentInputItem[]): TranscriptItem[] {
    return items.flatMap(readOpenAiItem).flatMap((item) => {
      if (item.role === 'instructions') return this.#classifyInstructions(item.text);
      // A handoff has no call id when it is admitted, so its result is recognised by its fixed text.
      const isTransfer = item.role === 'tool' && this.#context.transferMessages.has(item.output);
      return item.role === 'call' || isTransfer ? [] : item;
    });
  }
}
