import type { Searchable, WholeValue } from './whole-value.ts';
import { splitWords } from './words.ts';

// Searching this much text costs less than indexing it, and most conversations never have more.
const MAX_UNINDEXED = 32_000;
const SEGMENT_WEIGHT = 40;
// Of the segments that share a word, the oldest and the newest of this many are tried.
const MAX_CANDIDATES = 64;
const MAX_FIELD = 200;
/** A longer value is never found, since searching for it could take quadratic time. */
export const MAX_KEY_LENGTH = 4000;

/** Finds segments by what they contain, at a cost that does not grow with their number. */
export class TextIndex<Segment extends Searchable> {
  readonly #byWord = new Map<string, Segment[]>();
  readonly #byText = new Map<string, Segment[]>();
  #recent: Segment[] = [];
  #recentSize = 0;

  add(segment: Segment): void {
    this.#recent.push(segment);
    this.#recentSize += segment.text.length + SEGMENT_WEIGHT;
  }

  /** An early segment that contains the case-folded text `key`, and that `accept` takes. */
  find(key: string, accept: (segment: Segment) => boolean): Segment | undefined {
    if (key.length > MAX_KEY_LENGTH) return undefined;
    if (this.#recentSize > MAX_UNINDEXED) this.#indexRecent();
    const isMatch = (segment: Segment): boolean => segment.lower.includes(key) && accept(segment);
    if (this.#byWord.size === 0 && this.#byText.size === 0) return this.#recent.find(isMatch);
    return (
      this.#byText.get(key)?.find(isMatch) ??
      this.#findByRarestWord(key).find(isMatch) ??
      this.#recent.find(isMatch)
    );
  }

  /** An early segment that has `value` whole, at an index that `accept` takes. */
  findWhole(
    value: WholeValue,
    accept?: (segment: Segment, index: number) => boolean,
  ): Segment | undefined {
    return this.find(
      value.key,
      (segment) => value.indexIn(segment, (index) => accept?.(segment, index) ?? true) >= 0,
    );
  }

  has(value: WholeValue): boolean {
    return value.storedForms.some((form) => this.findWhole(form));
  }

  #findByRarestWord(key: string): readonly Segment[] {
    let rarest: Segment[] | undefined;
    for (const word of splitWords(key)) {
      const segments = this.#byWord.get(word);
      if (!segments) return [];
      if (!rarest || segments.length < rarest.length) rarest = segments;
    }
    return rarest ?? [];
  }

  #indexRecent(): void {
    for (const segment of this.#recent) {
      if (segment.lower.length <= MAX_FIELD) addPosting(this.#byText, segment.lower, segment);
      for (const word of splitWords(segment.lower)) addPosting(this.#byWord, word, segment);
    }
    this.#recent = [];
    this.#recentSize = 0;
  }
}

function addPosting<Segment>(index: Map<string, Segment[]>, key: string, segment: Segment): void {
  const segments = index.get(key);
  if (!segments) index.set(key, [segment]);
  else if (segments.at(-1) !== segment && segments.push(segment) > MAX_CANDIDATES)
    segments.splice(MAX_CANDIDATES / 2, MAX_CANDIDATES / 4);
}
