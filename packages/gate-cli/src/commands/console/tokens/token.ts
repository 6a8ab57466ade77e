import type { Approver } from '@guarded-agents/console';
import type { Store } from '@guarded-agents/gate-core';
import { HashedTokenStore } from '../access/hashed-token-store.ts';

export interface Token {
  readonly approver: Approver;
  readonly createdAt: number;
}

export const createTokenStore = (store: Store): HashedTokenStore<Token> =>
  new HashedTokenStore(store, 'token');

/** Returns the public id of a token, which is a prefix of its digest. */
export const getTokenId = (key: string): string => key.slice(0, 12);
