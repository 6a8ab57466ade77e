import { digestCredentials, digestTokens } from '../../../redaction/credentials.ts';
import { createLazyPattern } from '../../../values/lazy.ts';
import { parseWebAddress } from './addresses.ts';
import { findGroupedNumbers, isPartOfNumber, ungroupNumber } from './grouped-numbers.ts';
import { foldCase, isUnspaced, UNSPACED } from './words.ts';

/** Text to search, with its `foldCase` form. */
export interface Searchable {
  readonly text: string;
  readonly lower: string;
}

// Any script's punctuation, symbols and marks of direction, but for those that join a value's parts.
const WIDE_BREAK =
  '(?![\\0-\\x7f’‐‑．＠＿－／])[\\p{P}\\p{S}\\p{Bidi_Control}\\p{Variation_Selector}]';
const BREAK = `(?:[\\s,;<>()[\\]{}"\`|${UNSPACED}]|${WIDE_BREAK})`;
// Between a break and a value may stand a label such as `to:` or a Hebrew prefix, and marks such as a quote.
const OPENING = `(?:^|${BREAK})(?:[a-zA-Z_]{1,30}[:=#]|[א-ת]{1,3}-)?['*#@$]{0,3}`;
const valueStart = createLazyPattern(`(?<=${OPENING})(?!(?<=\\d,)\\d{3}(?!\\d))`, 'uy');
const webStart = createLazyPattern(`(?<=${OPENING}(?:https?://)?(?:www\\.)?)`, 'iuy');
const linkStart = createLazyPattern(`(?<=${OPENING}(?:https?://(?:www\\.)?|www\\.))`, 'iuy');
// Anyone can register these, so the name of a file must not be a trusted source of the site of that name.
const FILE_OR_SITE = /^(?:https?:|www\.)[^?#]*\.(?:zip|mov|md|py|sh|rs|pl|ps|so)\/?$/i;
const valueEnd = createLazyPattern(
  `(?!(?<=\\d),\\d{3}(?!\\d))(?:/|['’]s|(?<=\\d)\\.0+)?[.!?:'’*]{0,4}(?:$|${BREAK})`,
  'uy',
);
// People leave out the space after a full stop, and Turkish adds its endings with an apostrophe.
const ENDS_ADDRESS = /\.[A-Z][a-z]{2,20} [a-z]|['’][a-zçğıöşü]{1,6}[.,]?(?!\S)/y;
// Words such as "send to", after which an address starts although no space shows it.
const ADDRESS_LEAD_IN =
  /(?<=[发發送寄转轉写寫][给給到至往]|抄送|(?:邮箱|郵箱|地址)[是为為]|(?:宛先|アドレス|メール)は|ส่ง(?:ถึง|ไปที่|ให้))/y;
const MAX_BARE_CREDENTIAL_LENGTH = 1000;

const matchesAt = (pattern: RegExp, text: string, index: number): boolean => {
  pattern.lastIndex = index;
  return pattern.test(text);
};

const stripTrailingSlash = (value: string): string =>
  value.length > 1 && value.endsWith('/') && !value.endsWith('//') ? value.slice(0, -1) : value;

/** A value to look for as a whole: never as the start, the end or the middle of a longer one. */
export class WholeValue {
  readonly text: string;
  /** The value's one spelling: case-folded, and for a web address without its scheme. */
  readonly key: string;
  readonly #starts: RegExp;
  readonly #isAddress: boolean;
  /** The path of a file or a link, in which case matters. */
  readonly #exactTail: string;
  #storedForms: WholeValue[] | undefined;

  constructor(value: string) {
    const web = parseWebAddress(value);
    const text = web ? web.host + web.rest : stripTrailingSlash(value);
    const slash = text.indexOf('/');
    this.text = value;
    this.key = foldCase(text);
    if (!web) this.#starts = valueStart();
    else this.#starts = !web.rest && FILE_OR_SITE.test(value) ? linkStart() : webStart();
    this.#isAddress = web !== undefined || /^[^\s@]+@[^\s@]+$/.test(value);
    this.#exactTail = web?.rest ?? (slash < 0 ? '' : text.slice(slash));
  }

  /** The forms that the value may have in stored text: itself, with its credentials as digests, and as a credential. */
  get storedForms(): readonly WholeValue[] {
    const { text } = this;
    if (this.#storedForms) return this.#storedForms;
    const forms = new Set([text, digestCredentials(text)]);
    if (text.length <= MAX_BARE_CREDENTIAL_LENGTH) forms.add(digestTokens(text));
    this.#storedForms = [...forms].map((form) => (form === text ? this : new WholeValue(form)));
    return this.#storedForms;
  }

  /** The index of its first whole occurrence that `accept` allows, or -1. */
  indexIn({ text, lower }: Searchable, accept?: (index: number) => boolean): number {
    const { key } = this;
    // Punctuation such as `*` or `/` is in any text, so it must be all of it.
    if (!/[\p{L}\p{N}]/u.test(key)) return key !== '' && lower.trim() === key ? 0 : -1;
    for (let index, end = 0; (index = lower.indexOf(key, end)) >= 0;) {
      end = index + key.length;
      if (!this.#isStartBoundary(text, index) || !this.#isEndBoundary(text, end)) continue;
      if (!text.endsWith(this.#exactTail, end) || !(accept?.(index) ?? true)) continue;
      if (!isPartOfNumber(text, index, end)) return index;
    }
    return -1;
  }

  #isStartBoundary(text: string, index: number): boolean {
    if (!this.#isAddress) return isUnspaced(text, index) || matchesAt(this.#starts, text, index);
    // Without spaces, the preceding character may belong to the address.
    if (isUnspaced(text, index - 1) && text.charCodeAt(index) > 0x7f)
      return matchesAt(ADDRESS_LEAD_IN, text, index);
    return matchesAt(this.#starts, text, index);
  }

  #isEndBoundary(text: string, end: number): boolean {
    const next = text[end] === ',' ? text[end + 1] : text[end];
    if (next === ' ' || next === undefined) return true;
    if (!this.#isAddress) return matchesAt(valueEnd(), text, end);
    if (isUnspaced(text, end) && text.charCodeAt(end - 1) > 0x7f) return false;
    return matchesAt(valueEnd(), text, end) || matchesAt(ENDS_ADDRESS, text, end);
  }
}

const markPattern = createLazyPattern(
  String.raw`^(?:[#@](?=[\p{L}\p{N}_-]+$)|mailto:(?=[^?/@]+@[^?/]+$)|tel:(?=[\d+(][\d ().-]+$))`,
  'iu',
);

/** A value without what leaves its target the same: a channel's `#`, `mailto:`, a number's grouping. */
export function normalizeTarget(value: string): string {
  const bare = value.replace(markPattern(), '');
  return bare.length < 50 && findGroupedNumbers(bare)[0] === bare ? ungroupNumber(bare) : bare;
}

/** The ways to write a value that all reach the same target. */
export function listSpellings(value: string): WholeValue[] {
  const spellings = new Set([value, normalizeTarget(value)]);
  // An accent is one character, or two as macOS saves it. Look-alikes such as the Kelvin sign are in neither form.
  const forms = /[^ -~]/.test(value) ? [value.normalize('NFC'), value.normalize('NFD')] : [];
  if (forms.includes(value)) for (const form of forms) spellings.add(form);
  return [...spellings].map((spelling) => new WholeValue(spelling));
}
