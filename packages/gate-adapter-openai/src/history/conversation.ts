import type { Store } from '@guarded-agents/gate-core';
import {
  getSharedGlobal,
  PausedRunIndex,
  type Run,
  type ToolEnforcement,
} from '@guarded-agents/gate-enforcement';
import { MemorySession, RunContext, type AgentInputItem, type Session } from '@openai/agents-core';
import { listUnsavedItems } from '../compat/run-state.ts';
import type { AnyResult, RunOptions } from '../sdk-types.ts';
import { addToSession, listUnsentResults, PendingItems } from './pending-items.ts';

/** The sessions of runs that paused in this process, by run id. */
const pausedSessions = getSharedGlobal(
  'openai/2/sessions',
  () => new Map<string, WeakRef<Session>>(),
);
const sessionFinalizer = new FinalizationRegistry<string>((runId) => pausedSessions.delete(runId));

/** Keeps a session or a server-managed conversation consistent across blocks and pauses. */
export class Conversation {
  session: Session | undefined;
  sessionId: string | undefined;
  /** The `conversationId` under which the provider stores the history. */
  providerId: string | undefined;
  readonly #store: Store;
  readonly #run: Run;
  readonly #index: PausedRunIndex | undefined;
  readonly #options: RunOptions;
  /** The provider rejects a turn that lacks these results. */
  #unsent: PendingItems | undefined;
  #hasUnsent = false;
  /** Set if `session` buffers the items of a session that `resume` was not given. */
  #unsaved: PendingItems | undefined;

  constructor({ store, approvalQueue }: ToolEnforcement, run: Run, options: RunOptions) {
    this.session = options.session;
    this.#store = store;
    this.#run = run;
    this.#index = approvalQueue && new PausedRunIndex(store, approvalQueue, run.state);
    this.#options = options;
  }

  /**
   * Adds the session's pending items to it, and returns the results that the provider still needs.
   * @param pausedSessionId The id of the session with which a resumed run paused.
   */
  async open(providerId: string | undefined, pausedSessionId?: string): Promise<AgentInputItem[]> {
    this.providerId = providerId;
    this.session ??= pausedSessions.get(this.#run.state.runId)?.deref();
    this.sessionId = (await this.session?.getSessionId()) ?? pausedSessionId;
    if (this.sessionId !== undefined) await this.#openSession(this.sessionId);
    if (providerId) this.#unsent = new PendingItems(this.#store, this.#run, 'unsent', providerId);
    const unsent = (await this.#unsent?.read()) ?? [];
    this.#hasUnsent = unsent.length > 0;
    return unsent;
  }

  /** Withdraws the paused runs that this turn supersedes. `ids` are response ids or call keys. */
  async withdrawPausedRuns(ids: readonly (string | undefined)[]): Promise<void> {
    for (const key of this.#listIndexKeys(ids)) await this.#index?.withdrawRuns(key);
  }

  /** Lets a later turn withdraw the run, and lets `resume` in this process find the session. */
  async registerPause(ids: readonly (string | undefined)[]): Promise<void> {
    const { runId } = this.#run.state;
    await this.#index?.addRun(runId, this.#listIndexKeys(ids));
    if (!this.session || this.#unsaved) return;
    pausedSessions.set(runId, new WeakRef(this.session));
    sessionFinalizer.register(this.session, runId);
  }

  /**
   * Stores what the SDK has not delivered when its loop ends.
   * @param isUnsaved The SDK has not saved the last turn to the session, as after a stream error.
   */
  async close(result: AnyResult | undefined, isUnsaved = false): Promise<void> {
    const { block, hasPausedCalls, isResumable, state } = this.#run;
    if (isResumable) return;
    if (result && (block || hasPausedCalls)) await this.#unsent?.replace(listUnsentResults(result));
    else if (this.#hasUnsent && (result?.rawResponses.length || state.stepCount > 0))
      await this.#unsent?.replace([]);
    if (!this.session) return;
    if (block && result && isUnsaved)
      await addToSession(this.session, listUnsavedItems(result), result.runContext);
    await this.#unsaved?.replace(await this.session.getItems());
  }

  async #openSession(sessionId: string): Promise<void> {
    const unsaved = new PendingItems(this.#store, this.#run, 'unsaved', sessionId);
    const initialItems = await unsaved.read();
    if (!this.session) {
      this.session = new MemorySession({ sessionId, initialItems });
      this.#unsaved = unsaved;
    } else if (initialItems.length > 0) {
      const { context } = this.#options;
      const runContext = context instanceof RunContext ? context : new RunContext(context);
      await addToSession(this.session, initialItems, runContext);
      await unsaved.replace([]);
    }
  }

  #listIndexKeys(ids: readonly (string | undefined)[]): string[][] {
    const { conversationId } = this.#run.state;
    const unique = new Set([conversationId, this.sessionId, this.providerId, ...ids]);
    return [...unique].flatMap((id) => (id ? [['openai', id]] : []));
  }
}
