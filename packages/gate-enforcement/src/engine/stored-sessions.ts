import { randomUUID, randomUUIDv7 } from 'node:crypto';
import { ConfigError, ToolExecutionBlocked, type RunIdentity } from '@guarded-agents/gate-core';
import { assertFields, type FieldRule } from '../field-rules.ts';
import { parseIdentity } from '../runs/run-identity.ts';
import { createLocalSession, createRunStart, openSession } from '../state/open-session.ts';
import { createOwnedRef, type Session } from '../state/session.ts';
import { StateCache } from '../state/state-cache.ts';
import type { TranscriptItem } from '../state/transcript.ts';
import { DEFAULT_LEASE_MS } from './admit-call.ts';
import { authorizeCall } from './authorize-call.ts';
import type { Authorization, CallOutcome, CallRequest, Completion } from './call-request.ts';
import { completeCall, rejectExecution } from './complete-call.ts';
import { awaitWithDeadline, type Coroutine } from './coroutine.ts';
import { createFailureResult } from './engine-results.ts';
import { createDeadline, type Services } from './services.ts';

const OUTCOME_KEYS = ['result', 'error', 'chunk'];
const LEASE_RULES: Record<string, FieldRule> = {
  leaseSeconds: {
    isValid: (value) => Number.isFinite(value) && (value as number) > 0,
    expected: 'a finite number above 0',
  },
};

/** Names a run that is in the store. Without `runId`, it is the conversation's current run. */
export interface SessionRef extends RunIdentity {
  readonly runId?: string;
}

/** Finds the session of each step that reaches this process, and passes the step to the engine. */
export class StoredSessions {
  readonly #services: Services;
  readonly #cache = new StateCache<Session>(this);

  constructor(services: Services) {
    this.#services = services;
  }

