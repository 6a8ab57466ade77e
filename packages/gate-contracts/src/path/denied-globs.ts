import { loadGlobParser } from '#parsers';
import { isAbsolute, sep } from 'node:path';
import { resolveRealPath } from './real-path.ts';

type PathMatcher = (relativePath: string, absolutePath: string) => boolean;

// Picomatch gives these a meaning, but file names such as `(admin)` and `a+b` contain them.
const LITERAL_CHARACTERS = '()|+@!^$"';
// `[id]` and `{a,b}` can be a pattern or a name, so a glob denies what either interpretation matches.
const AMBIGUOUS_CHARACTERS = ['', '[]', '{}', '[]{}'];
const EXTGLOB_OR_ESCAPE = /[@+?*!]\(|\\/;
const PRIVATE_USE_OFFSET = 0xf700;

/** Creates a function that finds the glob that denies a path. A `!` glob exempts from those before it. */
export function createDeniedGlobFinder(
  globs: readonly string[],
): (relativePath: string, absolutePath: string) => string | undefined {
  const matchers = globs.map((glob) => compileGlob(glob.replace(/^!/, ''), glob.startsWith('!')));
  return (relativePath, absolutePath) => {
    const paths = [relativePath.normalize(), absolutePath.normalize()] as const;
    const lastMatch = globs.findLast((_, index) => matchers[index]?.(...paths));
    return lastMatch?.startsWith('!') ? undefined : lastMatch;
  };
}

/**
 * A glob with no `/` applies at any depth, and one that matches a directory covers its contents.
 * An exception covers only the paths that it matches itself, in the same case.
 */
function compileGlob(glob: string, isException: boolean): PathMatcher {
  const trimmed = glob.normalize().replace(/(?<=.)\/$/, '');
  const anchored = trimmed.includes('/') ? trimmed.replace(/^\.\//, '') : `**/${trimmed}`;
  const literalSets = (/[[\]{}]/.test(glob) ? AMBIGUOUS_CHARACTERS : ['']).map(
    (characters) => LITERAL_CHARACTERS + characters,
  );
  if (EXTGLOB_OR_ESCAPE.test(glob)) literalSets.push('');
  const matchers = literalSets.map((literals) =>
    compileInterpretation(anchored, literals, isException),
  );
  return (relativePath, absolutePath) =>
    matchers.some((matchesPath) => matchesPath(relativePath, absolutePath));
}

function compileInterpretation(glob: string, literals: string, isException: boolean): PathMatcher {
  const { makeRe, scan } = loadGlobParser();
  const options = { dot: true, nocase: !isException, nonegate: true, windows: sep !== '/' };
  const maskLiterals = createCharacterMask(literals);
  const masked = maskLiterals(glob);
  const patterns = (isException ? [masked] : [masked, `${masked}/**`]).map((pattern) =>
    makeRe(pattern, options),
  );
  const matchesPath = (path: string): boolean => {
    const maskedPath = maskLiterals(path);
    return patterns.some((pattern) => pattern.test(maskedPath));
  };
  if (!isAbsolute(glob)) return matchesPath;

  // The glob may contain a symbolic link, and a path may name the link's target directly.
  const base = unmaskCharacters(scan(masked, { unescape: true }).base);
  return (_relativePath, absolutePath) => {
    if (matchesPath(absolutePath)) return true;
    // Resolved for each path, since the link may be retargeted while the process runs.
    const realBase = resolveRealPath(base).normalize();
    return (
      `${absolutePath}${sep}`.startsWith(realBase + sep) &&
      matchesPath(base + absolutePath.slice(realBase.length))
    );
  };
}

/** Creates a function that replaces `characters` with private-use code points, which have no meaning in a glob. */
function createCharacterMask(characters: string): (text: string) => string {
  const pattern = new RegExp(`[${RegExp.escape(characters)}]`, 'g');
  return (text) =>
    text.replace(pattern, (character) =>
      String.fromCharCode(PRIVATE_USE_OFFSET + character.charCodeAt(0)),
    );
}

const unmaskCharacters = (text: string): string =>
  text.replace(/[\uf721-\uf77e]/g, (character) =>
    String.fromCharCode(character.charCodeAt(0) - PRIVATE_USE_OFFSET),
  );
