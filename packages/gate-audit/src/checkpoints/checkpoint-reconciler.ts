import type { ChainLink, RecordLog } from '@guarded-agents/gate-core';
import { computeChainHash, DEFAULT_PAGE_SIZE } from '@guarded-agents/gate-core/internal';
import type { CheckpointDirectory } from './checkpoint-directory.ts';

/** Past this many records, keeping an old checkpoint's file is cheaper than reading up to it. */
const MAX_RECORDS_TO_FOLLOW = 20_000;

/** Records that this process appended, without a gap. */
export interface SequenceRange {
  readonly from: ChainLink;
  readonly to: ChainLink;
}

/**
 * Compares a log with what this machine saw of it earlier. An old checkpoint is deleted only for
 * one that provably extends it. Otherwise later writes would hide a rewritten log.
 */
export class CheckpointReconciler {
  readonly directory: CheckpointDirectory;
  readonly #log: RecordLog;
  /** Checkpoints that stay, by hash, and whether the log had lost their record. */
  readonly #kept = new Map<string, boolean>();

  constructor(log: RecordLog, directory: CheckpointDirectory) {
    this.#log = log;
    this.directory = directory;
  }

  async reconcile({
    from,
    to,
  }: SequenceRange): Promise<{ superseded: ChainLink[]; lost?: number }> {
    const superseded: ChainLink[] = [];
    let lost: number | undefined;
    let proven = from;
    for (const link of await this.directory.listLinks()) {
      if (link.hash === to.hash) continue;
      if (!this.#kept.has(link.hash)) {
        const target = link.seq > from.seq ? to : proven;
        if (await this.#isAncestor(link, target)) {
          superseded.push(link);
          if (target === proven) proven = link;
          continue;
        }
        const isLost = await this.#isLost(link);
        // One that is ahead is another process's, and is looked at again next time.
        if (isLost || link.seq < to.seq) this.#kept.set(link.hash, isLost);
      }
      if (this.#kept.get(link.hash)) lost ??= link.seq;
    }
    return { superseded, lost };
  }

  async #isAncestor(start: ChainLink, end: ChainLink): Promise<boolean> {
    if (end.seq - start.seq > MAX_RECORDS_TO_FOLLOW) return false;
    let { seq, hash } = start;
    while (seq < end.seq) {
      const page = await this.#readRange(seq + 1, end.seq);
      if (page.length === 0) return false;
      for (const record of page) hash = computeChainHash({ ...record, seq: ++seq, previous: hash });
    }
    return hash === end.hash;
  }

  /** Reads the first page of the records `first` to `last`. Hashing needs no decryption. */
  #readRange(first: number, last: number) {
    const limit = Math.min(last - first + 1, DEFAULT_PAGE_SIZE);
    return this.#log.read({ after: first - 1, before: last + 1, limit, concealed: true });
  }

  async #isLost({ seq, hash }: ChainLink): Promise<boolean> {
    const [record] = await this.#readRange(seq, seq);
    return record ? record.hash !== hash : seq > (await this.#log.head()).prunedThrough;
  }
}
