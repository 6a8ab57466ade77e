import type { ApprovalService, DecisionEvent, Store } from '@guarded-agents/gate-core';
import type { Journal } from '../state/journal.ts';
import type { Memories } from '../state/memories.ts';
import type { StateCache } from '../state/state-cache.ts';
import type { PolicySnapshot } from './policy-provider.ts';

/** The policy and the dependencies that all sessions of one enforcement share. */
export interface Services extends Omit<PolicySnapshot, 'historyStages'> {
  /** The policy in force. `monitor`, `policy` and `recorder` are its members, and change with it. */
  readonly snapshot: PolicySnapshot;
  readonly store: Store;
  readonly queue: ApprovalService | undefined;
  readonly onDecision: ((event: DecisionEvent) => unknown) | undefined;
  readonly memories: Memories;
  /**
   * Conversation journals by key, shared by the enforcements with this store, policy and stages.
   * It only saves reads, since each write checks the revision.
   */
  readonly conversations: StateCache<Journal>;
  /** Aborted by `close`. */
  readonly closeSignal: AbortSignal;
}

/** The deadline of a decision that starts now, in milliseconds since the epoch. */
export function createDeadline({ policy }: Services): number {
  return Date.now() + policy.checkTimeoutSeconds * 1000;
}
