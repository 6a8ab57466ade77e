import { sign, verify, type KeyObject } from 'node:crypto';
import type { ChainLink } from '@guarded-agents/gate-core';
import { isPlainObject } from '@guarded-agents/gate-core/internal';

/** A signed statement about one link of the chain, and so about every record up to it. */
export type SignedCheckpoint = {
  /** The signer wrote this record, pruned the log through it, or ended an export with it. */
  readonly kind: 'head' | 'pruned' | 'export';
  readonly seq: number;
  readonly hash: string;
  readonly at: number;
  /** A record that the signer's machine saw earlier, and that the log no longer had. */
  readonly lost?: number;
  /** For an export, the SHA-256 of all the lines before this one. */
  readonly digest?: string;
  /** The Ed25519 public key, in hex. */
  readonly key: string;
  readonly signature: string;
};

export type Statement = Omit<SignedCheckpoint, 'at' | 'key' | 'signature'>;

export interface SigningKey {
  readonly privateKey: KeyObject;
  readonly publicKey: string;
}

export function signCheckpoint(statement: Statement, key: SigningKey): SignedCheckpoint {
  const unsigned = { ...statement, at: Date.now(), key: key.publicKey };
  const signature = sign(null, encodeStatement(unsigned), key.privateKey);
  return { ...unsigned, signature: signature.toString('base64url') };
}

export function hasValidSignature(checkpoint: SignedCheckpoint, key: KeyObject): boolean {
  return verify(
    null,
    encodeStatement(checkpoint),
    key,
    Buffer.from(checkpoint.signature, 'base64url'),
  );
}

function encodeStatement(checkpoint: Omit<SignedCheckpoint, 'signature'>): Buffer {
  const { kind, seq, hash, at, lost = 0, digest = '' } = checkpoint;
  return Buffer.from(JSON.stringify(['gate-checkpoint/1', kind, seq, hash, at, lost, digest]));
}

export function isLink(value: unknown): value is ChainLink & Record<string, unknown> {
  return isPlainObject(value) && Number.isSafeInteger(value.seq) && typeof value.hash === 'string';
}

export function isSigned(value: unknown): value is SignedCheckpoint {
  return isLink(value) && typeof value.signature === 'string' && isPublicKey(value.key);
}

export function isPublicKey(value: unknown): value is string {
  return typeof value === 'string' && /^[0-9a-f]{64}$/.test(value);
}
