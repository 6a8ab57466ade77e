import {
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  randomUUID,
  type KeyObject,
} from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { ConfigError } from '@guarded-agents/gate-core';
import { isPublicKey, type SigningKey } from './checkpoint.ts';

export interface KeyOptions {
  /** For the key, the trusted keys and the newest checkpoints. The default is `GATE_AUDIT_DIR`. */
  readonly directory?: string;
  /** An Ed25519 private key in PEM. The default is `GATE_AUDIT_KEY`, or else one that GATE makes. */
  readonly signingKey?: string;
}

/** This machine's signing key, and the public keys whose signatures it trusts. */
export class Keyring {
  readonly directory: string;
  readonly isDirectoryConfigured: boolean;
  /** Equal for keyrings that have the same directory and key. */
  readonly id: string;
  readonly #keyFile: string;
  #key: SigningKey | undefined;

  constructor({ directory, signingKey }: KeyOptions) {
    const { GATE_AUDIT_DIR, GATE_AUDIT_KEY, XDG_STATE_HOME } = process.env;
    const chosen = directory || GATE_AUDIT_DIR;
    this.isDirectoryConfigured = Boolean(chosen);
    this.directory = resolve(
      chosen || join(XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'gate'),
    );
    this.#keyFile = join(this.directory, 'signing-key.pem');
    if (signingKey !== undefined) this.#key = parseKey(signingKey, 'signingKey');
    else if (GATE_AUDIT_KEY) this.#key = parseKey(GATE_AUDIT_KEY, 'GATE_AUDIT_KEY');
    this.id = JSON.stringify([this.directory, this.isDirectoryConfigured, this.#key?.publicKey]);
  }

  /** Keeps the key in memory, for a log that is itself only there. */
  useEphemeralKey(): void {
    this.#key ??= parseKey(generateKeyPem(), 'signingKey');
  }

  /** Generates the key on first use. */
  getSigningKey(): SigningKey {
    if (this.#key) return this.#key;
    if (!existsSync(this.#keyFile)) this.#createKeyFile();
    return (this.#key = parseKey(readFileSync(this.#keyFile, 'utf8'), this.#keyFile));
  }

  /** Its own key, if it has one yet, those in the file `trusted-keys`, and `others`. */
  getTrustedKeys(others: readonly string[] = []): Map<string, KeyObject> {
    const own = this.#key || existsSync(this.#keyFile) ? [this.getSigningKey().publicKey] : [];
    const file = join(this.directory, 'trusted-keys');
    const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
    const listed = lines.flatMap((text, index) => {
      const key = text.replace(/#.*/s, '').trim();
      return key ? [parsePublicKey(key, { file, line: index + 1 })] : [];
    });
    return new Map([...[...own, ...others].map((key) => parsePublicKey(key)), ...listed]);
  }

  // Creating a hard link is atomic, so processes that start together agree on one key.
  #createKeyFile(): void {
    mkdirSync(this.directory, { recursive: true, mode: 0o700 });
    const temporaryFile = `${this.#keyFile}.${randomUUID()}`;
    try {
      writeFileSync(temporaryFile, generateKeyPem(), { mode: 0o600, flush: true });
      linkSync(temporaryFile, this.#keyFile);
    } catch (error) {
      if (!existsSync(this.#keyFile)) throw error;
    } finally {
      rmSync(temporaryFile, { force: true });
    }
  }
}

/**
 * Returns the public key, in hex, that verifies this machine's checkpoints.
 *
 * @param options The signing key, or the directory that holds it.
 * @throws ConfigError if the signing key is not an Ed25519 private key in PEM.
 */
export function getPublicKey(options: KeyOptions = {}): string {
  return new Keyring(options).getSigningKey().publicKey;
}

function generateKeyPem(): string {
  return generateKeyPairSync('ed25519', {
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
    publicKeyEncoding: { type: 'spki', format: 'pem' },
  }).privateKey;
}

function parseKey(pem: string, source: string): SigningKey {
  try {
    const privateKey = createPrivateKey(pem);
    if (privateKey.asymmetricKeyType !== 'ed25519') throw new TypeError('Another type of key.');
    const { x = '' } = privateKey.export({ format: 'jwk' });
    return { privateKey, publicKey: Buffer.from(x, 'base64url').toString('hex') };
  } catch (cause) {
    const message =
      'Expected an Ed25519 private key in PEM, as from "openssl genpkey -algorithm ed25519".';
    throw new ConfigError([{ path: [source], message }], { cause });
  }
}

function parsePublicKey(
  text: string,
  location?: { file: string; line: number },
): [string, KeyObject] {
  const key = text.toLowerCase();
  if (!isPublicKey(key)) {
    const message = 'A trusted key is 64 hex digits, as "gate audit key" prints them.';
    throw new ConfigError([{ path: [], message, ...location }]);
  }
  const x = Buffer.from(key, 'hex').toString('base64url');
  return [key, createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } })];
}
