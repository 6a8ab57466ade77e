import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';

const NONCE_BYTES = 24;
const IV_BYTES = 12;
const TAG_BYTES = 16;

// Each message has a key of its own, so that GCM's limit on random IVs per key does not apply.
const deriveMessageKey = (key: Buffer, nonce: Buffer): Buffer =>
  createHmac('sha256', key).update(nonce).digest();

/** Encrypts with AES-256-GCM. Returns the nonce, the ciphertext and the tag, in Base64. */
export function encryptText(key: Buffer, text: string): string {
  const nonce = randomBytes(NONCE_BYTES);
  const iv = nonce.subarray(0, IV_BYTES);
  const cipher = createCipheriv('aes-256-gcm', deriveMessageKey(key, nonce), iv);
  const parts = [nonce, cipher.update(text, 'utf8'), cipher.final(), cipher.getAuthTag()];
  return Buffer.concat(parts).toString('base64');
}

/** Throws if `encrypted` was modified or has another key. */
export function decryptText(key: Buffer, encrypted: string): string {
  const bytes = Buffer.from(encrypted, 'base64');
  const nonce = bytes.subarray(0, NONCE_BYTES);
  const iv = nonce.subarray(0, IV_BYTES);
  const decipher = createDecipheriv('aes-256-gcm', deriveMessageKey(key, nonce), iv, {
    authTagLength: TAG_BYTES,
  }).setAuthTag(bytes.subarray(-TAG_BYTES));
  const text = decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES));
  decipher.final();
  return text.toString();
}
