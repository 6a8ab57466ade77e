import type { Owner, Store } from '@guarded-agents/gate-core';
import {
  computeFingerprint,
  readDocument,
  updateDocument,
  type DocumentRef,
} from '@guarded-agents/gate-core/internal';

const NAMESPACE = 'hooks/scheduled-prompts';
const TTL_MS = 90 * 86_400_000;

function createRef({ tenantId, userId }: Owner, prompt: string): DocumentRef {
  const key = computeFingerprint([tenantId, userId, prompt.trim()]);
  return { tenantId, userId, namespace: NAMESPACE, key, ttlMs: TTL_MS };
}

/** Records a prompt that the model wrote, which the client may later submit in any session. */
export async function addScheduledPrompt(
  store: Store,
  owner: Owner,
  prompt: string,
): Promise<void> {
  // The value changes with each write, so that the expiry is renewed.
  await updateDocument<number>(store, createRef(owner, prompt), (count = 0) => count + 1);
}

export async function isScheduledPrompt(
  store: Store,
  owner: Owner,
  prompt: string,
): Promise<boolean> {
  return (await readDocument(store, createRef(owner, prompt))) !== undefined;
}
