import { LRUCache } from 'lru-cache';

const MIN_SWEEP_SIZE = 1000;

/** Whether a row has not reached its `expiresAt`. */
export const isLive = ({ expiresAt = Infinity }: { expiresAt?: number }): boolean =>
  expiresAt > Date.now();

/** A map that deletes its expired rows each time that it has doubled in size. */
export class ExpiringTable<Row extends { expiresAt?: number }> extends Map<string, Row> {
  #sweepAtSize = MIN_SWEEP_SIZE;

  putRow(key: string, row: Row): void {
    if (this.set(key, row).size < this.#sweepAtSize) return;
    for (const [candidateKey, candidate] of this) if (!isLive(candidate)) this.delete(candidateKey);
    this.#sweepAtSize = Math.max(MIN_SWEEP_SIZE, this.size * 2);
  }
}

/** A map, in creation order, that keeps all its open rows and the latest `maxClosed` others. */
export class BoundedTable<Row> extends Map<string, Row> {
  readonly #closedKeys: LRUCache<string, true>;

  constructor(maxClosed: number) {
    super();
    this.#closedKeys = new LRUCache({
      // `max` would allocate every slot now.
      maxSize: maxClosed,
      sizeCalculation: () => 1,
      dispose: (_value, key, reason) => reason === 'evict' && this.delete(key),
    });
  }

  putRow(key: string, row: Row, isOpen: boolean): void {
    this.set(key, row);
    if (isOpen) this.#closedKeys.delete(key);
    else this.#closedKeys.set(key, true);
  }
}
