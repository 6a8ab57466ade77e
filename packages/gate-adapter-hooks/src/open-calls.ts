import type { Owner, Store } from '@guarded-agents/gate-core';
import {
  computeFingerprint,
  readDocument,
  updateDocument,
  type DocumentRef,
} from '@guarded-agents/gate-core/internal';

const NAMESPACE = 'hooks/open-calls';
const TTL_MS = 7 * 86_400_000;
// No event reports a call that the user declined, so its entry is only ever evicted.
const MAX_OPEN_CALLS = 200;

/** A call that the client may run. It was admitted, or the client asks its user about it. */
export type OpenCall = { readonly key: string } & (
  | { readonly executionId: string }
  | { readonly requestId: string; readonly cwd: string; readonly callDigest: string }
);

/** Links a result to its call in the store, since each hook event may be a separate process. */
export class OpenCalls {
  readonly #store: Store;
  readonly #ref: DocumentRef;

  constructor(store: Store, owner: Owner, agentId: string, conversationId: string) {
    const key = computeFingerprint([owner, agentId, conversationId]);
    this.#store = store;
    this.#ref = { ...owner, namespace: NAMESPACE, key, ttlMs: TTL_MS };
  }

  async listCalls(): Promise<OpenCall[]> {
    return (await readDocument<OpenCall[]>(this.#store, this.#ref)) ?? [];
  }

  async addCall(call: OpenCall): Promise<void> {
    await updateDocument<OpenCall[]>(this.#store, this.#ref, (calls = []) =>
      [...calls, call].slice(-MAX_OPEN_CALLS),
    );
  }

  /** Removes and returns the latest call with this key. */
  async takeCall(key: string): Promise<OpenCall | undefined> {
    const hasKey = (call: OpenCall): boolean => call.key === key;
    const previous = await updateDocument<OpenCall[]>(this.#store, this.#ref, (calls) =>
      calls?.some(hasKey) ? calls.toSpliced(calls.findLastIndex(hasKey), 1) : calls,
    );
    return previous?.findLast(hasKey);
  }
}
