import { createHash, randomBytes } from 'node:crypto';
import type { Store } from '@guarded-agents/gate-core';
import { DEFAULT_PAGE_SIZE, toJson } from '@guarded-agents/gate-core/internal';

export interface TokenEntry<Value> {
  /** The digest of the secret. */
  readonly key: string;
  readonly value: Value;
  readonly expiresAt?: number;
}

export const hashSecret = (secret: string): string =>
  createHash('sha256').update(secret).digest('hex');

/** Maps random secrets to values. Only digests are stored, so a database copy grants no access. */
export class HashedTokenStore<Value extends object> {
  readonly #store: Store;
  readonly #namespace: string;
  readonly #prefix: string;

  constructor(store: Store, kind: 'link' | 'session' | 'token') {
    this.#store = store;
    this.#namespace = `console/${kind}`;
    this.#prefix = `gate_${kind}_`;
  }

  /** Stores `value` for `ttlMs`, and returns its new secret. */
  async createToken(value: Value, ttlMs: number): Promise<string> {
    const secret = this.#prefix + randomBytes(32).toString('base64url');
    const document = { value: toJson(value), expiresAt: this.#store.now() + ttlMs };
    await this.#writeDocument(hashSecret(secret), 1, document);
    return secret;
  }

  async findToken(key: string): Promise<Value | undefined> {
    const [found] = await this.#store.findDocuments({ namespace: this.#namespace, key });
    return found?.value as Value | undefined;
  }

  /** Deletes and returns a value atomically: exactly one concurrent caller receives it. */
  async consumeToken(key: string): Promise<Value | undefined> {
    const value = await this.findToken(key);
    return value && (await this.#writeDocument(key, 2)) ? value : undefined;
  }

  async listTokens(after?: string): Promise<TokenEntry<Value>[]> {
    const found = await this.#store.findDocuments({ namespace: this.#namespace, after });
    const page = found.map(({ key, value, expiresAt }): TokenEntry<Value> => ({
      key,
      value: value as Value,
      expiresAt,
    }));
    return page.length < DEFAULT_PAGE_SIZE
      ? page
      : page.concat(await this.listTokens(page.at(-1)?.key));
  }

  async #writeDocument(key: string, revision: number, fields?: object): Promise<boolean> {
    const documents = [{ namespace: this.#namespace, key, revision, ...fields }];
    return (await this.#store.commit({ documents })) === 'committed';
  }
}
