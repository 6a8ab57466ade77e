import type { ApprovalRequest, Json, Store, StoredDocument } from '@guarded-agents/gate-core';

/**
 * The delivery state of one request on one channel. It is stored until the resolution is delivered.
 */
export type Delivery = {
  /** The last delivered `getDeliveryState`. The field name is part of the stored format. */
  told?: string;
  /** The service's response, such as a message id. */
  receipt?: Json;
  failures: number;
  /** The end of the current lease or retry backoff. */
  notBefore: number;
  requestExpiresAt: number;
};

export const ENDED = 'ended';

// How long after a request's expiry delivery is still retried.
const DELIVERY_RETENTION_MS = 4 * 24 * 3600 * 1000;

export function getDeliveryState({ status, answers, editCount }: ApprovalRequest): string {
  if (status !== 'pending') return ENDED;
  // An edit replaces the earlier answers, so it may leave their number unchanged.
  return `pending/${answers.length}${editCount ? `/${editCount}` : ''}`;
}

export function createDelivery(
  namespace: string,
  { id, tenantId, userId, expiresAt }: ApprovalRequest,
): StoredDocument {
  const value: Delivery = { failures: 0, notBefore: 0, requestExpiresAt: expiresAt };
  return {
    namespace,
    key: id,
    tenantId,
    userId,
    revision: 1,
    value,
    expiresAt: expiresAt + DELIVERY_RETENTION_MS,
  };
}

/** Writes a delivery, or deletes it. `undefined` if another process wrote it first. */
export async function updateDelivery(
  store: Store,
  document: StoredDocument,
  value: Delivery | undefined,
): Promise<StoredDocument | undefined> {
  const next = { ...document, revision: document.revision + 1, value };
  return (await store.commit({ documents: [next] })) === 'committed' ? next : undefined;
}
