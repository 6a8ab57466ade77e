import {
  AdapterError,
  type AgentState,
  type Json,
  type PausedRun,
  type StoredFact,
} from '@guarded-agents/gate-core';
import type { Memories } from './memories.ts';

export const SAVED_RUN_VERSION = 1;

/** A call whose handler was interrupted by a nested pause, and that continues after the resume. */
export interface SuspendedCall {
  readonly id: string;
  /** Its index in `toolHistory`. */
  readonly step: number;
}

/** A paused run as it is stored. A change to this shape needs a new version and a migration. */
export interface SavedRun {
  readonly version: number;
  readonly state: Omit<AgentState, 'memory' | 'phase'>;
  readonly memories: Readonly<
    Record<string, { readonly version: number; readonly value: unknown }>
  >;
  /** The conversation's facts, when it has no id to be stored under. */
  readonly facts: readonly StoredFact[];
  readonly lastReceipt?: string;
  /** The request id of each paused call, by its call key. */
  readonly waiting: Readonly<Record<string, string>>;
  readonly suspended: Readonly<Record<string, SuspendedCall>>;
  /** How much of `timeoutSeconds` was used. */
  readonly elapsedMs: number;
  /** The adapter's own state. */
  readonly framework: Json;
}

/** What a session starts from: the state of a new run, or a saved run and the claim on it. */
export interface RunStart extends Pick<SavedRun, 'state'>, Partial<Omit<SavedRun, 'state'>> {
  readonly isDefaultRun?: boolean;
  readonly pausedRun?: PausedRun;
}

/** Returns the next revision of a stored run, which has no claim unless `changes` gives one. */
export function reviseRun(run: PausedRun, changes?: Partial<PausedRun>): PausedRun {
  const revision = run.revision + 1;
  return { ...run, claimedUntil: undefined, ...changes, revision, updatedAt: Date.now() };
}

export function parseSavedRun({ runId, saved }: PausedRun, memories: Memories): SavedRun {
  // The run changes its copy, and a failed resume writes the original back.
  const run = structuredClone(saved) as unknown as SavedRun;
  const assertVersion = (subject: string, stored: number, expected = stored): void => {
    if (stored === expected) return;
    throw new AdapterError(
      `Run ${runId} was saved with version ${stored} of ${subject}; expected version ${expected}.`,
    );
  };
  assertVersion('the paused-run format', run.version, SAVED_RUN_VERSION);
  for (const [stage, { version }] of Object.entries(run.memories))
    assertVersion(`the ${stage} stage's state`, version, memories.getVersion('run', stage));
  return run;
}
