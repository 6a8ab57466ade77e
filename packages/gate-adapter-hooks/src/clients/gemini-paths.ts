import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { toAbsolutePath } from '../hook-input.ts';

/** Gemini CLI drops a leading "@" that is not part of an existing name. */
function removeMentionPrefix(path: string, cwd: string): string {
  const [, rest] = /^@[\\/]*([^\\/].*)/s.exec(path) ?? [];
  const literalPath = /^@[^\\/]+/.exec(path)?.[0] ?? path;
  return rest === undefined || existsSync(toAbsolutePath(literalPath, cwd)) ? path : rest;
}

/** Returns the file that Gemini CLI opens for `path`, in which it also decodes percent-escapes. */
export function resolveGeminiPath(path: string, cwd: string): string {
  const absolutePath = toAbsolutePath(removeMentionPrefix(path, cwd), cwd);
  try {
    return decodeURIComponent(absolutePath);
  } catch {
    return absolutePath;
  }
}

/**
 * As `resolveGeminiPath`, for the tool `replace`.
 *
 * @throws TypeError if `path` is relative and missing. The client would search the workspace for that name.
 */
export function resolveGeminiEditPath(path: string, cwd: string): string {
  if (!isAbsolute(path) && !existsSync(toAbsolutePath(removeMentionPrefix(path, cwd), cwd)))
    throw new TypeError(
      `"file_path" is "${path}", which does not exist in ${cwd}; expected an existing file or an absolute path.`,
    );
  return resolveGeminiPath(path, cwd);
}
