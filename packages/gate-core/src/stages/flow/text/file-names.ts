const MAX_NAME = 255;
// Backticks are left out, since they hold commands more often than names.
const QUOTED = /(?<!\w)(?:"(?! )[^"\n]+(?<! )"|'(?! )[^'\n]+(?<! )'|“[^”\n]+”|‘[^’\n]+’)(?!\w)/g;
const ROOTED = /^(?:[~.]{0,2}\/|[a-z]:\\)/i;
const EXTENSION = /\S\.[a-z][a-z\d]{0,4}$/i;
const LIST_ADDRESS_OR_OPTION = /[,;@\n]|:\/\/|www\.| --?[a-z]/i;

/** Whether `name` is a file's name or path with spaces, and `part` only some of it. */
export function isPartialFileName(name: string, part: string): boolean {
  if (part === name || name.length > MAX_NAME || !name.includes(' ')) return false;
  if (!/[./\\]/.test(part) || LIST_ADDRESS_OR_OPTION.test(name)) return false;
  return ROOTED.test(name) || (EXTENSION.test(name) && !(ROOTED.test(part) && name.endsWith(part)));
}

/** Whether this stretch is only some words of a file's name in quotes. */
export function isPartOfQuotedFile(text: string, start: number, end: number): boolean {
  const from = Math.max(0, start - MAX_NAME);
  const near = text.slice(from, end + MAX_NAME);
  for (const { 0: quoted, index } of near.matchAll(QUOTED))
    if (from + index < start && end < from + index + quoted.length)
      return isPartialFileName(quoted.slice(1, -1), text.slice(start, end));
  return false;
}
