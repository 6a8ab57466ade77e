import type { KeyObject } from 'node:crypto';
import type { ChainLink, StoredRecord } from '@guarded-agents/gate-core';
import {
  computeChainHash,
  GENESIS_HASH,
  getErasedKeyId,
  isDamageRecord,
  listErasedKeyIds,
} from '@guarded-agents/gate-core/internal';
import { hasValidSignature, isSigned, type SignedCheckpoint } from '../checkpoints/checkpoint.ts';
import { FaultList } from './fault-list.ts';
import { UnsignedTail } from './unsigned-tail.ts';
import type { Verification } from './verification.ts';

const MAX_UNKNOWN_KEYS = 10;

/** What is known before the first record is read. */
export interface LogHeader {
  readonly prunedThrough: number;
  /** The checkpoints about the last record that was pruned. */
  readonly anchors: readonly ChainLink[];
  /** Checkpoints from outside the database. They count against the log whoever signed them. */
  readonly witnesses: readonly ChainLink[];
}

/** Checks a log that is fed to it in order, each checkpoint after its record. */
export class ChainVerifier {
  readonly faults = new FaultList();
  records = 0;
  /** Its hash is empty where the chain cannot be followed. */
  last: ChainLink = { seq: 0, hash: GENESIS_HASH };
  readonly #trusted: ReadonlyMap<string, KeyObject>;
  readonly #unknownKeys = new Set<string>();
  readonly #prunedThrough: number;
  /** Newest first. */
  readonly #witnesses: ChainLink[];
  readonly #witnessedThrough: number;
  readonly #tail = new UnsignedTail();
  /** For each key that no erasure record has accounted for yet, its first unreadable record. */
  readonly #missingKeys = new Map<unknown, number>();
  #signedThrough = 0;
  #contradicted = false;
  /** The last record that is known to have existed. */
  #expectedThrough = 0;

  constructor(logHeader: LogHeader, trusted: ReadonlyMap<string, KeyObject>) {
    const { prunedThrough, anchors, witnesses } = logHeader;
    this.#trusted = trusted;
    this.#prunedThrough = prunedThrough;
    this.#witnesses = witnesses.toSorted((first, second) => second.seq - first.seq);
    this.#expectedThrough = this.#witnessedThrough = this.#witnesses[0]?.seq ?? 0;
    if (prunedThrough === 0) return;
    const anchor = anchors.find(
      (link) => link.seq === prunedThrough && this.authenticate(link)?.kind === 'pruned',
    );
    this.last = { seq: prunedThrough, hash: anchor?.hash ?? '' };
    if (anchor) this.#signedThrough = prunedThrough;
    else this.faults.add('missing', 1, prunedThrough, 'gone, and no trusted key signed a pruning.');
    this.#compareWitnesses();
  }

  addRecord(record: StoredRecord): void {
    const { seq, hash, previous } = record;
    const { last, faults } = this;
    this.records++;
    if (seq <= last.seq) return faults.recordOutOfOrder(seq);
    if (seq > last.seq + 1) faults.add('missing', last.seq + 1, seq - 1, 'missing.');
    const isHashValid = computeChainHash(record) === hash;
    if (!isHashValid) faults.add('edited', seq, seq, 'edited or moved. The hash does not fit.');
    else if (record.misfiled) faults.add('edited', seq, seq, 'the search columns were edited.');
    else if (seq === last.seq + 1 && last.hash && previous !== last.hash)
      faults.add('edited', last.seq || 1, seq, 'replaced. The chain breaks here.');
    else if (isDamageRecord(record))
      faults.add('edited', seq, seq, 'damaged before it was chained.');
    this.last = { seq, hash: isHashValid ? hash : '' };
    const missingKeyId = getErasedKeyId(record);
    if (missingKeyId !== undefined && isHashValid && !record.misfiled)
      this.#missingKeys.getOrInsert(missingKeyId, seq);
    for (const keyId of listErasedKeyIds(record)) this.#missingKeys.delete(keyId);
    this.#tail.add(record);
    this.#compareWitnesses();
  }

  addCheckpoint(link: ChainLink): void {
    const signed = this.authenticate(link);
    if (signed) this.#compare(link, signed);
  }

  /** Notes that record `seq` existed. The store's head is unsigned, but reveals a simple truncation. */
  expectThrough(seq: number): void {
    this.#expectedThrough = Math.max(this.#expectedThrough, seq);
  }

  /** The checkpoint, if a trusted key signed it. */
  authenticate(link: ChainLink): SignedCheckpoint | undefined {
    const { seq } = link;
    if (isSigned(link)) {
      const key = this.#trusted.get(link.key);
      if (!key && this.#unknownKeys.size < MAX_UNKNOWN_KEYS) this.#unknownKeys.add(link.key);
      if (!key) return undefined;
      if (hasValidSignature(link, key)) return link;
    }
    this.faults.add('bad-checkpoint', seq, seq, 'a checkpoint here is forged or damaged.');
    return undefined;
  }

  finish(): Verification {
    const { faults } = this;
    const lastSeq = this.last.seq;
    if (this.#expectedThrough > lastSeq)
      faults.add('cut-off', lastSeq + 1, this.#expectedThrough, 'cut off the end.');
    for (const seq of this.#missingKeys.values())
      faults.add('edited', seq, seq, 'unreadable, and no erasure accounts for that.');
    if (faults.isEmpty && lastSeq > 0 && (this.#signedThrough === 0 || this.#tail.isTooLong))
      faults.add('unsigned', this.#signedThrough + 1, lastSeq, 'signed by no trusted key.');
    return {
      intact: faults.isEmpty,
      records: this.records,
      prunedThrough: this.#prunedThrough,
      lastSeq,
      signedThrough: this.#signedThrough,
      witnessedThrough: this.#witnessedThrough,
      unknownKeys: [...this.#unknownKeys],
      faults: faults.list(),
    };
  }

  #compareWitnesses(): void {
    while ((this.#witnesses.at(-1)?.seq ?? Infinity) <= this.last.seq) {
      const link = this.#witnesses.pop() as ChainLink;
      this.#compare(link, isSigned(link) ? this.authenticate(link) : undefined);
    }
  }

  #compare({ seq, hash }: ChainLink, signed: SignedCheckpoint | undefined): void {
    const { last, faults } = this;
    const getStart = (end: number): number => Math.min(this.#signedThrough + 1, end);
    const lost = signed?.lost ?? 0;
    if (lost > this.#prunedThrough && !faults.covers(lost))
      faults.add(
        'rewritten',
        getStart(lost),
        lost,
        'not what a machine that wrote the log had seen.',
      );
    this.expectThrough(seq);
    if (seq !== last.seq || !last.hash) return;
    if (hash !== last.hash) {
      // Every later checkpoint differs too, and would only widen the reported range.
      if (!this.#contradicted)
        faults.add('rewritten', getStart(seq), seq, 'rewritten. A checkpoint names another hash.');
      this.#contradicted = true;
    } else if (signed) {
      this.#signedThrough = seq;
      this.#tail.clear();
    }
  }
}
