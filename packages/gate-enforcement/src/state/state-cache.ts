import { ConfigError } from '@guarded-agents/gate-core';
import { LRUCache } from 'lru-cache';

const DEFAULT_MEGABYTES = 64;

/** A replica of stored state, which can be read again after it is evicted. */
export interface CacheEntry {
  /** An estimate of the heap that the entry retains. */
  readonly sizeBytes: number;
}

let processCache: LRUCache<string, CacheEntry> | undefined;
const scopeIds = new WeakMap<object, number>();
let scopeCount = 0;

function createProcessCache(): LRUCache<string, CacheEntry> {
  const { GATE_CACHE_MB: text } = process.env;
  const megabytes = text === undefined ? DEFAULT_MEGABYTES : Number(text);
  if (!Number.isSafeInteger(megabytes) || megabytes < 1) {
    const message = `Expected a whole number of megabytes above 0; received "${text}".`;
    throw new ConfigError([{ path: ['GATE_CACHE_MB'], message }]);
  }
  const maxSize = megabytes * 1_000_000;
  // An oversized entry stays until another is used, so that it is not read again at every turn.
  return new LRUCache({ maxSize, sizeCalculation: (entry) => Math.min(entry.sizeBytes, maxSize) });
}

function storeEntry(
  entries: LRUCache<string, CacheEntry>,
  key: string,
  entry: CacheEntry,
): () => void {
  const setEntry = (): void => {
    // The library keeps the old size of a value that is set again.
    entries.delete(key);
    entries.set(key, entry);
  };
  setEntry();
  return () => {
    if (entries.peek(key) === entry) setEntry();
  };
}

/** One part of the process's cache. All parts share one limit in bytes, `GATE_CACHE_MB`. */
export class StateCache<Entry extends CacheEntry> {
  readonly #entries = (processCache ??= createProcessCache());
  readonly #scopeId: number;
  readonly #getVersion: () => string;

  /** Caches with the same `scope` share their entries, for as long as their versions are equal. */
  constructor(scope: object, getVersion = () => '') {
    this.#scopeId = scopeIds.getOrInsertComputed(scope, () => ++scopeCount);
    this.#getVersion = getVersion;
  }

  get(key: string): Entry | undefined {
    return this.#entries.get(this.#qualifyKey(key)) as Entry | undefined;
  }

  /** Returns a function to call when the entry has grown. It retains nothing but the entry. */
  set(key: string, entry: Entry): () => void {
    return storeEntry(this.#entries, this.#qualifyKey(key), entry);
  }

  delete(key: string): void {
    this.#entries.delete(this.#qualifyKey(key));
  }

  #qualifyKey(key: string): string {
    return `${this.#scopeId} ${this.#getVersion()} ${key}`;
  }
}
