import { createHmac } from 'node:crypto';
import {
  ConfigError,
  type AuditService,
  type ChainLink,
  type DeletionOptions,
  type Policy,
  type Recorder,
  type Store,
  type StoredRecord,
} from '@guarded-agents/gate-core';
import { computeFingerprint, GENESIS_HASH } from '@guarded-agents/gate-core/internal';
import { assertValidOptions, type AuditLogOptions } from './audit-options.ts';
import { createPlainRecord, createRedactedRecord } from './audit-record.ts';
import { signCheckpoint } from './checkpoints/checkpoint.ts';
import { Keyring } from './checkpoints/keyring.ts';
import { getSharedSigner, type SharedSigner } from './checkpoints/shared-signer.ts';
import { generateExportLines } from './export/write-export.ts';
import { recordDecision, startToolSpan } from './telemetry.ts';
import { ChainVerifier } from './verification/chain-verifier.ts';
import { readLog, type LogSnapshot } from './verification/read-log.ts';
import { getRecordTime } from './verification/unsigned-tail.ts';
import type { Verification, VerifyOptions } from './verification/verification.ts';

export interface PruneOptions extends VerifyOptions, DeletionOptions {
  /** Records are deleted from the start of the log up to the first that is not older than this. */
  readonly before: Date;
  /** Prunes a log that has faults, and with it the evidence of those among the pruned records. */
  readonly force?: boolean;
}

export interface Pruned {
  /** The number of deleted records. It is 0 if the log has faults and `force` is not set. */
  readonly deleted: number;
  /** The result of verifying the log before pruning. */
  readonly verification: Verification;
}

/** A tamper-evident, redacted record of every decision, answer and outcome. */
export class AuditLog implements AuditService {
  readonly #options: AuditLogOptions;
  readonly #keyring: Keyring;
  #attached: SharedSigner | undefined;

  /**
   * @param options The store, the signing key, and switches for redaction and telemetry.
   * @throws ConfigError if an option is unknown or has the wrong type.
   */
  constructor(options: AuditLogOptions = {}) {
    assertValidOptions(options);
    this.#options = options;
    this.#keyring = new Keyring(options);
    if (options.store) this.useStore(options.store);
  }

  get store(): Store | undefined {
    return this.#attached?.store;
  }

  useStore(store: Store): void {
    this.#attached ??= getSharedSigner(store, this.#keyring);
    this.#attached.signer.setDefaultListener(this.#options.onCheckpoint);
  }

  createRecorder(policy: Policy): Recorder {
    const { redact = true, telemetry = true } = this.#options;
    const policyHash = computeFingerprint(policy);
    return {
      createRecord: (event, privateValues) => {
        this.#attached?.signer.addListener(this.#options.onCheckpoint);
        return redact
          ? createRedactedRecord(event, policyHash, privateValues)
          : createPlainRecord(event, policyHash);
      },
      ...(telemetry && { onDecision: recordDecision, startSpan: startToolSpan }),
    };
  }

  /** Signs the records that this process has written. Call it before `process.exit`. */
  async checkpoint(): Promise<void> {
    const { store, signer, directory } = this.#getAttachment();
    // No other process can write to an in-memory log, so it is signed only on demand.
    const head = directory ? undefined : await store.log.head();
    if (head?.seq) signer.markAppended({ seq: 0, hash: GENESIS_HASH }, head);
    signer.addListener(this.#options.onCheckpoint);
    await signer.flush();
  }

  /**
   * Verifies the whole log, a page at a time. Other processes may write concurrently.
   *
   * @param options Further trusted keys and external checkpoints, an abort signal and a progress callback.
   * @throws ConfigError if the log has no store.
   */
  verify(options: VerifyOptions = {}): Promise<Verification> {
    return this.#verify(options);
  }

  /** The whole log as JSON Lines, without line ends, for `verifyExport`. */
  async *export(options: Pick<VerifyOptions, 'signal' | 'onProgress'> = {}): AsyncIterable<string> {
    yield* generateExportLines(
      await this.#read(options),
      this.#getAttachment().keyring.getSigningKey(),
    );
  }

  /**
   * Verifies the log, then deletes its oldest records. The rest stays verifiable.
   *
   * @param options `before` is the cutoff date, and `force` prunes despite faults.
   * @throws TypeError if `before` is not a valid date.
   */
  async prune({ before, force = false, ...options }: PruneOptions): Promise<Pruned> {
    if (!(before instanceof Date) || Number.isNaN(before.getTime()))
      throw new TypeError(`"before" must be a valid Date; received ${String(before)}.`);
    const { store, directory } = this.#getAttachment();
    let through: ChainLink | undefined;
    let reached = false;
    const verification = await this.#verify(options, (record) => {
      reached ||= getRecordTime(record) >= before.getTime();
      if (!reached) through = record;
    });
    if (!through || !(verification.intact || force)) return { deleted: 0, verification };

    const { seq, hash } = through;
    const anchor = signCheckpoint(
      { kind: 'pruned', seq, hash },
      this.#getAttachment().keyring.getSigningKey(),
    );
    const deleted = await store.log.prune(anchor, options);
    await directory?.add(anchor);
    for (const link of (await directory?.listLinks()) ?? [])
      if (link.seq <= seq && link.hash !== hash) await directory?.remove(link);
    options.signal?.throwIfAborted();
    return { deleted, verification };
  }

  /**
   * Authenticates data that is derived from the log and kept in its store, such as the console's index.
   *
   * @param text The data. Only a holder of the signing key can compute its MAC.
   */
  computeMac(text: string): string {
    const key = this.#keyring.getSigningKey().privateKey.export({ format: 'der', type: 'pkcs8' });
    return createHmac('sha256', key).update(`gate-mac/1:${text}`).digest('hex');
  }

  async #verify(
    options: VerifyOptions,
    onRecord?: (record: StoredRecord) => void,
  ): Promise<Verification> {
    const snapshot = await this.#read(options);
    const verifier = new ChainVerifier(
      snapshot,
      this.#getAttachment().keyring.getTrustedKeys(options.trustedKeys),
    );
    verifier.expectThrough(snapshot.headSeq);
    for await (const page of snapshot.pages) {
      for (const entry of page) {
        if ('checkpoint' in entry) verifier.addCheckpoint(entry.checkpoint);
        else {
          verifier.addRecord(entry.record);
          onRecord?.(entry.record);
        }
      }
    }
    return verifier.finish();
  }

  async #read(options: VerifyOptions): Promise<LogSnapshot> {
    const { store, directory } = this.#getAttachment();
    await this.checkpoint();
    const witnesses = [
      ...((await directory?.readCheckpoints()) ?? []),
      ...(options.checkpoints ?? []),
    ];
    return readLog(store.log, witnesses, options);
  }

  #getAttachment(): SharedSigner {
    if (this.#attached) return this.#attached;
    const message = 'This log has no store yet. Pass one, or give the log to an agent first.';
    throw new ConfigError([{ path: ['AuditLog', 'store'], message }]);
  }
}
