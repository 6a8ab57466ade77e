import { AdapterError, type AgentState, type ApprovalRequest } from '@guarded-agents/gate-core';
import { getSharedGlobal } from '../shared-global.ts';

/** A run that awaits approval, and its open requests. */
export interface Pause {
  readonly runId: string;
  readonly requests: readonly ApprovalRequest[];
}

interface RunSummary {
  readonly state: AgentState;
  readonly pause: Pause | undefined;
}

/** The runs that returned or threw an object. An error may pass through several wrapped agents. */
interface Origins {
  latest: RunSummary;
  readonly statesByOwner: Map<object, AgentState | 'several'>;
}

const origins = getSharedGlobal('origins/2', () => new WeakMap<object, Origins>());

/**
 * Finds out whether a run paused.
 *
 * @param result - What `invoke`, `stream` or `resume` returned.
 * @returns The run's id and its open requests, or `undefined` for a run that finished.
 */
export function pauseOf(result: unknown): Pause | undefined {
  return origins.get(result as object)?.latest.pause;
}

export function attachRun(value: unknown, owner: object, run: RunSummary): void {
  if (Object(value) !== value) return;
  const known = origins.getOrInsert(value as object, { latest: run, statesByOwner: new Map() });
  const state = known.statesByOwner.get(owner) ?? run.state;
  known.statesByOwner.set(owner, state === run.state ? state : 'several');
  known.latest = run;
}

export function getAttachedState(value: unknown, owner: object): AgentState {
  const state = origins.get(value as object)?.statesByOwner.get(owner);
  if (state === undefined)
    throw new AdapterError('No run of this agent returned or threw that object.');
  if (state === 'several')
    throw new AdapterError('Several runs returned or threw that same object.');
  return state;
}
