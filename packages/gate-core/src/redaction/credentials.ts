import { hash } from 'node:crypto';
import { getMatchSpan, replaceSpans, type Span } from '../stages/flow/text/text-view.ts';
import { foldCase } from '../stages/flow/text/words.ts';
import { findSecrets } from './find-secrets.ts';

// `tokens` alone is usually a count, as in `maxTokens`.
const CREDENTIAL_NAME =
  '(?:(?:password|passwd|passphrase|pwd|secret|(?:api|access|private|secret|signing|encryption)[_-]?key|(?:api|access|auth|refresh)[_-]?token|cookie|credential)s?|token|authorization|cvv|cvc)(?:[_-]?(?:string|binary|value|hash))?';
const SECRET_KEY = new RegExp(`(?:${CREDENTIAL_NAME}|card[_. -]?number)$`, 'i');
// These also end ordinary words, as in "spin" and "issn", so they match only a whole word.
const SHORT_SECRET_KEY =
  /(?:(?:^|[_ .-])(?:pin|otp|ssn)|(?:^|[_ .a-z-])(?:Pin|PIN|Otp|OTP|Ssn|SSN))$/;

const QUOTE = String.raw`\\{0,7}["']`;
const QUOTED = String.raw`\\{0,7}(?:"[^"]{0,4000}"|'[^']{0,4000}')`;
// The second form is a pair in JSON, as in `{ "name": "DB_PASSWORD", "value": … }`.
const SEPARATOR = String.raw`(?:${QUOTE})?(?:,\s{0,40}${QUOTE}value${QUOTE})? {0,20}[=:]`;
const buildRun = (terminators: string): string =>
  String.raw`(?:[^\s"\\${terminators}]|\\(?![nrt"\\])){1,8000}`;
const VALUE = `(?![[{]|(?:null|true|false)\\b)(${QUOTED}|(?:Bearer |Basic )?${buildRun('&;,}')})`;
const ASSIGNED_VALUE = [
  `(?<=cookies?${SEPARATOR} {0,20})(${buildRun(";'=")}=${buildRun(';')}(?:; ?${buildRun(';')}){0,100})`,
  `(?<=authorization${SEPARATOR} {0,20})([\\w-]{1,30} ${buildRun(',')}(?:, ?\\w{1,30}=${buildRun(',')}){0,20})`,
  `\\[((?:\\s{0,40}${QUOTED},?){1,100})\\s{0,40}\\]`,
  VALUE,
].join('|');
// Separators are rarer than the first letters of names, so the name is a lookbehind.
const ASSIGNMENT = new RegExp(
  `[=:](?<=${CREDENTIAL_NAME}\\b${SEPARATOR}) {0,20}(?:${ASSIGNED_VALUE})|--${CREDENTIAL_NAME} (?!-)${VALUE}`,
  'di',
);

/** Whether the name of an object key marks its value as secret. */
export const isSecretKey = (key: string): boolean =>
  SECRET_KEY.test(key) || SHORT_SECRET_KEY.test(key);

/** Finds the credentials in `text`, by their format or by the name that they are assigned to. */
export function findCredentials(text: string): Span[] {
  const spans: Span[] = findSecrets(text);
  // Each search starts on a slice, so that the end of one value is not read as the next name.
  for (let offset = 0, match; (match = ASSIGNMENT.exec(text.slice(offset)));) {
    const { start, end } = getMatchSpan(match);
    spans.push({ start: offset + start, end: offset + end });
    offset += match.index + match[0].length;
  }
  return spans;
}

const DIGEST_PREFIX = '90909';
/** Matches what `digestCredentials` writes. It is all digits, and so is valid in place of a JSON number. */
export const DIGEST = new RegExp(`${DIGEST_PREFIX}\\d{30}`, 'g');
const QUOTED_STRINGS = /^(?:\s*\\*"(?!\s*[,:\]}])[^"]*",?)+$/;
const ESCAPE_OR_TOKEN = /\\+(?:u[\da-f]{4}|[^"])?|[^\s"'\\,;:=<>()[\]{}]+(?<![.!?])|[.!?]+/gi;

/** Replaces each token of `text` with its digest. Quotes, escapes and delimiters stay. */
export const digestTokens = (text: string): string =>
  text.replace(ESCAPE_OR_TOKEN, (token) => {
    if (/^\\|^[.!?]+$/.test(token) || token.replace(DIGEST, '') === '') return token;
    const digest = BigInt(`0x${hash('sha256', `gate-credential/1:${foldCase(token)}`)}`);
    return DIGEST_PREFIX + String(digest).slice(-30);
  });

/**
 * Replaces each credential with a digest, so that stored text discloses none and equal credentials
 * still compare equal. It is idempotent, and valid JSON stays valid and keeps its structure.
 *
 * @param text Plain text or JSON.
 */
export function digestCredentials(text: string): string {
  const spans = findCredentials(text).map(({ start, end }) => {
    const match = text.slice(start, end);
    // An unterminated match must not run past the end of the JSON string that it starts in.
    const quoteIndex = QUOTED_STRINGS.test(match) ? -1 : match.indexOf('"');
    return {
      start: text[start - 1] === '\\' ? start - 1 : start,
      end: quoteIndex < 0 ? end : start + quoteIndex,
    };
  });
  return replaceSpans(text, spans, digestTokens);
}
