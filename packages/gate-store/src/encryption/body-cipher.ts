import { createHmac } from 'node:crypto';
import { StoreError } from '../store-error.ts';
import { decryptText, encryptText } from './aes.ts';

/** Starts each encrypted `body`. No JSON text starts with it. */
export const ENCRYPTED_PREFIX = 'aes:';

/** Returns the 32 bytes of a key in hex or Base64, or `undefined` for any other text. */
export function parseDataKey(text: string): Buffer | undefined {
  if (/^[\da-f]{64}$/i.test(text)) return Buffer.from(text, 'hex');
  return /^[\w+/-]{43}=?$/.test(text) ? Buffer.from(text, 'base64') : undefined;
}

/** Encrypts `body` columns with the data key. Without a key, it stores them as they are. */
export class BodyCipher {
  /** Identifies the key without revealing it. It is empty if there is no key. */
  readonly keyId: string;
  readonly #key: Buffer | undefined;

  constructor(key?: Buffer) {
    this.#key = key;
    this.keyId = key ? createHmac('sha256', key).update('gate-data-key/1').digest('hex') : '';
  }

  encryptBody(text: string): string {
    return this.#key ? ENCRYPTED_PREFIX + encryptText(this.#key, text) : text;
  }

  decryptBody(body: string): string {
    if (!body.startsWith(ENCRYPTED_PREFIX)) return body;
    if (!this.#key) throw new StoreError('The store is encrypted, and GATE_DATA_KEY is not set.');
    try {
      return decryptText(this.#key, body.slice(ENCRYPTED_PREFIX.length));
    } catch (cause) {
      throw new StoreError('An encrypted row of the store is damaged.', { cause });
    }
  }

  parseBody<T>({ body }: { body: string }): T {
    return JSON.parse(this.decryptBody(body)) as T;
  }
}
