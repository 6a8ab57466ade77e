import { existsSync } from 'node:fs';
import { posix, relative, resolve, sep } from 'node:path';
import { resolveRealPath } from '../path/real-path.ts';
import { isComputed, type Argument } from './argument.ts';

/**
 * A path as the shell would open it: absolute, under `~`, or relative to the directory in which
 * the script starts. It is `undefined` if it is known only at run time.
 */
export type ShellPath = string | undefined;

const MAX_CANDIDATES = 16;

/** Tracks every directory that a script can be in. There are several, because a `cd` can fail or be skipped. */
export class WorkingDirectory {
  #candidates: readonly ShellPath[];
  #lastDestinations: readonly ShellPath[] = [];
  changeCount = 0;

  constructor(initialDirectory = '.') {
    this.#candidates = [initialDirectory];
  }

  get candidates(): readonly ShellPath[] {
    return this.#candidates;
  }

  /** The path that `argument` names in each candidate directory. */
  resolvePaths({ value, start }: Argument): ShellPath[] {
    if (value.startsWith('/') || (value.startsWith('~') && start !== undefined)) return [value];
    return this.#candidates.map((directory) =>
      directory === undefined ? undefined : `${directory}/${value}`,
    );
  }

  /** Records a `cd` that may succeed. Omit `destination` if it is unknown. */
  changeDirectory(destination?: Argument): void {
    const isKnown =
      destination && (!isComputed(destination) || /^~(?:\/[\w./-]*)?$/.test(destination.value));
    this.#lastDestinations = isKnown ? this.resolvePaths(destination) : [undefined];
    this.changeCount++;
    this.addCandidates(this.#lastDestinations);
  }

  /** Narrows the candidates for a command that runs only if the last `cd` succeeded. */
  assumeChangeSucceeded(): void {
    this.#candidates = this.#lastDestinations;
  }

  addCandidates(directories: readonly ShellPath[]): void {
    const union = [...new Set([...this.#candidates, ...directories])];
    this.#candidates = union.length > MAX_CANDIDATES ? [undefined] : union;
  }

  /** Runs `visit` for a child process, whose directory changes do not affect its parent. */
  runIsolated(visit: () => void): void {
    const { candidates, changeCount } = this;
    visit();
    this.#candidates = candidates;
    this.changeCount = changeCount;
  }
}

/** The directory that `cd`, `pushd` or `popd` enters, unless that depends on the directory stack. */
export function getDestination(program: string, args: readonly Argument[]): Argument | undefined {
  const [first, ...others] = args.filter(({ value }) => !/^(?:-[LPe]+|--)$/.test(value));
  if (!first) return program === 'cd' ? { value: '~', start: '/' } : undefined;
  return program === 'popd' || others.length > 0 || /^[-+]/.test(first.value) ? undefined : first;
}

/**
 * Removes `.` and `..` from a path. Given `base`, the directory in which the script starts, it also
 * follows symbolic links. A relative path stays relative while it is inside `base`.
 */
export function normalizePath(path: string, base: string | undefined): ShellPath {
  if (path.startsWith('~'))
    return path.replace(/\/.*/s, (tail) => `/${posix.normalize(`.${tail}`)}`);
  if (base === undefined) return posix.normalize(path);
  try {
    const realPath = resolveRealPath(path.startsWith('/') ? path : `${base}/${path}`);
    const realBase = resolveRealPath(base);
    const relativePath = relative(realBase, realPath);
    if (relativePath.split(sep)[0] === '..') return realPath;
    return path.startsWith('/') ? resolve(base, relativePath) : relativePath || '.';
  } catch {
    return undefined;
  }
}

/** False only if the file system shows that nothing exists at `path`. */
export function canExist(path: ShellPath, base: string | undefined): boolean {
  if (path === undefined || base === undefined || path.startsWith('~')) return true;
  return existsSync(path.startsWith('/') ? path : `${base}/${path}`);
}
