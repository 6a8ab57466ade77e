import { LRUCache } from 'lru-cache';
import { normalizeVector, type Embedder, type Vector } from './embedder.ts';

const MAX_CACHED = 10_000;
const MAX_BATCH = 32;
// A longer call would delay those that share its batch.
const MAX_SHARED_TEXTS = 4;

interface Batch {
  readonly texts: string[];
  readonly vectors: Promise<readonly ArrayLike<number>[]>;
}

/** Caches each text's vector, and batches the short calls of one event loop iteration. */
export class EmbeddingCache {
  readonly #embedder: Embedder;
  readonly #cache = new LRUCache<string, Promise<Vector>>({ max: MAX_CACHED });
  #shared: Batch | undefined;

  constructor(embedder: Embedder) {
    this.#embedder = embedder;
  }

  embedTexts(texts: readonly string[]): Promise<Vector[]> {
    const shares = texts.filter((text) => !this.#cache.has(text)).length <= MAX_SHARED_TEXTS;
    let batch = shares ? this.#shared : undefined;
    const requestVector = (text: string): Promise<Vector> => {
      if (!batch || batch.texts.length >= MAX_BATCH) batch = this.#createBatch();
      if (shares) this.#shared = batch;
      return this.#addText(batch, text);
    };
    return Promise.all(texts.map((text) => this.#cache.get(text) ?? requestVector(text)));
  }

  #createBatch(): Batch {
    const texts: string[] = [];
    const vectors = new Promise((resolve) => setImmediate(resolve)).then(() => {
      if (this.#shared?.texts === texts) this.#shared = undefined;
      return this.#embedder.embed(texts);
    });
    return { texts, vectors };
  }

  #addText(batch: Batch, text: string): Promise<Vector> {
    const index = batch.texts.push(text) - 1;
    const vector = batch.vectors.then((vectors) => normalizeVector(vectors[index] ?? []));
    this.#cache.set(text, vector);
    vector.catch(() => this.#cache.delete(text));
    return vector;
  }
}
