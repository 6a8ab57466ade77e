import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import type { HolderState, Presence } from './database.ts';

// A newer file may belong to a process that has not locked it yet.
const MIN_LOCK_FILE_AGE_MS = 60_000;

/** `import` would load the module for PostgreSQL's users too. */
export function openConnection(path: string, readOnly = false): DatabaseSync {
  // SQLite's busy timeout would block the event loop.
  return new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path, { readOnly, timeout: 0 });
}

/**
 * Each store locks an empty file of its own. The system drops the lock when the process ends, and
 * only then, however long the process is stopped or busy, and in whichever container it runs.
 */
export class LockFiles implements Presence {
  readonly holder = randomUUID();
  readonly #directory: string;
  #lock: DatabaseSync | undefined;

  constructor(directory: string) {
    this.#directory = directory;
  }

  registerHolder(): void {
    if (this.#lock) return;
    const path = this.#getLockPath(this.holder);
    mkdirSync(this.#directory, { recursive: true, mode: 0o700 });
    writeFileSync(path, '', { mode: 0o600 });
    this.#lock = openConnection(path);
    this.#lock.exec('pragma journal_mode = memory; begin exclusive');
  }

  probeHolder(holder: string): HolderState {
    return this.#isLocked(this.#getLockPath(holder)) ? 'alive' : 'dead';
  }

  removeAbandoned(): void {
    for (const name of existsSync(this.#directory) ? readdirSync(this.#directory) : []) {
      const path = this.#getLockPath(name);
      const createdAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (Date.now() - createdAt > MIN_LOCK_FILE_AGE_MS && !this.#isLocked(path))
        rmSync(path, { force: true });
    }
  }

  close(): void {
    if (!this.#lock) return;
    this.#lock.close();
    this.#lock = undefined;
    rmSync(this.#getLockPath(this.holder), { force: true });
  }

  #getLockPath(holder: string): string {
    return join(this.#directory, basename(holder));
  }

  #isLocked(path: string): boolean {
    let connection: DatabaseSync | undefined;
    try {
      connection = openConnection(path, true);
      connection.exec('pragma schema_version');
      return false;
    } catch {
      // An unreadable file counts as locked unless it was deleted.
      return !isGone(path);
    } finally {
      connection?.close();
    }
  }
}

function isGone(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false }) === undefined;
  } catch {
    return false;
  }
}