  *authorizeCall(
    ref: SessionRef,
    { leaseSeconds, ...request }: CallRequest & { readonly leaseSeconds?: number },
  ): Coroutine<Authorization> {
    assertFields({ leaseSeconds }, LEASE_RULES, 'call');
    const leaseMs = leaseSeconds === undefined ? DEFAULT_LEASE_MS : leaseSeconds * 1000;
    let session: Session;
    try {
      session = yield* this.#findSession(ref);
    } catch (error) {
      if (error instanceof ConfigError) throw error;
      if (this.#services.policy.mode !== 'shadow')
        return this.#createFailure(error, request.toolName, false);
      // Shadow mode refuses nothing, so the call is decided in a run of its own.
      const start = createRunStart(this.#services, ref);
      session = createLocalSession(this.#services, start.state.runId, start);
    }
    return yield* authorizeCall(session, request, {
      id: randomUUID(),
      escalation: 'retry',
      leaseMs,
    });
  }

  *completeCall(executionId: string, outcome: CallOutcome): Coroutine<Completion> {
    const keys = OUTCOME_KEYS.filter((key) => key in outcome);
    if (keys.length !== 1) {
      const message = `Expected one of ${OUTCOME_KEYS.join(', ')}; received ${keys.join(' and ') || 'none'}.`;
      throw new ConfigError([{ path: ['outcome'], message }]);
    }
    const separatorIndex = executionId.lastIndexOf('/');
    if (separatorIndex < 0) return rejectExecution();
    const sessionId = executionId.slice(0, separatorIndex);
    const id = executionId.slice(separatorIndex + 1);
    let session = this.#cache.get(sessionId);
    try {
      const deadline = createDeadline(this.#services);
      if (!session?.record.executions.has(id)) {
        session = yield* openSession(this.#services, sessionId);
        if (!session.record.executions.has(id)) return rejectExecution();
        session.runJournal.onGrowth = this.#cache.set(sessionId, session);
      }
      yield* session.loadState(deadline);
    } catch (error) {
      return this.#createFailure(error, '(unknown)', true);
    }
    return yield* completeCall(session, id, outcome);
  }

  *readInput(ref: SessionRef, items: readonly TranscriptItem[]): Coroutine<void> {
    const session = yield* this.#findSession(ref, items);
    const deadline = createDeadline(this.#services);
    if (this.#services.memories.tracksConversations)
      session.addLoadTask(() => session.transcript.readItems(items));
    yield* session.loadState(deadline);
    yield* session.writeUnsaved(deadline);
  }

  /** `items` is the input that the step reports. It is absent for a call. */
  *#findSession(
    { runId, ...run }: SessionRef,
    items?: readonly TranscriptItem[],
  ): Coroutine<Session> {
    const startsRun = items?.some(({ role }) => role === 'user') ?? false;
    const { policy } = this.#services;
    const identity = parseIdentity(run);
    const id = runId ?? (yield* this.#findCurrentRunId(identity, startsRun));
    const cached = this.#cache.get(id);
    let session = cached;
    if (!session || session.runJournal.hasLostRunFacts) {
      const opened = yield* openSession(this.#services, id, identity);
      const raced = this.#cache.get(id);
      session = raced && raced !== cached ? raced : opened;
    }
    const { state } = session;
    const { tenantId = policy.tenantId, userId, conversationId } = identity;
    if (
      state.tenantId !== tenantId ||
      state.userId !== userId ||
      state.conversationId !== conversationId
    ) {
      const message = `Run ${id} belongs to another tenant, user or conversation.`;
      throw new ConfigError([{ path: ['run', 'runId'], message }]);
    }
    if (session !== cached) session.runJournal.onGrowth = this.#cache.set(id, session);
    const expectsInput = !items && runId === undefined && identity.intent === undefined;
    session.addLoadTask(() => applyIdentity(session, identity, expectsInput));
    return session;
  }

  /** A conversation's current run is the latest fact of a journal of its own. */
  *#findCurrentRunId(identity: RunIdentity, startsRun: boolean): Coroutine<string> {
    const { store, policy } = this.#services;
    const { tenantId = policy.tenantId, userId, conversationId } = identity;
    if (conversationId === undefined) {
      const message = 'Expected a conversationId or a runId; received neither.';
      throw new ConfigError([{ path: ['run'], message }]);
    }
    const owner = { tenantId, userId, agentId: policy.agentProfile.agentId };
    const conversation = createOwnedRef(owner, 'current-run', conversationId);
    for (const deadline = createDeadline(this.#services); ;) {
      const { length, facts } = yield* awaitWithDeadline(
        store.readConversation(conversation),
        deadline,
      );
      const currentId = facts.at(-1)?.fact;
      if (typeof currentId === 'string' && !startsRun) return currentId;
      const fact = { stage: 'monitor', version: 1, fact: randomUUIDv7() };
      const append = {
        conversation,
        facts: [fact],
        expectedLength: length,
        replace: true,
      } as const;
      const committing = store.commit({ facts: [append], deadline });
      if ((yield* awaitWithDeadline(committing, deadline)) === 'committed') return fact.fact;
    }
  }

  #createFailure(cause: unknown, toolName: string, postExecution: boolean) {
    const result = createFailureResult('monitor', cause, toolName, this.#services.policy);
    const error = new ToolExecutionBlocked(toolName, result, { postExecution });
    return { decision: 'block', error } as const;
  }
}

/**
 * Each step brings these values anew, and a user's roles may have changed since the last. This runs
 * as a load task, so that a concurrent step cannot replace them before they are read.
 */
function* applyIdentity(
  session: Session,
  identity: RunIdentity,
  expectsInput: boolean,
): Coroutine<void> {
  const { state, services, transcript, conversation } = session;
  // A model calls a tool only after some input, so that input was erased or never reported.
  if (expectsInput && conversation?.length === 0 && conversation.unsaved.length === 0) {
    const origin = 'input that GATE has no record of';
    session.appendFacts(session.observeEvents({ type: 'unknown', origin }));
  }
  const { intent = state.intent, trustedText, untrustedText, context } = identity;
  Object.assign(state, { intent, trustedText, untrustedText }, context && { context });
  if (services.memories.tracksConversations) yield* transcript.readIdentity();
}
