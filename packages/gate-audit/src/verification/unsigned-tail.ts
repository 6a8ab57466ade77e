import type { StoredRecord } from '@guarded-agents/gate-core';

const MAX_UNSIGNED_MS = 60_000;

/**
 * The decisions since the last trusted checkpoint. A crash leaves about a second of them, so many
 * more mean that checkpoints were deleted, or that signing fails.
 */
export class UnsignedTail {
  #first: StoredRecord | undefined;
  #last: StoredRecord | undefined;

  // Answers do not count: a process with only a queue writes them, and signs nothing.
  add(record: StoredRecord): void {
    if (!record.text.includes('"type":"decision"')) return;
    this.#first ??= record;
    this.#last = record;
  }

  clear(): void {
    this.#first = this.#last = undefined;
  }

  get isTooLong(): boolean {
    if (!this.#first || !this.#last) return false;
    return !(Math.abs(getRecordTime(this.#last) - getRecordTime(this.#first)) <= MAX_UNSIGNED_MS);
  }
}

/** `NaN` for a record that cannot be read. */
export function getRecordTime({ text }: StoredRecord): number {
  try {
    return Number((JSON.parse(text) as { at?: unknown }).at);
  } catch {
    return NaN;
  }
}
