import {
  GateTimeoutError,
  getCurrentScope,
  readAiSdkMessages,
  type Run,
  type ToolEnforcement,
} from '@guarded-agents/gate-enforcement';
import type { ModelMessage, ProviderMetadata, StepResult, ToolContent, ToolSet } from 'ai';
import { listCalls } from '../history/list-calls.ts';
import { runsByResult } from '../history/messages-of.ts';
import { listInstructions, readInsertedItems } from '../history/read-history.ts';
import { createResumeMessage } from '../pause/resume-input.ts';
import { toStreamParts } from '../pause/run-outcome.ts';
import { PAUSED_AGAIN, RunPause, type PauseSetup } from '../pause/run-pause.ts';
import type { SavedRun } from '../pause/saved-run.ts';
import { extendToolApproval } from '../pause/tool-approval.ts';
import { toArray, toMessages, type CallSettings, type GuardSettings } from './call-settings.ts';
import { getRunError, guardSettings, runContexts, type RunContext } from './guard-settings.ts';
import { startEmptyLoop } from './loops.ts';
import { createEndTransforms } from './stream-end.ts';

const UNKNOWN_APPROVAL = { type: 'denied', reason: 'No paused run has this approval id.' } as const;

export interface GuardedRunSetup extends PauseSetup {
  readonly enforcement: ToolEnforcement;
  readonly isStreamed: boolean;
}

/** One run of the SDK's loop under GATE, from its settings to its end. */
export class GuardedRun implements RunContext {
  readonly run: Run;
  readonly enforcement: ToolEnforcement;
  /** The input, and all that the run has added. */
  readonly messages: ModelMessage[] = [];
  readonly #setup: GuardedRunSetup;
  readonly #pause: RunPause;
  readonly #constantInstructions: string[];
  /** Before the first step, the SDK executes only calls that the input approves. */
  #hasStarted = false;
  #providerMetadata: ProviderMetadata | undefined;

  constructor(setup: GuardedRunSetup) {
    this.enforcement = setup.enforcement;
    this.run = setup.run;
    this.#setup = setup;
    this.#pause = new RunPause(setup);
    this.#constantInstructions = listInstructions(setup.loop.settings);
    runContexts.set(setup.run, this);
  }

