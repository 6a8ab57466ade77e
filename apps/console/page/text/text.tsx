import type { ComponentChild, JSX } from 'preact';
// By path, since the rest of that package needs Node.
import { toPrintable } from '../../../../packages/gate-core/src/redaction/printable.ts';

export { toPrintable };

const JOINING_LETTER = String.raw`[[\p{L}\p{M}]&&[\p{scx=Arabic}\p{scx=Devanagari}\p{scx=Bengali}\p{scx=Gurmukhi}\p{scx=Gujarati}\p{scx=Oriya}\p{scx=Tamil}\p{scx=Telugu}\p{scx=Kannada}\p{scx=Malayalam}\p{scx=Sinhala}]]`;
/** A long run of blanks, which could push the rest of a value out of sight. */
const LONG_BLANK = String.raw`(?<blanks>[\p{Zs}\t\u2800]{40,})`;
/** Invisible characters that ordinary text needs: in emoji, inside words, and for indentation. */
const ORDINARY = String.raw`(?<ordinary>\t|(?![ -~](?!\uFE0F))\p{RGI_Emoji}|(?<=${JOINING_LETTER})[\u200C\u200D](?=${JOINING_LETTER}))`;
const STRICT_CANDIDATES = new RegExp(`${LONG_BLANK}|[^ -~]`, 'gv');
const PROSE_CANDIDATES = new RegExp(`${LONG_BLANK}|${ORDINARY}|\\r\\n|[^ -~]`, 'gv');
/** The length of two blank lines of the maximum unescaped width. */
const LOOKBEHIND_LENGTH = 82;

/**
 * Renders untrusted text. Invisible and bidirectional control characters are escaped. With `lines`
 * the text is prose, which keeps its line breaks, tabs, emoji and joiners.
 */
export function Text({ value, lines = false }: { value: unknown; lines?: boolean }): JSX.Element {
  const text = typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
  const parts: ComponentChild[] = [];
  let from = 0;
  for (const { 0: character, groups, index } of text.matchAll(
    lines ? PROSE_CANDIDATES : STRICT_CANDIDATES,
  )) {
    const escaped = groups?.blanks ? `${character.length} spaces` : toPrintable(character);
    if (groups?.ordinary || escaped === character) continue;
    parts.push(text.slice(from, index));
    from = index + character.length;
    // Empty lines could push the rest away too.
    const isBreak =
      lines &&
      character.endsWith('\n') &&
      !/\n[\s\u2800]*\n[\s\u2800]*$/.test(
        text.slice(Math.max(0, index - LOOKBEHIND_LENGTH), index),
      );
    parts.push(
      isBreak ? (
        '\n'
      ) : (
        <span class="escaped" title="This would be invisible">
          {escaped}
        </span>
      ),
    );
  }
  return (
    <bdi dir="ltr">
      {parts}
      {text.slice(from)}
    </bdi>
  );
}

/** A finding escapes invisible characters, so the pattern matches the escaped and the raw form. */
function buildSuspectPattern(suspect: string): string {
  const pattern = suspect.replace(
    /\\(?:[nrt]|u\{(?:10|[\dA-F])?[\dA-F]{1,4}\})|[$()*+./?[\\\]^{|}]/g,
    (found) =>
      found.length === 1 ? `\\${found}` : `(?:${found}|${found.replace(/[\\{}]/g, '\\$&')})`,
  );
  // The id 7 is not the 7 of 1700.
  return /^\w{1,5}$/.test(suspect) ? `\\b${pattern}\\b` : pattern;
}

/** Text with each occurrence of the `suspects` highlighted, in any case. */
export function HighlightedText({
  text,
  suspects,
}: {
  text: string;
  suspects: readonly string[];
}): JSX.Element {
  const patterns = suspects
    .map((suspect) => suspect.replace(/…$/, ''))
    .filter(Boolean)
    .toSorted((first, second) => second.length - first.length)
    .map(buildSuspectPattern);
  const chunks =
    patterns.length > 0 ? text.split(new RegExp(`(${patterns.join('|')})`, 'iu')) : [text];
  return (
    <>
      {chunks.map((chunk, index) =>
        index % 2 === 1 ? (
          <mark key={index}>
            <Text value={chunk} lines={chunk.includes('\n')} />
          </mark>
        ) : (
          <Text key={index} value={chunk} lines />
        ),
      )}
    </>
  );
}
