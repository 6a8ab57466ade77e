import { randomBytes, randomUUID } from 'node:crypto';
import type { JsonObject, StoredRecord } from '@guarded-agents/gate-core';
import { concealRecord, getErasedKeyId } from '@guarded-agents/gate-core/internal';
import { decryptText, encryptText } from '../encryption/aes.ts';
import type { BodyCipher } from '../encryption/body-cipher.ts';
import { encodeKey } from '../schema/columns.ts';
import type { RecordColumns, Tables } from '../schema/tables.ts';
import { getRecordColumns, PSEUDONYM_PREFIX } from '../tables/records.ts';

const KEY_BYTES = 32;
const SALT_LENGTH = 32;

export type UserKey = Pick<Tables['gate_user_keys'], 'id' | 'body'>;

/** A record with its user's key, which is null if it was erased or if the record has none. */
export type RecordRow = Tables['gate_records'] & {
  readonly key_body: string | null;
  readonly key_user_id: string | null;
};

export function createUserKey(cipher: BodyCipher): UserKey {
  return { id: randomUUID(), body: cipher.encryptBody(randomBytes(KEY_BYTES).toString('hex')) };
}

const decodeKey = (cipher: BodyCipher, body: string): Buffer =>
  Buffer.from(cipher.decryptBody(body), 'hex');

export function isReadableKey(cipher: BodyCipher, body: string): boolean {
  try {
    return decodeKey(cipher, body).length === KEY_BYTES;
  } catch {
    return false;
  }
}

/** Returns the text for the chain, and the whole record with its salt under the user's key. */
export function encryptRecord(cipher: BodyCipher, key: UserKey, text: string) {
  const salt = randomBytes(SALT_LENGTH / 2).toString('hex');
  return {
    body: concealRecord(text, { keyId: key.id, salt }),
    ciphertext: encryptText(decodeKey(cipher, key.body), salt + text),
  };
}

/** A record that cannot be decrypted is returned as the chain holds it. */
export function decryptRecord(cipher: BodyCipher, row: RecordRow): StoredRecord {
  const { seq, previous, hash, body, key_id: keyId, key_body: keyBody, ciphertext } = row;
  const stored = { seq, previous, hash, text: body };
  if (keyId === null || keyBody === null || ciphertext === null) return stored;
  const key = decodeKey(cipher, keyBody);
  try {
    const plaintext = decryptText(key, ciphertext);
    const disclosure = { keyId, salt: plaintext.slice(0, SALT_LENGTH) };
    return { ...stored, text: plaintext.slice(SALT_LENGTH), disclosure };
  } catch {
    // Verification reports a record that is unreadable without an erasure.
    return stored;
  }
}

/** Marks the record as `misfiled` if a column of its row disagrees with the hashed text. */
export function verifyRecordRow(record: StoredRecord, row: RecordRow): StoredRecord {
  const { seq, previous, hash, text, disclosure } = record;
  if (disclosure && concealRecord(text, disclosure) !== row.body)
    return { seq, previous, hash, text: row.body, misfiled: true };
  try {
    const fields = JSON.parse(text) as JsonObject;
    const expected = getRecordColumns(fields, row.key_id);
    const erasedKeyId = getErasedKeyId(record);
    if (erasedKeyId && row.user_id !== null) expected.user_id = PSEUDONYM_PREFIX + erasedKeyId;
    const userId = typeof fields.userId === 'string' ? fields.userId : '';
    const names = Object.keys(expected) as (keyof RecordColumns)[];
    if (
      names.every((name) => row[name] === expected[name]) &&
      (!disclosure || row.key_user_id === encodeKey(userId))
    )
      return record;
  } catch {
    // Text that is not a valid record counts as a mismatch.
  }
  return { ...record, misfiled: true };
}
