import { isAbsolute, resolve, sep } from 'node:path';
import { quoteExcerpt, throwViolation } from '../common/violation.ts';
import { createDeniedGlobFinder } from './denied-globs.ts';
import { resolveRealPath } from './real-path.ts';

export const MAX_PATH_LENGTH = 4096;
// The time to resolve a path grows with the square of the depth.
const MAX_PARTS = 128;
const MAX_LISTED_ROOTS = 3;

// Some tools expand a home directory or a file URL, and no glob matches across a line break.
const AMBIGUOUS = /^$|^~|^file:|^[a-z][a-z\d+.-]+:\/\/|[\p{Cc}\u2028\u2029]/iu;
// Windows opens a device for these names, a stream for a colon, and drops a final dot or space.
const WINDOWS_ALIAS =
  /(?:^|[\\/])(?:con|prn|aux|nul|com\d|lpt\d)(?:[.\\/]|$)|(?<!^[a-z]):|^[a-z]:(?![\\/])|[^.\\/][. ]+(?:[\\/]|$)|^[\\/]{2}/i;

export interface Confinement {
  readonly roots: readonly string[];
  readonly deny?: readonly string[];
  /** A second list of denied globs. The exceptions of one list do not apply to the other. */
  readonly readOnly?: readonly string[];
  readonly base?: string;
}

const addTrailingSeparator = (path: string): string => (path.endsWith(sep) ? path : path + sep);

const formatRoots = (roots: readonly string[]): string =>
  roots.length > MAX_LISTED_ROOTS
    ? `${quoteExcerpt(roots[0] as string)} and the ${roots.length - 1} other roots`
    : roots.map(quoteExcerpt).join(' and ');

/** Creates a validator that rejects a path outside `roots`, or one that `deny` matches. */
export function createPathValidator({
  roots,
  deny = [],
  readOnly = [],
  base,
}: Confinement): (path: string) => void {
  // Resolved once, so that replacing a root with a symbolic link later has no effect.
  const realRoots = roots.map((root) => addTrailingSeparator(resolveRealPath(resolve(root))));
  const allRoots = new Set([
    ...realRoots,
    ...roots.map((root) => addTrailingSeparator(resolve(root))),
  ]);
  const baseDirectory = base === undefined ? undefined : addTrailingSeparator(resolve(base));
  const globFinders = [deny, readOnly]
    .filter(({ length }) => length > 0)
    .map(createDeniedGlobFinder);

  const rejectDenied = (path: string, absolutePath: string): void => {
    for (const root of allRoots) {
      if (!absolutePath.startsWith(root)) continue;
      for (const findDeniedGlob of globFinders) {
        const glob = findDeniedGlob(absolutePath.slice(root.length), absolutePath);
        if (glob)
          throwViolation('denied', `has the path ${quoteExcerpt(path)}, which "${glob}" denies`);
      }
    }
  };
  /** Returns the real path. */
  const validateRealPath = (path: string, absolutePath: string): string => {
    let realPath: string;
    try {
      realPath = resolveRealPath(absolutePath);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      throwViolation(
        'syntax',
        `has the path ${quoteExcerpt(path)}, which cannot be resolved (${code})`,
      );
    }
    if (!realRoots.some((root) => addTrailingSeparator(realPath).startsWith(root)))
      throwViolation(
        'root',
        `has the path ${quoteExcerpt(path)}, which leads outside ${formatRoots(roots)}`,
      );
    rejectDenied(path, realPath);
    return realPath;
  };

  return (path) => {
    if (AMBIGUOUS.test(path) || (sep !== '/' && WINDOWS_ALIAS.test(path)))
      throwViolation('syntax', `has ${quoteExcerpt(path)}, which is not a plain file path`);
    if (path.split(/[\\/]/).length > MAX_PARTS)
      throwViolation('size', `has a path of more than ${MAX_PARTS} segments`);
    // The tool may run in another process, whose working directory is not this one's.
    if (!isAbsolute(path) && baseDirectory === undefined)
      throwViolation(
        'relative',
        `has the relative path ${quoteExcerpt(path)}, and the contract sets no "base". Give an absolute path`,
      );
    const absolutePath = isAbsolute(path) ? path : baseDirectory + path;
    const normalizedPath = resolve(absolutePath);
    // The operating system applies `..` after a link, and `path.resolve` before it. A tool may do either.
    const forms = new Set([absolutePath, normalizedPath]);
    const realPaths = [...forms].map((form) => validateRealPath(path, form));
    if (!realPaths.includes(normalizedPath)) rejectDenied(path, normalizedPath);
  };
}
