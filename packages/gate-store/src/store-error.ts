import { GateError } from '@guarded-agents/gate-core';

/** Opening the store, or an operation on it, failed. `cause` is the driver's error. */
export class StoreError extends GateError {
  protected static override readonly kind = 'StoreError';
}

export function toStoreError(error: unknown, prefix = 'The store failed'): StoreError {
  if (error instanceof StoreError) return error;
  // A refused connection to a name with several addresses has a code and no message.
  const { message, code } = error as NodeJS.ErrnoException;
  return new StoreError(`${prefix}: ${message || code}`, { cause: error });
}
