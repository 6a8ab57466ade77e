import { setTimeout } from 'node:timers/promises';
import type { Json, RunIdentity } from '@guarded-agents/gate-core';
import {
  AdapterError,
  BaseSecureAgent,
  type Run,
  type ToolEnforcement,
} from '@guarded-agents/gate-enforcement';
import {
  createAgentUIStreamResponse,
  type Agent,
  type GenerateTextResult,
  type ModelMessage,
  type OutputInterface,
  type StreamTextResult,
  type ToolContent,
  type ToolSet,
} from 'ai';
import { findChatApproval, type ChatApproval } from './chat/chat-approvals.ts';
import { parseChatRequest, refuseInvalidPart } from './chat/chat-request.ts';
import { restoreTurns } from './chat/paused-turns.ts';
import {
  getChatKeys,
  reconcileHistory,
  selectHostAnswers,
  type Continuation,
} from './pause/client-history.ts';
import { PauseStore, type ChatOwner } from './pause/pause-store.ts';
import { listPausedRecords } from './pause/resume-input.ts';
import {
  createReplayTransform,
  OUTCOME_POLL_INTERVAL_MS,
  OUTCOME_TIMEOUT_MS,
} from './pause/run-outcome.ts';
import { decodeSavedRun, type SavedRun } from './pause/saved-run.ts';
import { toArray, toMessages, type CallSettings } from './runs/call-settings.ts';
import { GuardedRun } from './runs/guarded-run.ts';
import { startEmptyLoop, type Loop } from './runs/loops.ts';

const MAX_CLAIM_FAILURES = 3;

export interface ResumeOptions {
  /** Results and approvals for calls of the paused step that wait for your own code. */
  readonly answers?: ToolContent;
}

/** The options of the SDK's `createAgentUIStreamResponse`, without the agent and the messages. */
export type ChatResponseOptions<CallOptions, Tools extends ToolSet> = Omit<
  Parameters<typeof createAgentUIStreamResponse<CallOptions, Tools>>[0],
  'agent' | 'uiMessages'
>;

type Input = string | ModelMessage[];

/** An AI SDK agent, or the settings of `generateText` and `streamText`, behind a policy. */
export class SecureAiAgent<
  Tools extends ToolSet = ToolSet,
  Context extends Record<string, unknown> = Record<string, unknown>,
  Output extends OutputInterface = OutputInterface,
  Options extends object = object,
  CallOptions = never,
