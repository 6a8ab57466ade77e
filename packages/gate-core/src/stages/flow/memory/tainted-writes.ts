import { findAddresses, splitAddressList } from '../text/addresses.ts';
import { decodeEmbeddedTexts, unescapeText } from '../text/decodings.ts';
import { findGroupedNumbers, hasDialPrefix, getSubscriberNumber } from '../text/grouped-numbers.ts';
import { TextIndex } from '../text/text-index.ts';
import { normalizeTarget, WholeValue, type Searchable } from '../text/whole-value.ts';
import { foldCase, getLastKey, isShort, splitWords } from '../text/words.ts';
import type { TextSegment } from './text-segment.ts';

const MAX_FIELD = 320;
const TOKEN = /[^\s,;<>()[\]{}"'`|*]{5,}/g;
// A word under its label, as in JSON, a query, a table or a line of YAML.
const LABELLED =
  /\b\w{1,40}(?:[:=|]|": ?")[\p{L}\p{N}_.-]{3,64}|^ *\w{1,40}: [\p{L}\p{N}_.-]{3,64}$/gmu;
const CONTEXT_LENGTH = 40;

/** A value's words alone, since a tool may drop or change whatever is between them. */
function getLookupKey(value: string): string {
  const { key } = new WholeValue(normalizeTarget(value.normalize()));
  return splitWords(key).join(' ') || key;
}

/** The addresses, ids, accounts and paths in a text, also behind a label. */
const findIdentifiers = (text: string): string[] =>
  (text.match(TOKEN) ?? [])
    .flatMap((token) => [token, ...token.split(/[:=#&?]/)])
    .filter((code) => code.includes('@') || (code.length >= 8 && /[\d/\\]/.test(code)));

const extractValues = (text: string): string[] => [
  ...(text.length <= MAX_FIELD ? splitAddressList(text) : []),
  ...findAddresses(text),
  ...findGroupedNumbers(text),
  ...findIdentifiers(text),
  ...(text.match(LABELLED) ?? []),
];

const isCount = (value: string): boolean => /^\d{0,4}$/.test(value);

/** What a tool could make of two neighbouring arguments, in either order. */
const joinAdjacentValues = (values: readonly string[]): string[] =>
  values.flatMap((value, index) => {
    const next = values[index + 1] ?? '';
    if ([value, next].some(isCount) || value.length + next.length > MAX_FIELD) return [];
    return [`${value} ${next}`, `${next} ${value}`];
  });

/**
 * What the agent wrote after it read untrusted text. Reading that back from a trusted tool does not
 * make it trusted.
 */
export class TaintedWrites {
  /** The first position at which each value was written. */
  readonly #positions = new Map<string, number>();
  readonly #texts = new TextIndex<Searchable & { position: number }>();
  readonly #isUserValue: (value: string) => boolean;

  constructor(isUserValue: (value: string) => boolean) {
    this.#isUserValue = isUserValue;
  }

  /** Records the arguments of one write. */
  add(values: readonly string[], position: number): void {
    const texts = new Set(
      values.flatMap((value) => [value, unescapeText(value), ...decodeEmbeddedTexts(value)]),
    );
    for (const text of texts)
      this.#texts.add({ text, lower: foldCase(text.normalize()), position });
    const written = new Set([...texts].flatMap(extractValues).concat(joinAdjacentValues(values)));
    for (const value of written) {
      if (!isShort(value)) this.#positions.getOrInsert(getLookupKey(value), position);
      const number = getSubscriberNumber(value);
      if (number && !this.#isUserValue(value))
        this.#positions.getOrInsert(`tel:${number}`, position);
    }
  }

  /** Whether the agent may have put the value where it occurs in this segment. */
  has(value: WholeValue, segment: TextSegment, index: number): boolean {
    const { position, path } = segment;
    const valueKey = getLookupKey(value.text);
    const label = path && getLastKey(path);
    const number = hasDialPrefix(value.text) && getSubscriberNumber(value.text);
    const keys = [
      valueKey,
      label && getLookupKey(`${label} ${valueKey}`),
      number && `tel:${number}`,
    ];
    return (
      keys.some((key) => key && (this.#positions.get(key) ?? Infinity) <= position) ||
      this.#matchesWrittenContext(value, segment, index)
    );
  }

  /** A plain word is in many texts, so it counts only beside what the agent put next to it. */
  #matchesWrittenContext({ key }: WholeValue, segment: TextSegment, index: number): boolean {
    const { lower, position } = segment;
    if (lower.length === key.length) return false;
    const end = index + key.length;
    const prefix = lower.slice(Math.max(0, index - CONTEXT_LENGTH), index);
    const suffix = lower.slice(end, end + CONTEXT_LENGTH);
    const [before] = /\S+\s+\S*$/.exec(prefix) ?? [];
    const [after] = /^\S*\s+\S+/.exec(suffix) ?? [];
    const phrases = [before && before + key, after && key + after];
    if (!before && !after && !/[./@]/.test(key)) phrases.push(prefix + key + suffix);
    return phrases.some(
      (phrase) =>
        phrase && this.#texts.find(phrase.normalize(), (text) => text.position <= position),
    );
  }
}
