// Fewer words in a row, such as those of one address, also occur in text that the user typed.
const MATCH_WORD_COUNT = 6;
// An escaped line break separates words, as where a document was embedded as JSON.
const WORD_OR_ESCAPE = String.raw`\\[nrt]|[\p{L}\p{N}]+`;

function findWords(text: string): RegExpExecArray[] {
  return [...text.matchAll(new RegExp(WORD_OR_ESCAPE, 'gu'))].filter(([word]) => word[0] !== '\\');
}

const joinWords = (words: readonly RegExpExecArray[], start: number, count: number): string =>
  words
    .slice(start, start + count)
    .map(([word]) => word.toLowerCase())
    .join(' ');

/**
 * Removes from `text` what it quotes of `documents`, also where a quotation was truncated,
 * re-indented or escaped. It takes linear time.
 */
export function removeQuotations(text: string, documents: readonly string[]): string {
  const sequencesByCount = new Map<number, Set<string>>();
  for (const document of documents) {
    const words = findWords(document);
    const count = Math.min(words.length, MATCH_WORD_COUNT);
    if (count === 0) continue;
    if (count > 1 || document.trim().length > 20) text = text.replaceAll(document.trim(), '\n');
    const sequences = sequencesByCount.getOrInsert(count, new Set());
    for (let index = 0; index + count <= words.length; index++)
      sequences.add(joinWords(words, index, count));
  }
  if (sequencesByCount.size === 0) return text;

  const words = findWords(text);
  let [remainder, keptFrom, quotedUntil] = ['', 0, 0];
  for (const [index, word] of words.entries()) {
    for (const [count, sequences] of sequencesByCount)
      if (sequences.has(joinWords(words, index, count)))
        quotedUntil = Math.max(quotedUntil, index + count);
    if (index >= quotedUntil) continue;
    remainder += `${text.slice(keptFrom, word.index)}\n`;
    keptFrom = word.index + word[0].length;
  }
  return remainder + text.slice(keptFrom);
}
