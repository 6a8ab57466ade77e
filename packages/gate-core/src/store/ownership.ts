import { ConfigError } from '../errors/config-error.ts';
import type { CallIdentity } from '../records/gate-event.ts';
import type { Owner } from './store.ts';

/** Without a `userId`, `owner` is the whole tenant. */
export function isOwnedBy(row: Partial<Owner>, owner: Owner): boolean {
  return row.tenantId === owner.tenantId && (owner.userId ?? row.userId) === row.userId;
}

/**
 * Keeps a misspelt or undefined id from erasing a whole tenant, or the rows that have no owner.
 *
 * @throws ConfigError if `tenantId` is not a string, or `owner` has another key and no string as
 *   `userId`.
 */
export function assertErasableOwner(owner: Owner): void {
  if (typeof owner.tenantId !== 'string') {
    const message = `Expected a string as tenantId; received ${typeof owner.tenantId}.`;
    throw new ConfigError([{ path: ['owner', 'tenantId'], message }]);
  }
  const key = Object.keys(owner).find((name) => name !== 'tenantId');
  if (key === undefined || typeof owner.userId === 'string') return;
  const message = `Expected a string as userId, or tenantId alone to erase the whole tenant; received the key "${key}" and a userId of type ${typeof owner.userId}.`;
  throw new ConfigError([{ path: ['owner', key], message }]);
}

/**
 * Removes the user id and the conversation id from a call that belongs to `owner`.
 *
 * @param call The identity of an open call. It is returned unchanged if it has another owner.
 * @param owner The user or tenant that is being erased.
 */
export function eraseCallIdentity(call: CallIdentity, owner: Owner): CallIdentity {
  const { userId: _userId, conversationId: _conversationId, ...retained } = call;
  return isOwnedBy(call, owner) ? retained : call;
}

/** Deletes the owner's entries from a map or cache, and returns their count. */
export function deleteOwnedEntries(
  entries: { entries(): Iterable<[string, Partial<Owner>]>; delete(key: string): unknown },
  owner: Owner,
): number {
  const owned = [...entries.entries()].filter(([, row]) => isOwnedBy(row, owner));
  for (const [key] of owned) entries.delete(key);
  return owned.length;
}
