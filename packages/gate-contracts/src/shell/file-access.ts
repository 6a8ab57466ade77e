import { globSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve, sep } from 'node:path';
import { quoteExcerpt, throwViolation } from '../common/violation.ts';
import { createPathValidator } from '../path/confinement.ts';
import { resolveRealPath } from '../path/real-path.ts';
import { getPatterns, isComputed, type Argument } from './argument.ts';
import { ANY_FILE } from './file-listings.ts';
import type { WorkingDirectory } from './working-directory.ts';

/** `list` reads names and metadata only. `remove` deletes or moves a file, or a whole directory. */
export type Access = 'list' | 'read' | 'write' | 'remove' | 'run';

export interface FileSettings {
  readonly readRoots?: readonly string[];
  readonly writeRoots?: readonly string[];
  readonly scriptRoots?: readonly string[];
  readonly deny?: readonly string[];
  readonly readOnly?: readonly string[];
  readonly base?: string;
}

type PathValidator = (path: string) => void;

const MAX_MATCHES = 2000;
const STREAM = /^(?:-|\/dev\/(?:null|stdin|stdout|stderr))$/;
const ATTACHED_VALUE = /^(?:[\w-]+=|-\w+(?=[./~]))(.+)/s;
const GLOB_CHARACTER = /[*?[]/;
// Such a segment can match `..`, or a denied file that does not exist yet.
const HIDDEN_GLOB = /(?:^|\/)\.[^/]*[*?[]/;

/** Holds the paths of a script to the roots and denied paths of the policy. */
export class FileAccessPolicy {
  readonly #settings: FileSettings;
  readonly #validators: Record<Access, PathValidator | undefined>;

  constructor(settings: FileSettings) {
    const { readRoots, writeRoots, scriptRoots, base } = settings;
    const createValidator = (
      roots: readonly string[] | undefined,
      deny: readonly string[] = [],
      readOnly: readonly string[] = [],
    ): PathValidator | undefined =>
      roots || deny.length + readOnly.length > 0
        ? createPathValidator({ roots: roots ?? [sep], deny, readOnly, base })
        : undefined;
    const readableRoots = readRoots && [...new Set([...(writeRoots ?? []), ...readRoots])];
    const write = createValidator(writeRoots, settings.deny, settings.readOnly);
    this.#settings = settings;
    this.#validators = {
      list: createValidator(readableRoots),
      read: createValidator(readableRoots, settings.deny),
      run: scriptRoots && createValidator(scriptRoots, settings.deny),
      write,
      remove: write,
    };
  }

  /** Whether the policy restricts this kind of access. */
  isRestricted(access: Access): boolean {
    return this.#validators[access] !== undefined;
  }

  /** Throws a violation unless every file that `argument` can name, in each candidate of `directory`, allows `access`. */
  validateArgument(argument: Argument, access: Access, directory: WorkingDirectory): void {
    const validatePath = this.#validators[access];
    if (!validatePath) return;
    const isPipe = isComputed(argument) && /^[<>]\(.*\)$/s.test(argument.value);
    if (access !== 'run' && access !== 'remove' && (isPipe || STREAM.test(argument.value))) return;
    const rejectUnknown = (): never =>
      throwViolation(
        'path',
        `has the path ${quoteExcerpt(argument.value)}, whose location is not known until it runs`,
      );
    const patterns = getPatterns(argument) ?? rejectUnknown();
    // A computed word was not split into an option and its value, as in `--output=$HOME/a`.
    const optionValues = isComputed(argument)
      ? patterns.flatMap((word) => ATTACHED_VALUE.exec(word)?.[1] ?? [])
      : [];
    for (const pattern of [...patterns, ...optionValues]) {
      const isGlob = isComputed(argument) && GLOB_CHARACTER.test(pattern);
      if (isGlob && access !== 'list' && HIDDEN_GLOB.test(pattern)) rejectUnknown();
      for (const candidate of directory.resolvePaths({ value: pattern, start: '' })) {
        const path = (candidate ?? rejectUnknown())
          .replace(/^~(?=\/|$)/, () => homedir())
          .replace(/^\.\/(?=[^~/])/, '');
        validatePath(path);
        if (access === 'remove') this.#rejectRootRemoval(path);
        if (isGlob) this.#expandGlob(path).forEach((match) => validatePath(match));
      }
    }
  }

  #expandGlob(pattern: string): string[] {
    // Without `globstar`, Bash reads `**` as `*`.
    const matches = globSync(pattern.replace(/\*+/g, '*'), { cwd: this.#settings.base });
    if (matches.length > MAX_MATCHES)
      throwViolation(
        'path',
        `has the pattern ${quoteExcerpt(pattern)}, which matches more than ${MAX_MATCHES} files`,
      );
    return matches;
  }

  /** To remove a root, or all that it holds, would also remove its denied and read-only files. */
  #rejectRootRemoval(path: string): void {
    const { writeRoots = [], base = '' } = this.#settings;
    const segments = resolve(base, path).split(sep);
    while (segments.at(-1) === ANY_FILE || /^[*?]*\*[*?]*(?:\.\*)?$/.test(segments.at(-1) ?? ''))
      segments.pop();
    const removed = resolveRealPath(segments.join(sep) || sep);
    if (
      writeRoots.some((root) =>
        `${resolveRealPath(resolve(root))}${sep}`.startsWith(`${removed}${sep}`),
      )
    )
      throwViolation(
        'root',
        `removes ${quoteExcerpt(path)}, which covers a whole directory of "writeRoots"`,
      );
  }
}
