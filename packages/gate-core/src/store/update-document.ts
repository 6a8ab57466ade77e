import type { Json, JsonObject } from '../values/json.ts';
import type { Store, StoredDocument } from './store.ts';

/** Names a document and its owner. With `ttlMs`, it expires that long after each write. */
export interface DocumentRef extends Omit<StoredDocument, 'revision' | 'value' | 'expiresAt'> {
  readonly ttlMs?: number;
}

/** Returns the value of a document, or `undefined` if the store has none. */
export async function readDocument<Value>(
  store: Store,
  { namespace, key }: DocumentRef,
): Promise<Value | undefined> {
  const [document] = await store.findDocuments({ namespace, key });
  return document?.value as Value | undefined;
}

/**
 * Changes a document by compare-and-set, and returns its previous value.
 *
 * @param update - Called again after each conflict. It returns its argument to write nothing, and
 *   `undefined` to delete the document.
 * @param records - Audit records that are committed with the write.
 */
export async function updateDocument<Value>(
  store: Store,
  { ttlMs, ...ref }: DocumentRef,
  update: (stored: Value | undefined) => Value | undefined,
  records?: readonly JsonObject[],
): Promise<Value | undefined> {
  for (;;) {
    const [stored] = await store.findDocuments({ namespace: ref.namespace, key: ref.key });
    const previous = stored?.value as Value | undefined;
    const value = update(previous) as Json | undefined;
    if (value === previous) return previous;
    const revision = (stored?.revision ?? 0) + 1;
    const documents = [{ ...ref, revision, value, expiresAt: ttlMs && store.now() + ttlMs }];
    if ((await store.commit({ documents, records })) === 'committed') return previous;
  }
}
