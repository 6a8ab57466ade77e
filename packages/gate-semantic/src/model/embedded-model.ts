import { Worker } from 'node:worker_threads';
import type { Embedder } from '../embedder.ts';
import type { EmbeddingRequest, EmbeddingResponse } from './worker.ts';

const WORKER = new URL(
  import.meta.url.endsWith('.ts') ? './worker.ts' : './worker.cjs',
  import.meta.url,
);

/**
 * The Universal Sentence Encoder Lite, in a worker thread, because it blocks its event loop and
 * installs global error handlers. It starts on first use, and never keeps an idle process alive.
 */
export class EmbeddedModel implements Embedder {
  readonly #pendingRequests = new Map<number, (response: EmbeddingResponse) => void>();
  #worker: Worker | undefined;
  #nextId = 0;
  readonly #queueTimeoutMs: number;

  /** @param queueTimeoutMs A request that has not started after this time is rejected. */
  constructor(queueTimeoutMs = Infinity) {
    this.#queueTimeoutMs = queueTimeoutMs;
  }

  embed(texts: readonly string[]): Promise<number[][]> {
    const worker = (this.#worker ??= this.#startWorker());
    const id = this.#nextId++;
    return new Promise((resolve, reject) => {
      this.#pendingRequests.set(id, (response) =>
        'vectors' in response ? resolve(response.vectors) : reject(response.error),
      );
      worker.ref();
      worker.postMessage({
        id,
        texts,
        deadline: Date.now() + this.#queueTimeoutMs,
      } satisfies EmbeddingRequest);
    });
  }

  async close(): Promise<void> {
    await this.#worker?.terminate();
  }

  #startWorker(): Worker {
    const worker = new Worker(WORKER, { execArgv: [] });
    let error: unknown = new Error('The embedding model stopped.');
    worker.on('error', (cause) => (error = cause));
    worker.on('message', (response: EmbeddingResponse) => this.#settleRequest(response));
    worker.on('exit', () => {
      this.#worker = undefined;
      for (const id of this.#pendingRequests.keys()) this.#settleRequest({ id, error });
    });
    return worker;
  }

  #settleRequest(response: EmbeddingResponse): void {
    this.#pendingRequests.get(response.id)?.(response);
    this.#pendingRequests.delete(response.id);
    if (this.#pendingRequests.size === 0) this.#worker?.unref();
  }
}
