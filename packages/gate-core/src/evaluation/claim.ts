import type { Counter } from '../store/store.ts';
import type { Json } from '../values/json.ts';

/** A change to what a stage remembers, applied by its `Memory`. */
export interface FactClaim {
  readonly stage: string;
  readonly scope: 'run' | 'conversation';
  readonly fact: Json;
}

/** An addition to a total that all runs and processes on one store share. */
export interface CounterClaim extends Counter {
  readonly stage: string;
  readonly scope: 'shared';
  /** Never negative. Zero only tests the ceiling. */
  readonly amount: bigint;
  /** The highest total, this amount included, for which the stage's verdict still holds. */
  readonly ceiling?: bigint;
  /** What the total measures, for showing its headroom. The total is then in units of 10^-18. */
  readonly gauge?: { readonly agentId: string; readonly barrier: string; readonly max: number };
}

export type Claim = FactClaim | CounterClaim;