> extends BaseSecureAgent {
  readonly #loop: Loop;

  /** @internal */
  constructor(enforcement: ToolEnforcement, loop: Loop) {
    super(enforcement);
    this.#loop = loop;
  }

  /**
   * Runs `agent.generate`, or `generateText`.
   * @param input - A prompt or a list of messages.
   * @param options - The SDK's options for this run.
   * @param run - The run's tenant, user and conversation.
   * @throws ToolExecutionBlocked if a call is blocked under `onBlock: throw`.
   */
  invoke(
    input: Input,
    options?: Options,
    run?: RunIdentity,
  ): Promise<GenerateTextResult<Tools, Context, Output>> {
    return this.#startRun(input, options, run, { isStreamed: false }) as Promise<never>;
  }

  /** As `invoke`, with `agent.stream` or `streamText`. The run lasts until its stream ends. */
  stream(
    input: Input,
    options?: Options,
    run?: RunIdentity,
  ): Promise<StreamTextResult<Tools, Context, Output>> {
    return this.#startRun(input, options, run, { isStreamed: true }) as Promise<never>;
  }

  /**
   * Continues a paused run. While a request is unanswered, nothing executes and it stays paused.
   * @param runId - From `pauseOf` or `resumable`.
   * @param options - The SDK's options, which are not saved with the run.
   * @throws AdapterError if the run is unknown, withdrawn, or resumed by another caller.
   */
  resume(
    runId: string,
    options?: Options & ResumeOptions,
  ): Promise<GenerateTextResult<Tools, Context, Output>> {
    return this.#resumeRun(runId, options, false) as Promise<never>;
  }

  /** As `resume`, streamed. */
  resumeStream(
    runId: string,
    options?: Options & ResumeOptions,
  ): Promise<StreamTextResult<Tools, Context, Output>> {
    return this.#resumeRun(runId, options, true) as Promise<never>;
  }

  /**
   * Returns the SDK's `Agent` interface for a chat route, as `createAgentUIStreamResponse` takes it.
   * The page answers a request as `run.userId` under `approvers.requester`. Deny, a new message, an
   * edit or a regeneration withdraws the chat's paused run.
   * @param run - The tenant, user and conversation of the chat.
   */
  asAgent(run?: RunIdentity): Agent<CallOptions, Tools, Context, Output> {
    const createMethod =
      (isStreamed: boolean) =>
      ({ prompt, messages, ...options }: { prompt?: Input; messages?: Input }) =>
        this.#startRun(prompt ?? messages ?? [], options, run, { isStreamed, isChat: true });
    return {
      version: 'agent-v1',
      id: this.#loop.id,
      tools: this.#loop.settings.tools as Tools,
      generate: createMethod(false),
      stream: createMethod(true),
    } as Agent<CallOptions, Tools, Context, Output>;
  }

  /**
   * Answers a POST request of `useChat` with `asAgent`, or with status 400 or 413 for a bad body.
   * @param request - The request, whose body has not been read.
   * @param run - The signed-in user and tenant. `conversationId` defaults to the chat's `id`.
   * @param options - Passed to `createAgentUIStreamResponse`.
   * @throws ConfigError if `run` is not valid.
   */
  async createChatResponse(
    request: Request,
    run: RunIdentity = {},
    options?: ChatResponseOptions<CallOptions, Tools>,
  ): Promise<Response> {
    const chat = await parseChatRequest(request);
    if (chat instanceof Response) return chat;
    const agent = this.asAgent({ ...run, conversationId: run.conversationId ?? chat.id });
    const settings = { ...options, agent, uiMessages: chat.messages };
    return createAgentUIStreamResponse(settings as never).catch(refuseInvalidPart);
  }

  /**
   * Returns the state of a chat's paused call, so that its page can show who must answer, and
   * continue after the answer. Returns `undefined` for an unknown id, or that of another chat.
   * @param approvalId - `approval.id` of the page's tool part.
   * @param run - The tenant, user and conversation of the chat.
   */
  async getChatApproval(
    approvalId: string,
    run: RunIdentity = {},
  ): Promise<ChatApproval | undefined> {
    const { policy } = this.enforcement;
    const { tenantId = policy.tenantId, userId, conversationId } = run;
    const owner = { tenantId, agentId: policy.agentProfile.agentId, userId, conversationId };
    const pauses = this.#openPauseStore(owner);
    return pauses && findChatApproval(pauses, approvalId);
  }

  async #startRun(
    input: Input,
    options: CallSettings = {},
    identity: RunIdentity | undefined,
    { isStreamed, isChat }: { isStreamed: boolean; isChat?: boolean },
  ): Promise<unknown> {
    const run = this.enforcement.startRun(identity, { signal: this.#getSignal(options) });
    const pauses = this.#openPauseStore(run.state);
    if (!pauses) return this.#createRun(run, isStreamed).start(input, options);

    const messages = toMessages(input);
    const keys = isChat ? getChatKeys(messages, run.state) : undefined;
    try {
      for (const key of keys?.superseded ?? []) await pauses.index.withdrawRuns(key);
      if (isChat) await restoreTurns(pauses, messages, run.signal);
      const continuation = await reconcileHistory(pauses, messages);
      const continued =
        continuation &&
        (await this.#continueRun(pauses, continuation, messages, options, isStreamed));
      if (continued) {
        await run.finish();
        return continued;
      }
    } catch (error) {
      await run.finish(true);
      throw error;
    }
    const guarded = this.#createRun(run, isStreamed, keys?.indexed);
    return guarded.start(typeof input === 'string' ? input : messages, options);
  }

  /**
   * Resumes the run behind a client's history, or replays the outcome of another caller's resume.
   * Returns `undefined` if the run was withdrawn or is gone.
   */
  async #continueRun(
    pauses: PauseStore,
    { stored: { runId }, record }: Continuation,
    messages: readonly ModelMessage[],
    options: CallSettings,
    isStreamed: boolean,
  ): Promise<unknown> {
    const deadline = Date.now() + OUTCOME_TIMEOUT_MS;
    let failureCount = 0;
    const ignoreLostClaim = async (error: unknown): Promise<void> => {
      if (!(error instanceof AdapterError)) throw error;
      const { store, policy } = this.enforcement;
      const stored = await store.findRun(policy.agentProfile.agentId, runId);
      // A run that repeatedly fails while nobody holds it cannot be resumed by this process.
      const isFree = stored?.status === 'paused' && (stored.claimedUntil ?? 0) <= store.now();
      if (isFree && ++failureCount >= MAX_CLAIM_FAILURES) throw error;
    };
    for (let isStale = false; ;) {
      const status = await pauses.index.getRunStatus(runId);
      const outcome = (await pauses.findCall(record))?.outcome;
      if (outcome || Date.now() > deadline) {
        if (!isStreamed) throw new AdapterError(`Run ${runId} was resumed by another caller.`);
        const transforms = toArray(options.experimental_transform);
        const replay = createReplayTransform(outcome);
        return startEmptyLoop({ experimental_transform: [replay, ...transforms] }, true);
      }
      if (isStale || status === 'withdrawn' || status === 'not-found') return undefined;
      const claimed =
        status === 'paused' && (await this.#claimRun(runId, options).catch(ignoreLostClaim));
      if (claimed) {
        const { run, saved } = claimed;
        const approvalIds = listPausedRecords(saved).map(({ request }) => request?.approvalId);
        isStale = !approvalIds.includes(record.request?.approvalId);
        const answers = selectHostAnswers(messages, saved);
        if (!isStale) return this.#createRun(run, isStreamed).resume(saved, answers, options);
        // The run has paused again since, on calls that this client has not seen.
        await run.finish(true);
      }
      await setTimeout(OUTCOME_POLL_INTERVAL_MS, undefined, { signal: this.#getSignal(options) });
    }
  }

  async #resumeRun(
    runId: string,
    { answers = [], ...options }: CallSettings & ResumeOptions = {},
    isStreamed: boolean,
  ): Promise<unknown> {
    const { run, saved } = await this.#claimRun(runId, options);
    return this.#createRun(run, isStreamed).resume(saved, answers, options as CallSettings);
  }

  async #claimRun(runId: string, options: CallSettings): Promise<{ run: Run; saved: SavedRun }> {
    const signal = this.#getSignal(options);
    const { run, framework } = await this.enforcement.resumeRun(runId, { signal });
    return { run, saved: await run.prepare(() => decodeSavedRun(framework)) };
  }

  #createRun(run: Run, isStreamed: boolean, chatKeys?: Json[]): GuardedRun {
    const { enforcement } = this;
    const pauses = this.#openPauseStore(run.state);
    return new GuardedRun({ enforcement, run, loop: this.#loop, isStreamed, pauses, chatKeys });
  }

  #openPauseStore(owner: ChatOwner): PauseStore | undefined {
    const { store, approvalQueue: queue, policy } = this.enforcement;
    return queue && policy.onEscalate === 'pause' ? new PauseStore(store, queue, owner) : undefined;
  }

  #getSignal({ abortSignal }: Pick<CallSettings, 'abortSignal'>): AbortSignal | undefined {
    return abortSignal ?? this.#loop.settings.abortSignal;
  }
}
