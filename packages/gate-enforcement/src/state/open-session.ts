import { createAgentState, type RunIdentity } from '@guarded-agents/gate-core';
import { digestCredentials, stringifyResult } from '@guarded-agents/gate-core/internal';
import { awaitWithDeadline, type Coroutine } from '../engine/coroutine.ts';
import { createDeadline, type Services } from '../engine/services.ts';
import { RUN_STAGE, type RunFact } from './run-record.ts';
import type { RunStart } from './saved-run.ts';
import { getRunKey, Session } from './session.ts';

export function createRunStart({ policy }: Services, identity: RunIdentity): RunStart {
  const { tenantId = policy.tenantId } = identity;
  const { agentId } = policy.agentProfile;
  const { memory: _memory, ...state } = createAgentState(agentId, { ...identity, tenantId });
  return { state };
}

/** Creates the session of a run that only this process drives, and whose journal is not stored. */
export function createLocalSession(services: Services, id: string, start: RunStart): Session {
  const session = new Session(services, id, start);
  session.runJournal.isStored = false;
  return session;
}

/** Creates the session of a new run that any process can open. */
export function createStoredSession(services: Services, id: string, start: RunStart): Session {
  const session = new Session(services, id, start);
  session.appendFacts([{ type: 'start', start: stringifyStart(start), at: services.store.now() }]);
  return session;
}

/** Rebuilds a session from the store. If it has no stored start, it begins with `identity`. */
export function* openSession(
  services: Services,
  id: string,
  identity: RunIdentity = {},
): Coroutine<Session> {
  const key = getRunKey(services.policy.agentProfile.agentId, id);
  const reading = services.store.readConversation({ key });
  const stored = yield* awaitWithDeadline(reading, createDeadline(services));
  const started = stored.facts
    .map(({ stage, fact }) => (stage === RUN_STAGE ? (fact as RunFact) : undefined))
    .find((fact) => fact?.type === 'start');
  const start = started
    ? (JSON.parse(started.start) as RunStart)
    : { state: { ...createRunStart(services, identity).state, runId: id } };
  if (stored.length === 0) return createStoredSession(services, id, start);
  const session = new Session(services, id, start);
  session.runJournal.mergeStored(stored);
  session.runJournal.hasLostRunFacts ||= !started;
  return session;
}

/** A `context` that is not plain data stays in this process. */
function stringifyStart(start: RunStart): string {
  const intent = start.state.intent && digestCredentials(start.state.intent);
  const state = { ...start.state, untrustedText: undefined, intent };
  return (
    stringifyResult({ ...start, state }) ??
    JSON.stringify({ ...start, state: { ...state, context: {} } })
  );
}