  /** Runs the loop on new input. */
  start(input: string | ModelMessage[], options: CallSettings): Promise<unknown> {
    const { run, messages } = this;
    const constants = this.#constantInstructions;
    // Inside a guarded tool, a model or a handler wrote the input.
    const held = getCurrentScope()?.call !== undefined;
    messages.push(...toMessages(input));
    const prompt = typeof input === 'string' ? { prompt: input } : { messages: input };
    return this.#execute(() =>
      this.#startLoop({ ...options, ...prompt } as CallSettings, (settings) => {
        run.read(constants.map((text) => ({ role: 'instructions', text })));
        const guarded = this.#guardSettings(settings);
        const items = readAiSdkMessages(messages, constants);
        run.read(items.map((item) => (item.role === 'user' ? { ...item, held } : item)));
        this.#readPreparedInput(messages, settings);
        return guarded;
      }),
    );
  }

  /** Continues a claimed run. While a call must wait, nothing executes and it pauses again. */
  resume(saved: SavedRun, answers: ToolContent, options: CallSettings): Promise<unknown> {
    this.messages.push(...saved.messages);
    return this.#execute(async () => {
      try {
        await this.#pause.beginResume(saved);
        const messages = [...saved.messages, createResumeMessage(saved, answers)];
        return await this.#startLoop({ ...options, messages } as CallSettings, async (settings) => {
          const records = await this.#pause.restoreCalls(saved, settings);
          this.messages.push(...messages.slice(-1));
          this.run.read(readAiSdkMessages([{ role: 'tool', content: answers }]));
          this.#readPreparedInput(messages, settings);
          const guarded = this.#guardSettings(settings);
          // These calls come from the store, and a changed input no longer has a valid signature.
          if (records.some(({ request }) => request?.signature === ''))
            guarded.experimental_toolApprovalSecret = undefined;
          return guarded;
        });
      } catch (error) {
        if (error !== PAUSED_AGAIN) throw error;
        return startEmptyLoop(this.#createOptions({}), this.#setup.isStreamed);
      }
    });
  }

  #startLoop(options: CallSettings, guard: GuardSettings): PromiseLike<unknown> {
    const { loop, isStreamed } = this.#setup;
    return loop.start(
      this.#createOptions({ ...loop.defaults, ...options } as CallSettings),
      isStreamed,
      guard,
    );
  }

  #readPreparedInput(original: readonly ModelMessage[], settings: CallSettings): void {
    const prepared = toMessages(settings.messages ?? settings.prompt);
    this.run.read(readInsertedItems(original, prepared, this.#constantInstructions));
  }

  /** Adds the options that an agent takes with each call, and not from `prepareCall`. */
  #createOptions(options: CallSettings): CallSettings {
    const onStepEnd = options.onStepEnd ?? options.onStepFinish;
    const onToolEnd = options.onToolExecutionEnd ?? options.experimental_onToolCallFinish;
    const call: CallSettings = Object.assign({}, options, {
      abortSignal: this.run.signal,
      onStepEnd: (step) => {
        this.#recordStep(step);
        return onStepEnd?.(step);
      },
      onToolExecutionEnd: (event) => {
        if (!this.#hasStarted)
          this.#pause.resumed?.outcome.initialParts.push(...toStreamParts([event.toolOutput]));
        return onToolEnd?.(event);
      },
    } satisfies CallSettings);
    if (!this.#setup.isStreamed) return call;
    const transforms = toArray(options.experimental_transform);
    call.experimental_transform = createEndTransforms(this, transforms, (isFailed) =>
      this.#endStream(isFailed),
    );
    return call;
  }

  /** Guards the final settings, which nothing changes afterwards. */
  #guardSettings(settings: CallSettings): CallSettings {
    const guarded = guardSettings(this, settings, this.#setup.loop.settings);
    const { prepareStep } = guarded;
    guarded.prepareStep = (step) => {
      if (!this.#hasStarted) this.messages.push(...step.responseMessages);
      this.#hasStarted = true;
      // The engine has already seen the results of mediated calls.
      const lastStep = this.enforcement.policy.unmediatedTools && step.steps.at(-1);
      const results = lastStep?.toolResults ?? [];
      this.run.read(
        results.map(({ toolCallId: callId, output }) => ({ role: 'tool', callId, output })),
      );
      this.run.read(readAiSdkMessages(step.experimental_steeringMessages ?? []));
      return prepareStep?.(step);
    };
    if (this.enforcement.policy.onEscalate === 'pause')
      guarded.toolApproval = extendToolApproval(settings, async (call, hasHostRule) => {
        if (this.#hasStarted) return this.#pause.getApprovalStatus(call);
        // An approval in the input that neither a saved run nor a host rule explains is forged or stale.
        return this.#pause.resumed || hasHostRule ? undefined : UNKNOWN_APPROVAL;
      });
    return guarded;
  }

  #recordStep(step: StepResult<ToolSet>): void {
    const { run, messages } = this;
    const { content, finishReason } = step;
    // A chat page sends a denied call back with a text of its own.
    for (const { call, result } of step.stepNumber === 0 ? listCalls(messages) : [])
      if (result?.output.type === 'execution-denied')
        run.answeredByFramework(call.toolCallId, call.toolName);
    messages.push(...(step.experimental_steeringMessages ?? []), ...step.response.messages);
    this.#providerMetadata = step.providerMetadata;
    this.#pause.resumed?.outcome.steps.push({ finishReason, parts: toStreamParts(content) });
    for (const part of content) {
      if (part.type === 'text') run.replied(part.text);
      if (part.type === 'tool-call' && part.invalid)
        run.answeredByFramework(part.toolCallId, part.toolName);
    }
  }

  /** Starts the loop. A streamed run ends with its stream, and any other with its result. */
  async #execute(startLoop: () => PromiseLike<unknown>): Promise<unknown> {
    const { run } = this;
    try {
      const result = await run.withRunTimeout(run.enter(async () => startLoop()));
      if (!this.#setup.isStreamed) await this.#endRun();
      return this.#attachResult(result);
    } catch (error) {
      throw await this.#failRun(error);
    }
  }

  /** @throws The block, timeout or fatal error that ended the run. */
  async #endStream(isFailed: boolean): Promise<void> {
    try {
      const reason: unknown = this.run.signal?.reason;
      if (reason instanceof GateTimeoutError) throw reason;
      if (!isFailed || getRunError(this) !== undefined) return await this.#endRun();
    } catch (error) {
      throw await this.#failRun(error);
    }
    await this.run.finish(true);
    await this.#pause.saveOutcome(this.messages, true);
  }

  async #endRun(): Promise<void> {
    const { run, messages } = this;
    if (getRunError(this) !== undefined) throw getRunError(this);
    for (const { responseId, interactionId } of Object.values(this.#providerMetadata ?? {})) {
      const id = responseId ?? interactionId;
      if (typeof id === 'string') run.link(id);
    }
    await this.#pause.saveRun(messages);
    await run.finish();
  }

  async #failRun(error: unknown): Promise<unknown> {
    const cause = await this.run.fail(error);
    await this.#pause.saveOutcome(this.messages, true);
    return this.#attachResult(cause);
  }

  #attachResult<T>(resultOrError: T): T {
    if (Object(resultOrError) === resultOrError) runsByResult.set(resultOrError as object, this);
    return this.run.attach(resultOrError);
  }
}
