import { setTimeout as sleep } from 'node:timers/promises';
import {
  ToolExecutionBlocked,
  type ApprovalRequest,
  type PausedRun,
  type RefusedResult,
  type Store,
} from '@guarded-agents/gate-core';
import { isValidForRetry } from '../approvals/requests.ts';
import type { Authorization } from '../engine/call-request.ts';
import { awaitWithDeadline, runCoroutine, type Coroutine } from '../engine/coroutine.ts';
import { createBlock } from '../engine/engine-results.ts';
import type { PendingCall } from '../engine/pending-call.ts';
import { createDeadline, type Services } from '../engine/services.ts';
import type { SavedRun } from '../state/saved-run.ts';
import { coversScope, readStops, type EmergencyStop, type StopScope } from './emergency-stop.ts';

const POLL_INTERVAL_MS = 500;

/** The latest read of each store, so that an outage lifts no known stop in shadow mode. */
const knownStops = new WeakMap<Store, readonly EmergencyStop[]>();

/** The operator's reason is left out, because the model reads this. */
function findRefusal(store: Store, scope: StopScope): RefusedResult | undefined {
  const stop = knownStops.get(store)?.find((candidate) => coversScope(candidate, scope));
  if (!stop) return undefined;
  const subject = stop.toolName === undefined ? 'this agent' : `the tool "${stop.toolName}"`;
  return createBlock('monitor', 'disabled', `An operator has disabled ${subject}.`);
}

function* readRefusal(services: Services, scope: StopScope): Coroutine<RefusedResult | undefined> {
  const { store } = services;
  knownStops.set(store, yield* readStops(store, createDeadline(services)));
  return findRefusal(store, scope);
}

/** Reads the stops. An admission enforces them without a read, and needs this only after a conflict. */
export function checkStops(call: PendingCall): Coroutine<RefusedResult | undefined> {
  return readRefusal(call.session.services, call.identity);
}

/** For a call whose decision failed in shadow mode, and that would run without an admission. */
export function* checkStopsAfterFailure(
  call: PendingCall,
  failure: RefusedResult,
): Coroutine<RefusedResult | undefined> {
  try {
    // A store that has already exceeded one deadline must not delay the call by another.
    if (failure.rule !== 'timeout') return yield* checkStops(call);
  } catch {
    // The latest successful read decides.
  }
  return findRefusal(call.session.services.store, call.identity);
}

/** Keeps a stopped call waiting, if a refusal would lose its approval. A retry finds that again. */
export function holdApprovedCall(
  call: PendingCall,
  request: ApprovalRequest | undefined,
  refusal: RefusedResult,
): Authorization | undefined {
  const { session, options } = call;
  if (!request || options.escalation === 'retry') return undefined;
  if (!isValidForRetry(request, session.services.store.now())) return undefined;
  const result = { ...refusal, decision: 'escalate' } as const;
  call.reportDecision(call.createDecisionEvent(result, 'escalate'));
  void runCoroutine(session.flushChanges());
  // The next attempt starts from the model's arguments, and applies an approver's edit again.
  const action = { ...call.action, toolArgs: call.originalArgs };
  return { decision: 'escalate', requestId: request.id, request, action, result, isHeld: true };
}

/** Resolves once no stop covers the request's call, its approval has expired, or `signal` aborts. */
export async function waitUntilEnabled(
  services: Services,
  request: ApprovalRequest,
  signal: AbortSignal,
): Promise<ApprovalRequest> {
  while (!signal.aborted && isValidForRetry(request, services.store.now())) {
    try {
      await sleep(POLL_INTERVAL_MS, undefined, { signal });
      if (!(await runCoroutine(readRefusal(services, request)))) break;
    } catch {
      // An abort ends the loop, and a store failure must not lose the approval.
    }
  }
  return request;
}

/**
 * Refuses to resume a run while a stop covers one of its paused calls. The run stays as it is.
 *
 * @throws ToolExecutionBlocked with the stage `monitor` and the rule `disabled`.
 */
export function* assertRunEnabled(
  services: Services,
  { agentId, tenantId, requestIds }: PausedRun,
  { state, suspended }: SavedRun,
): Coroutine<void> {
  const { store } = services;
  const deadline = createDeadline(services);
  knownStops.set(store, yield* readStops(store, deadline));
  if (!knownStops.get(store)?.some((stop) => stop.agentId === agentId)) return;
  const calls: { toolName: string }[] = Object.values(suspended).flatMap(
    ({ step }) => state.toolHistory[step] ?? [],
  );
  for (const id of requestIds)
    calls.push(...(yield* awaitWithDeadline(store.findRequests({ tenantId, id }), deadline)));
  for (const { toolName } of calls) {
    const refusal = findRefusal(store, { agentId, tenantId, toolName });
    if (refusal) throw new ToolExecutionBlocked(toolName, refusal);
  }
}
