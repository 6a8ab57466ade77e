import { hash } from 'node:crypto';
import { readFileSync, statSync, type BigIntStats } from 'node:fs';
import { registerHooks } from 'node:module';
import { fileURLToPath } from 'node:url';

type GetVersion = (stats: BigIntStats) => string;

const getInode: GetVersion = ({ ino }) => String(ino);

/**
 * An edit may keep a file's mtime. It changes the ctime, but so does each hard link that pnpm makes
 * to the file for any project, so a new ctime only causes the content to be hashed again.
 */
function createContentVersionGetter(path: string): GetVersion {
  let hashedCtimeNs: bigint | undefined;
  let digest = '';
  return ({ ino, size, mtimeNs, ctimeNs }) => {
    if (ctimeNs !== hashedCtimeNs) digest = hash('sha256', readFileSync(path));
    hashedCtimeNs = ctimeNs;
    return `${ino} ${size} ${mtimeNs} ${digest}`;
  };
}

/** The files that a daemon has read, so that it never decides with an outdated policy or module. */
export class LoadedFiles {
  readonly #changeChecks = new Map<string, () => boolean>();
  #isOutdated = false;

  /** Tracks `paths`, and every module that this process imports from now on. */
  constructor(paths: readonly string[]) {
    for (const path of paths) this.#trackFile(path);
    registerHooks({
      resolve: (specifier, context, resolveNext) => {
        const result = resolveNext(specifier, context);
        if (result.url.startsWith('file:')) this.#trackFile(fileURLToPath(result.url));
        return result;
      },
    });
  }

  /** Tracks a file that is written while it is open, so only its removal or replacement is a change. */
  trackOpenFile(path: string): void {
    this.#trackFile(path, getInode);
  }

  /** Makes `hasChanged` true, for a state that no file shows. */
  markOutdated(): void {
    this.#isOutdated = true;
  }

  hasChanged(): boolean {
    return this.#isOutdated || this.#changeChecks.values().some((hasChanged) => hasChanged());
  }

  #trackFile(path: string, getVersion = createContentVersionGetter(path)): void {
    if (this.#changeChecks.has(path)) return;
    const readVersion = (): string | undefined => {
      try {
        return getVersion(statSync(path, { bigint: true }));
      } catch {
        return undefined;
      }
    };
    const version = readVersion();
    this.#changeChecks.set(path, () => readVersion() !== version);
  }
}
