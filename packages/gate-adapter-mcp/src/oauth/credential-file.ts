import { hash, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type {
  OAuthDiscoveryState,
  StoredOAuthClientInformation,
  StoredOAuthTokens,
} from '@modelcontextprotocol/client';

/** What a sign-in to one server leaves, which is all that a refresh needs. */
export interface Credentials {
  redirectUrl: string;
  client?: StoredOAuthClientInformation;
  discovery?: OAuthDiscoveryState;
  tokens?: StoredOAuthTokens;
}

/** One server's credentials, in a file that only its owner can read. */
export class CredentialFile {
  readonly path: string;

  constructor(oauthDirectory: string, url: string) {
    this.path = join(oauthDirectory, `${hash('sha256', new URL(url).href)}.json`);
  }

  async readCredentials(): Promise<Credentials | undefined> {
    try {
      return JSON.parse(await readFile(this.path, 'utf8')) as Credentials;
    } catch (error) {
      // A syntax error would quote the tokens. Signing in again replaces the file.
      if (error instanceof SyntaxError || (error as NodeJS.ErrnoException).code === 'ENOENT')
        return undefined;
      throw error;
    }
  }

  /** Replaces the file atomically, since other proxies may be reading it. */
  async writeCredentials(credentials: Credentials): Promise<void> {
    await mkdir(dirname(this.path), { recursive: true, mode: 0o700 });
    const temporaryPath = `${this.path}.${randomUUID()}`;
    try {
      await writeFile(temporaryPath, JSON.stringify(credentials), { mode: 0o600, flag: 'wx' });
      await rename(temporaryPath, this.path);
    } finally {
      await rm(temporaryPath, { force: true });
    }
  }
}
