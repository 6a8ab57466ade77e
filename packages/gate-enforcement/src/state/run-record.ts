import type {
  AgentState,
  HistoryEntry,
  JsonObject,
  Outcome,
  PausedRun,
  RequestDraft,
  StoredFact,
  ToolAction,
} from '@guarded-agents/gate-core';
import { RUN_PREFIX } from './memories.ts';
import type { CallEnding } from './result-digests.ts';
import { RunClock } from './run-clock.ts';
import { reviseRun, type RunStart, type SuspendedCall } from './saved-run.ts';

export const RUN_STAGE = `${RUN_PREFIX}monitor`;
// The default run lasts as long as its process.
const MAX_DEFAULT_RUN_HISTORY = 1000;

/** A paused call's request. The store gets a `draft`, and its audit record, with the saved run. */
export interface WaitingCall {
  readonly requestId: string;
  readonly draft?: RequestDraft;
  readonly record?: JsonObject;
}

/** What the model was given in place of a call. `id` is absent if the call was not admitted. */
export interface CallAnswer {
  readonly id?: string;
  readonly callId: string;
  readonly toolName: string;
  readonly ending: CallEnding;
  readonly digest?: string;
  /** The history holds a conversion of the result, to which `trust` does not apply. */
  readonly untrusted?: boolean;
}

/** The engine's own facts in a run's journal. In a stored one, `start` and `action` are JSON text. */
export type RunFact =
  | { type: 'start'; start: string; at: number }
  | { type: 'request'; id: string }
  | { type: 'admit'; id: string; at: number; action: string | ToolAction }
  | { type: 'continue'; key: string; at: number }
  | { type: 'end'; id: string; outcome: Outcome }
  | { type: 'suspend'; id: string; key: string }
  | { type: 'answer'; answer: CallAnswer }
  | { type: 'wait'; key: string; call?: WaitingCall }
  | { type: 'finish' };

export const toStoredRunFact = (fact: RunFact): StoredFact => ({
  stage: RUN_STAGE,
  version: 1,
  fact: fact as JsonObject,
});

export interface Execution {
  readonly action: ToolAction;
  readonly entry: HistoryEntry;
  readonly admittedAt: number;
}

/** The engine's state of one run. It changes only by facts, so any process can rebuild it. */
export class RunRecord {
  readonly state: AgentState;
  readonly isDefaultRun: boolean;
  readonly clock = new RunClock();
  readonly executions = new Map<string, Execution>();
  readonly openIds = new Set<string>();
  /** By id: the calls that this process is admitting, whose arguments need not be JSON. */
  readonly localActions = new Map<string, ToolAction>();
  readonly answers: CallAnswer[] = [];
  /** By call key. While a call is here, its request decides it. */
  readonly waiting = new Map<string, WaitingCall>();
  /** By call key: calls whose handler was interrupted by a nested pause. */
  readonly suspended: Map<string, SuspendedCall>;
  /** The stored revision of the paused run that this run resumes, without its saved state. */
  pausedRun: PausedRun | undefined;

  constructor(state: AgentState, start: RunStart) {
    this.state = state;
    this.isDefaultRun = start.isDefaultRun === true;
    this.pausedRun = start.pausedRun;
    this.suspended = new Map(start.suspended && Object.entries(start.suspended));
    for (const [key, requestId] of Object.entries(start.waiting ?? {}))
      this.waiting.set(key, { requestId });
  }

  get isFinished(): boolean {
    return this.state.phase === 'ANSWERING';
  }

  /** Whether this run resumes a paused one that another process could still take. */
  get isClaimPending(): boolean {
    return this.pausedRun?.claimedUntil !== undefined;
  }

  /** The write that makes a resume final. It goes with the first admission, so one process wins. */
  createTakeover(): PausedRun | undefined {
    if (!this.isClaimPending) return undefined;
    return reviseRun(this.pausedRun as PausedRun, { status: 'resumed' });
  }

  applyFact(fact: RunFact): void {
    const { state } = this;
    if (fact.type === 'admit') {
      const action =
        typeof fact.action === 'string'
          ? (this.localActions.get(fact.id) ?? (JSON.parse(fact.action) as ToolAction))
          : fact.action;
      const { toolName, toolArgs, callId, kind, agents, notes, isEdited } = action;
      const entry = {
        toolName,
        toolArgs,
        callId,
        kind,
        agents,
        notes,
        outcome: undefined,
        ...(isEdited && { isEdited }),
      };
      state.stepCount++;
      state.toolHistory.push(entry);
      this.#openExecution(fact.id, { action, entry, admittedAt: fact.at });
    } else if (fact.type === 'continue') {
      const { id, step } = this.suspended.get(fact.key) as SuspendedCall;
      const entry = state.toolHistory[step] as HistoryEntry;
      this.suspended.delete(fact.key);
      this.#openExecution(id, { action: entry, entry, admittedAt: fact.at });
    } else if (fact.type === 'end' || fact.type === 'suspend') {
      const entry = this.executions.get(fact.id)?.entry;
      if (!entry || !this.openIds.delete(fact.id)) return;
      if (this.openIds.size === 0 && !this.isFinished) state.phase = 'OBSERVING';
      if (fact.type === 'end') entry.outcome = fact.outcome;
      else if (!this.isDefaultRun)
        this.suspended.set(fact.key, { id: fact.id, step: state.toolHistory.indexOf(entry) });
    } else if (fact.type === 'wait') {
      if (fact.call) this.waiting.set(fact.key, fact.call);
      else this.waiting.delete(fact.key);
    } else if (fact.type === 'answer') this.answers.push(fact.answer);
    else if (fact.type === 'start') this.clock.start(fact.at);
    else if (fact.type === 'request') this.clock.addRequest(fact.id);
    else if (fact.type === 'finish') state.phase = 'ANSWERING';
  }

  #openExecution(id: string, execution: Execution): void {
    const { state, executions, openIds } = this;
    executions.set(id, execution);
    openIds.add(id);
    this.pausedRun = this.createTakeover() ?? this.pausedRun;
    if (!this.isFinished) state.phase = 'ACTING';
    if (!this.isDefaultRun || state.toolHistory.length <= MAX_DEFAULT_RUN_HISTORY) return;
    state.toolHistory.shift();
    executions.delete(executions.keys().find((key) => !openIds.has(key)) ?? '');
  }
}
