import { hash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import type { ChainLink } from '@guarded-agents/gate-core';
import type { SignedCheckpoint } from './checkpoint.ts';
import type { Keyring } from './keyring.ts';

const FILE_NAME = /^(\d{1,15})-([0-9a-f]{64})\.json$/;

/**
 * This machine's newest checkpoints of one log, outside the database, which reveal a truncated
 * log. A file's name holds the sequence number and hash, so processes need no lock.
 */
export class CheckpointDirectory {
  readonly path: string;

  // Beside a database file, they move with its directory, and a deleted directory is a fresh start.
  constructor(location: string, { directory, isDirectoryConfigured }: Keyring) {
    this.path =
      isAbsolute(location) && !isDirectoryConfigured
        ? `${location}.checkpoints`
        : join(directory, 'checkpoints', hash('sha256', location).slice(0, 16));
  }

  /** Newest first. */
  async listLinks(): Promise<ChainLink[]> {
    const names = await readdir(this.path).catch((error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT') return [];
      throw error;
    });
    return names
      .flatMap((name) => {
        const [, seq, digest] = FILE_NAME.exec(name) ?? [];
        return digest ? { seq: Number(seq), hash: digest } : [];
      })
      .sort((first, second) => second.seq - first.seq);
  }

  /** A checkpoint lacks its signature while another process is writing or replacing its file. */
  async readCheckpoints(): Promise<ChainLink[]> {
    const found: ChainLink[] = [];
    for (const link of await this.listLinks()) {
      const saved = await readFile(this.#getFilePath(link), 'utf8')
        .then((text) => JSON.parse(text) as object)
        .catch(() => undefined);
      found.push({ ...saved, ...link });
    }
    return found;
  }

  async add(checkpoint: SignedCheckpoint): Promise<void> {
    await mkdir(this.path, { recursive: true, mode: 0o700 });
    await writeFile(this.#getFilePath(checkpoint), `${JSON.stringify(checkpoint)}\n`, {
      mode: 0o600,
    });
  }

  remove(link: ChainLink): Promise<void> {
    return rm(this.#getFilePath(link), { force: true });
  }

  #getFilePath({ seq, hash: digest }: ChainLink): string {
    return join(this.path, `${seq}-${digest}.json`);
  }
}
