import type { ChainLink } from '@guarded-agents/gate-core';

export type FaultKind =
  | 'edited'
  | 'missing'
  | 'reordered'
  | 'rewritten'
  | 'cut-off'
  | 'bad-checkpoint'
  | 'unsigned'
  | 'bad-export';

/** Something wrong with the records `from` to `to`, both included. */
export interface Fault {
  readonly kind: FaultKind;
  readonly from: number;
  readonly to: number;
  readonly message: string;
}

export interface Verification {
  /** No fault was found. Only the records through `signedThrough` are proven. */
  readonly intact: boolean;
  readonly records: number;
  readonly prunedThrough: number;
  readonly lastSeq: number;
  /** The last record that a trusted key signed. */
  readonly signedThrough: number;
  /** The last record that a checkpoint from outside the database names. A truncation after it is undetectable. */
  readonly witnessedThrough: number;
  /** Some of the keys that signed checkpoints and are not trusted. Those prove nothing. */
  readonly unknownKeys: readonly string[];
  /** The first hundred. */
  readonly faults: readonly Fault[];
}

export interface VerifyOptions {
  /** Public keys to trust, besides this machine's own and its `trusted-keys`. */
  readonly trustedKeys?: readonly string[];
  /** Checkpoints that were kept elsewhere, as from `onCheckpoint`. The log must have each. */
  readonly checkpoints?: readonly ChainLink[];
  readonly signal?: AbortSignal;
  /** Receives the number of records read so far. */
  readonly onProgress?: (recordCount: number) => void;
}
