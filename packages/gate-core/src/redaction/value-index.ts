import { hash } from 'node:crypto';
import { listDecodings } from '../stages/flow/text/decodings.ts';
import { replaceInView, type Span, type TextView } from '../stages/flow/text/text-view.ts';
import { isUnspaced, UNSPACED } from '../stages/flow/text/words.ts';
import { createLazyPattern } from '../values/lazy.ts';

// A longer value is indexed in chunks, which bounds the lookups at each position of a text.
const MAX_KEY_LENGTH = 64;
// A stored prefix hash keeps 16 bits, too few to identify the prefix.
const DIGEST_HASH_SHIFT = 14;
const separatorPattern = createLazyPattern(String.raw`[^\p{L}\p{N}]+`, 'gu');
// U+FFFD counts as a letter, so that decoded binary data does not break into short words.
const wordPattern = createLazyPattern(
  `[${UNSPACED}]+|[[\\p{L}\\p{N}\\ufffd]--[${UNSPACED}]]{1,256}`,
  'gv',
);

/** An occurrence of an indexed value. */
export interface ValueMatch {
  readonly key: string;
  readonly sources: readonly string[];
  /** Its range in the searched text. The first call maps the whole text. */
  readonly locate: () => Span;
}

/** What suffices to find a key, and does not disclose it. */
export type KeyDigest = readonly [prefixHash: number, length: number, digest: string];

// U+0130 is the one character whose lower case has another length.
const toLowerCase = (text: string): string => text.replaceAll('\u0130', 'i').toLowerCase();

/** Keeps only letters and digits, in lower case, so that grouping and case hide no value. */
export const toAlphanumeric = (text: string): string =>
  toLowerCase(text).replace(separatorPattern(), '');

/** A shorter key occurs inside unrelated words, so it matches only a whole word. */
const getPrefixLength = (text: string, index: number): number => (isUnspaced(text, index) ? 2 : 4);

/** A 30-bit hash of the prefix at `index`, or -1 if the rest of `text` is shorter than a prefix. */
function hashPrefix(text: string, index: number): number {
  const end = index + getPrefixLength(text, index);
  let code = 0;
  for (; index < end && end <= text.length; index++)
    code = Math.imul(code + text.charCodeAt(index), 0x9e3779b1);
  return end <= text.length ? code >>> 2 : -1;
}

/** The normalized strings under which `value` is indexed. */
export function listKeys(value: string): string[] {
  const letters = toAlphanumeric(value);
  const keys: string[] = [];
  for (let end = MAX_KEY_LENGTH; end < letters.length; end += MAX_KEY_LENGTH)
    keys.push(letters.slice(end - MAX_KEY_LENGTH, end));
  if (letters) keys.push(letters.slice(-MAX_KEY_LENGTH));
  // Leading and trailing symbols are part of a password.
  const literal = toLowerCase(value).trim();
  const hasOuterSymbols = literal[0] !== letters[0] || literal.at(-1) !== letters.at(-1);
  return hasOuterSymbols && literal.length <= MAX_KEY_LENGTH ? [...keys, literal] : keys;
}

// At 65 characters, a digest equals no clear key.
const digestKey = (key: string): string => `#${hash('sha256', `gate-key/1:${key}`)}`;

export const listKeyDigests = (value: string): KeyDigest[] =>
  listKeys(value).map((key) => [
    hashPrefix(key, 0) >> DIGEST_HASH_SHIFT,
    key.length,
    digestKey(key),
  ]);

/** Finds values in text, in any form of `listDecodings`, in time linear in the text's length. */
export class ValueIndex {
  /** The sources of each key, or of its digest. */
  readonly #sources = new Map<string, string[]>();
  /** The lengths of the keys with each prefix hash. */
  readonly #lengths = new Map<number, number[]>();
  readonly #digestLengths = new Map<number, number[]>();

  constructor(values: readonly string[] = []) {
    for (const value of values) this.add(value, '');
  }

  get size(): number {
    return this.#sources.size;
  }

  add(value: string, source: string): void {
    for (const key of listKeys(value))
      this.#insert(this.#lengths.getOrInsert(hashPrefix(key, 0), []), key.length, key, source);
  }

  addDigest([prefixHash, length, digest]: KeyDigest, source: string): void {
    this.#insert(this.#digestLengths.getOrInsert(prefixHash, []), length, digest, source);
  }

  has(value: string, source: string): boolean {
    return listKeys(value).every((key) => this.#sources.get(key)?.includes(source));
  }

  findAll(text: string): ValueMatch[] {
    const matches: ValueMatch[] = [];
    const matchKeys = (
      view: TextView,
      index: number,
      prefixHash: number,
      wordLength?: number,
    ): void => {
      const matchKey = (length: number, encodeKey: (key: string) => string): void => {
        if (wordLength !== undefined && length !== wordLength) return;
        const key = view.text.slice(index, index + length);
        const sources = this.#sources.get(encodeKey(key));
        if (sources)
          matches.push({ key, sources, locate: () => view.locate(index, index + key.length) });
      };
      for (const length of this.#lengths.get(prefixHash) ?? []) matchKey(length, String);
      for (const length of this.#digestLengths.get(prefixHash >> DIGEST_HASH_SHIFT) ?? [])
        matchKey(length, digestKey);
    };
    const hasPrefix = (prefixHash: number): boolean =>
      this.#lengths.has(prefixHash) || this.#digestLengths.has(prefixHash >> DIGEST_HASH_SHIFT);

    for (const decoding of this.size > 0 ? listDecodings(text) : []) {
      const lower = { ...decoding, text: toLowerCase(decoding.text) };
      const letters = replaceInView(lower, separatorPattern(), () => '');
      for (const view of decoding.text === text ? [lower, letters] : [letters])
        for (let index = 0; index < view.text.length; index++) {
          const prefixHash = hashPrefix(view.text, index);
          if (prefixHash >= 0 && hasPrefix(prefixHash)) matchKeys(view, index, prefixHash);
        }
      for (const word of hasPrefix(-1) ? lower.text.matchAll(wordPattern()) : [])
        matchKeys(lower, word.index, -1, word[0].length);
    }
    return matches;
  }

  #insert(lengths: number[], length: number, key: string, source: string): void {
    if (!lengths.includes(length)) lengths.push(length);
    const sources = this.#sources.getOrInsert(key, []);
    if (!sources.includes(source)) sources.push(source);
  }
}
