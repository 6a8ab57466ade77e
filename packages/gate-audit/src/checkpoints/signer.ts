import type { ChainLink, RecordLog } from '@guarded-agents/gate-core';
import { catchMaybeAsync } from '@guarded-agents/gate-core/internal';
import { signCheckpoint, type SignedCheckpoint } from './checkpoint.ts';
import type { Keyring } from './keyring.ts';
import type { SequenceRange, CheckpointReconciler } from './checkpoint-reconciler.ts';

const CHECKPOINT_INTERVAL_MS = 1000;

type CheckpointListener = (checkpoint: SignedCheckpoint) => unknown;

// No timer keeps the process alive, so one listener signs what is left when all else is done.
const pendingSigners = new Set<Signer>();
const flushPendingSigners = (): void =>
  pendingSigners.forEach((signer) => void signer.flushOrWarn());

/** Signs the newest record that this process wrote: at once, then at most once a second. */
export class Signer {
  readonly #log: RecordLog;
  readonly #keyring: Keyring;
  readonly #reconciler: CheckpointReconciler | undefined;
  #defaultListener: CheckpointListener | undefined;
  /** Of the logs that wrote since the last checkpoint, and in the interval before that. */
  #listeners = new Set<CheckpointListener>();
  #earlierListeners = new Set<CheckpointListener>();
  #unsigned: SequenceRange | undefined;
  #timer: NodeJS.Timeout | undefined;
  #signedAt = -Infinity;
  #signing: Promise<unknown> = Promise.resolve();
  #lastWarning = '';

  constructor(log: RecordLog, keyring: Keyring, reconciler?: CheckpointReconciler) {
    this.#log = log;
    this.#keyring = keyring;
    this.#reconciler = reconciler;
  }

  /** The first listener that is set receives the checkpoints that no other listener does. */
  setDefaultListener(listener: CheckpointListener | undefined): void {
    this.#defaultListener ??= listener;
  }

  /** Subscribes to the next two checkpoints, since a new record may commit after the first. */
  addListener(listener: CheckpointListener | undefined): void {
    if (listener) this.#listeners.add(listener);
  }

  markAppended(from: ChainLink, to: ChainLink): void {
    const earlier = this.#unsigned;
    this.#unsigned = { from: earlier?.to.hash === from.hash ? earlier.from : from, to };
    if (this.#timer) return;
    const delay = Math.max(0, this.#signedAt + CHECKPOINT_INTERVAL_MS - performance.now());
    this.#timer = setTimeout(() => void this.flushOrWarn(), delay).unref();
    if (pendingSigners.size === 0) process.on('beforeExit', flushPendingSigners);
    pendingSigners.add(this);
  }

  /** Resolves once all that was appended so far is signed. */
  flush(): Promise<void> {
    this.#cancelSchedule();
    const signed = this.#signing.then(() => this.#sign());
    this.#signing = signed.catch(() => {});
    return signed;
  }

  /** The records are durable already, so a failure here refuses nothing. The next write tries again. */
  flushOrWarn(): Promise<void> {
    return this.flush().catch((error: unknown) =>
      this.#warn(`The audit log could not be signed. ${String(error)}`),
    );
  }

  #cancelSchedule(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#signedAt = performance.now();
    if (pendingSigners.delete(this) && pendingSigners.size === 0)
      process.off('beforeExit', flushPendingSigners);
  }

  async #sign(): Promise<void> {
    // Reading the head chains the records that are still pending, which calls `markAppended`.
    // If the store is down, there is either nothing to sign or another error below.
    await Promise.try(() => this.#log.head()).catch(() => undefined);
    this.#cancelSchedule();
    const range = this.#unsigned;
    if (!range) return;
    this.#unsigned = undefined;
    try {
      await this.#save(range);
    } catch (error) {
      this.#unsigned ??= range;
      throw error;
    }
  }

  async #save(range: SequenceRange): Promise<void> {
    const { seq, hash } = range.to;
    const { superseded = [], lost } = (await this.#reconciler?.reconcile(range)) ?? {};
    const directory = this.#reconciler?.directory;
    if (lost) {
      this.#warn(
        `The audit log no longer has record ${lost} as this machine saw it. Run "gate audit verify". If you replaced the database on purpose, delete ${directory?.path}.`,
      );
    }
    const checkpoint = signCheckpoint(
      { kind: 'head', seq, hash, ...(lost && { lost }) },
      this.#keyring.getSigningKey(),
    );
    this.#notifyListeners(checkpoint);
    // Each write is attempted even if the other fails.
    const copies = [() => directory?.add(checkpoint), () => this.#log.saveCheckpoint(checkpoint)];
    for (const copy of await Promise.allSettled(copies.map(async (save) => save())))
      if (copy.status === 'rejected') throw copy.reason;
    for (const link of superseded) await directory?.remove(link);
  }

  #notifyListeners(checkpoint: SignedCheckpoint): void {
    const listeners = this.#listeners.union(this.#earlierListeners);
    [this.#earlierListeners, this.#listeners] = [this.#listeners, new Set()];
    for (const listener of listeners.size > 0 ? listeners : [this.#defaultListener])
      void catchMaybeAsync(
        () => listener?.(checkpoint),
        (error) => this.#warn(`onCheckpoint threw. ${String(error)}`),
      );
  }

  #warn(message: string): void {
    if (message !== this.#lastWarning) process.emitWarning(message, { type: 'GateWarning' });
    this.#lastWarning = message;
  }
}
